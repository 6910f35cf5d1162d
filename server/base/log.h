/* navald's standard error. */
#pragma once

#include "common/base.h"

enum { LOG_LINES_A_SECOND = 10, LOG_BURST = 200 };

/* Something that happened. Past the rate above, or if nobody reads, lines are counted instead. */
void log_event(const char *format, ...) PRINTF(1, 2);

/* Something that the administrator should mend. Has a rate of its own, so events cannot hide it,
 * and may be called from any thread. */
void log_trouble(const char *format, ...) PRINTF(1, 2);

/* Why navald cannot start, translated, since `naval` shows it to players. Returns false, for the
 * caller to pass on. */
bool log_failure(const char *format, ...) PRINTF(1, 2);
