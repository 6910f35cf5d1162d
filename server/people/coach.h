/* Hints, reviews and retries, which wait their turn for a worker. */
#pragma once

#include "server/people/player.h"

handler handle_hint, handle_review, handle_retry;
