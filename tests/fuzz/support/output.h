/* Standard output and standard error, read line by line as a terminal or a script would. */
#pragma once

#include "common/base.h"

/* From now on, a line on either that is not harmless is a finding. */
void output_capture(void);

/* While this is on, so is a line on standard output that is not a JSON event. */
void output_expect_json(bool on);

/* UTF-8, with no control character and nothing that reorders a line. */
bool is_harmless(const char *text, size_t size);
