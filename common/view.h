/* The VIEW message's content, for whoever runs a game: the server, or a referee of bots. */
#pragma once

#include "common/proto.h"

/* A position as `viewer` may see it. The result points into `buffer`. */
struct view view_of(const struct position *position, int id, int viewer, bool ended,
                    uint8_t buffer[VIEW_SIZE]);
