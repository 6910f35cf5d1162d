/* `naval match`: programs and the computer play each other, with no server. See naval-bots(7). */
#pragma once

#include "client/options.h"

/* Prints the report, and returns the exit status. */
int match_run(const struct options *options);
