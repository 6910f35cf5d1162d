/* Text is UTF-8 inside the programs. A locale's other set is converted at the edge. */
#pragma once

#include <sys/types.h>

#include "common/base.h"

/* Follows language_start. From here on, what is printed to stdout and stderr is converted. */
void charset_start(void);

/* For output that is UTF-8 by its own rules, such as JSON. Then so is the input. */
void charset_stop(void);

/* An argument or a variable as UTF-8, if it is not that already. Lasts until the program ends. */
char *charset_decode(char *text);

/* As read(2) on standard input, but rather than wait it fails with EAGAIN short of a character. */
enum { CHARSET_READ_LEAST = 64 };
ssize_t charset_read(void *bytes, size_t size);
