/* What a person is told of a tournament. Each gives nothing where there is none. */
#pragma once

#include "client/show/present.h"

/* Labels: "12:07 left · 4 points · rank 3 of 29", and "next game in 0:05 · `resume`". */
struct phrase tournament_status(const struct model *model);
struct phrase tournament_offer(const struct model *model);

/* The same in sentences. */
void tournament_tell_status(const struct model *model, struct phrase *lines);

/* What has changed. True if it calls for the player's attention. */
bool tournament_tell_news(const struct model *model, const struct arena *before,
                          struct phrase *lines);

/* As a list, where they cannot be a picture. */
void tournament_tell_standings(const struct show *show, const struct standings *standings);

/* "ana, 10 points" for each of the winners, after their place. */
void tournament_tell_winners(const struct tournament_news *news, struct phrase *lines);

/* "Tournament of naval 3+5". */
struct phrase tournament_title(const struct tournament_news *news);

/* "4 points", "4 points · rank 3 of 29", and "playing". */
struct phrase points_words(int points);
struct phrase tournament_score(const struct tournament_news *news);
const char *entrant_word(enum entrant_state state);
