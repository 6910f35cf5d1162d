/* What a person is told of clocks and tournaments. Each gives nothing where there is none. */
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

/* "4 points", "4 points · rank 3 of 29", and "playing". */
struct phrase points_words(int points);
struct phrase tournament_score(const struct tournament_news *news);
const char *entrant_word(enum entrant_state state);

/* How a game's clock works, as it starts; both times, when asked; and one's own, at each turn. */
void clock_tell_terms(const struct board *board, struct phrase *lines);
void clock_tell_times(const struct board *board, struct phrase *lines);
void clock_tell_mine(const struct board *board, struct phrase *lines);

/* The player's own time is nearly gone. */
void clock_tell_warning(const struct board *board, struct phrase *lines);
