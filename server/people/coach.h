/* Hints and reviews, which wait their turn for a worker. */
#pragma once

#include "server/request.h"

handler handle_hint, handle_review;
