/* Who is banned or muted, and what else an operator has switched on. */
#pragma once

#include "client/show/present.h"

void bans_tell(struct show *show, const struct sanctions *bans);
json_t *bans_json(const struct sanctions *bans);
