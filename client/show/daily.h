/* The result of a try at the daily fleet. */
#pragma once

#include "client/show/present.h"

/* With lines to paste to a friend, which name no cell. */
void daily_tell_score(const struct show *show, struct phrase *lines);
json_t *daily_json(const struct daily *daily);
