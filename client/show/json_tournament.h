/* Clocks and tournaments, as the fields of events. */
#pragma once

#include "client/session/model.h"

/* Each is JSON's null where there is no clock. */
json_t *clock_json(struct clock clock);
json_t *time_left_json(const struct board *board);

json_t *tournament_json(const struct tournament_news *news);
json_t *standings_json(const struct standings *standings);

/* The server also tells of every change of rank, which no event carries. */
bool tournament_is_news(const struct arena *arena, const struct arena *before);
