/* How a name looks, so that a new one cannot pass for another. */
#pragma once

#include "common/text.h"

enum { LOOKS_SIZE = 4 * FOLDED_SIZE };

/* The same for any two names that look alike, and for a few that do not: a key to search by. */
void looks_roughly(const char *name, char looks[LOOKS_SIZE]);

bool looks_alike(const char *one, const char *other);

/* Like a name that the program uses for the computer, or for the reader. */
bool looks_reserved(const char *name);
