/*
 * All that the client does because time has passed: clocks tick and warn, a late fleet is handed
 * in, and the standings keep up and turn their pages. With none of these due, no timer runs.
 */
#pragma once

#include "client/command/client.h"

struct ticker *ticker_new(struct client *client);
void ticker_free(struct ticker *ticker);

/* Does what is due, and waits for what is next. Must follow any change to the model, and any
 * answer, since what is due may have been waiting to ask something itself. */
void ticker_check(struct ticker *ticker);
