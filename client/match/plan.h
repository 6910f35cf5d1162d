/* What a match is asked to play, and how that falls into batches and deals. */
#pragma once

#include "client/games/board.h"

enum {
    PLAYERS_MOST = 50,
    BATCH_GAMES = 20, /* that one start of a bot plays */
};

struct match_plan {
    const struct game_ui *ui;
    int player_count;
    const char *players[PLAYERS_MOST]; /* as typed: a level, or a shell command */
    char **commands;                   /* the same in the locale's own bytes, for the shell */
    int games;                         /* for each pair */
    int seed, move_ms;
    const char *log; /* a folder, or NULL */
};

struct batch {
    int pair;
    int players[SEATS];
    int first, count; /* of the pair's games, from 0 */
};

/* All of a game's chance. It goes with the seats, not with those who sit in them. */
struct deal {
    int id;       /* from 1, across the match */
    bool swapped; /* the batch's second player starts */
    struct secret secret;
    struct rng rngs[SEATS];
};

int plan_games(const struct match_plan *plan);
int plan_batches(const struct match_plan *plan);
struct batch plan_batch(const struct match_plan *plan, int number);
struct deal plan_deal(const struct match_plan *plan, const struct batch *batch, int game);
