/* A player's coming and going: to the server, and to and from matches. */
#pragma once

#include "server/people/player.h"

struct player *player_new(struct people *people, struct conn *conn, const struct name *name,
                          const struct account *account);

/* Takes them out of everything, and tells whoever that concerns. NULL is fine. */
void player_free(struct player *player);

/* Says goodbye, and frees the player now. */
void player_dismiss(struct player *player, enum err reason);

/* What a match calls, when its attendees are players. */
void presence_send(struct attendee *attendee, struct message *message);
void presence_changed(struct attendee *attendee);
void presence_ended(const struct match *match);
