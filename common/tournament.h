/* What the server tells of a tournament. The numbers of these sets are sent and stored. */
#pragma once

#include "common/clock.h"
#include "common/text.h"

enum {
    LENGTH_SECONDS_LEAST = 3,
    LENGTH_MINUTES_MOST = 1440,

    POINTS_FOR_WIN = 2,
    POINTS_FOR_DRAW = 1,

    STANDINGS_ROWS = 100,
    PODIUM_PLACES = 3,
    PODIUM_ROWS = 9, /* since places may be shared */
    FORM_GAMES = 5,
};

enum tournament_state { TOURNAMENT_RUNNING, TOURNAMENT_FINISHING, TOURNAMENT_OVER };

enum entrant_state {
    ENTRANT_FREE,
    ENTRANT_PLAYING,
    ENTRANT_PAUSED,
    ENTRANT_OUT, /* not entered, not in the lobby, or it is over */
};

enum pause {
    PAUSE_NONE,
    PAUSE_CHOSEN,
    PAUSE_IDLE,      /* lost on time without a move */
    PAUSE_RESIGNING, /* passes by itself */
    PAUSE_IMPOSED,   /* by an operator */
    PAUSE_OTHER,
};

/* What the end of one of its games does to one of the players. */
struct game_score {
    int points;
    enum pause pause;
    int64_t barred_until;
};

struct ranking {
    int rank; /* from 1 */
    char name[NAME_SIZE];
    int points, wins, draws, losses;
    enum entrant_state state;
    char form[FORM_GAMES + 1]; /* the last results, oldest first, each of them w, d or l */
};

/* How it stands for one reader. */
struct tournament_news {
    int id;
    char game[WORD_SIZE];
    struct clock clock;
    enum tournament_state state;
    int left; /* milliseconds of this state */
    int players, games;

    enum entrant_state you;
    enum pause pause; /* which holds, or will once their game ends */
    int wait;         /* milliseconds with their last result, or of a pause that passes */
    int points, rank; /* 0 for someone who is not entered */

    int winner_count; /* 0 until it is over */
    struct ranking winners[PODIUM_ROWS];
};

struct standings {
    struct tournament_news tournament;
    char featured[NAME_SIZE]; /* the best placed of those who are playing, or empty */
    int first, count;
    struct ranking rows[STANDINGS_ROWS];
};

static inline bool length_is_lawful(int seconds)
{
    return seconds >= LENGTH_SECONDS_LEAST && seconds <= LENGTH_MINUTES_MOST * 60;
}

void wire_tournament_news(struct wire *wire, struct tournament_news *news);
void wire_standings(struct wire *wire, struct standings *standings);
