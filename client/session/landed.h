/* What has become of a request whose answer was lost with the link. */
#pragma once

#include "client/session/model.h"

/* Whether what the server has said since shows it done. `game_before` was live when it was made. */
bool request_has_landed(const struct request *request, int game_before, const struct model *model);
