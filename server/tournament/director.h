/*
 * Runs the tournaments. A few times a second each looks at who is in its lobby, pairs those who are
 * free and tells what has changed, so it keeps no pointer to a player or a match.
 */
#pragma once

#include "server/tournament/tournament.h"

/* When the server starts, before the timed games are taken up; and once everyone has gone. */
void director_start(struct people *people);
void director_stop(struct people *people);

/* Lists it as its lobby's latest, in place of one that is over, and runs it unless it is too. */
void director_adopt(struct tournament *tournament);
enum err director_end(struct tournament *tournament);

/* The latest in memory of the player's lobby; one that is not over; and any by id. Or NULL. */
struct tournament *director_latest(const struct player *player);
struct tournament *director_current(const struct player *player);
struct tournament *director_find(const struct people *people, int id);

/* Enters the player if they can be and are not. NULL if they stay out. */
struct entrant *director_admit(struct tournament *tournament, const struct player *player);

/* After a player has come into a lobby, and been told of it. */
void director_greet(const struct player *player);

/* Whether the player must pause before starting a game of their own. */
bool director_engages(const struct player *player);

/* Takes the name of a person who has been erased out of the standings. */
void director_forget(struct people *people, int player);

/* For the matches of tournaments: before an end is stored with `row`, and after. */
void director_score(void *people, const struct match *match, struct game_row *row);
void director_count(struct people *people, const struct match *match);
