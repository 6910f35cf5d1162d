/* The table of requests. */
#pragma once

#include "server/people/player.h"

/* Sends what the request causes, but not its answer. A refusal leaves everything as it was. */
typedef enum err handler(struct player *player, const struct request *request);

handler request_handle;
