/* The one place that decides what a client may be sent, given the abilities that it has told. */
#pragma once

#include "common/proto.h"

/* Whether it could be shown this game. Ask before seating it, or letting it watch or replay. */
bool can_read_game(struct abilities abilities, const struct summary *summary);

/* The message itself; or a copy in `spare`, without what the client cannot read; or NULL. */
struct message *tailor_message(struct abilities abilities, struct message *message,
                               struct message *spare);
