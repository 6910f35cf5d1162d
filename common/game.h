/* The table of games. Whatever is outside `games/` and `ai/` reaches the rules through it. */
#pragma once

#include "common/clock.h"
#include "common/err.h"
#include "common/games/naval_advice.h"
#include "common/games/ucno_advice.h"
#include "common/rules.h"

/* A plain value: assignment copies it. */
union game_state {
    struct naval_state naval;
    struct ucno_state ucno;
};

struct game {
    const char *name;   /* as typed, sent and stored */
    int revision;       /* raised whenever an old record would replay differently */
    const void *params; /* tells apart the games that share their code */
    /* For a game that is not in the list, the one whose place it takes in every table. */
    const struct game *variant_of;
    struct clock clock; /* for a tournament that names none */

    /* An old record comes with an old `revision`, and must be played by the rules of that one. */
    void (*start)(union game_state *state, const void *params, int revision,
                  const struct secret *secret);
    /* Asked only while the game runs. Both seats may have a move at once. */
    bool (*may_move)(const union game_state *state, int seat);
    /* Called only for a seat that may move. A refusal changes nothing. */
    enum err (*apply)(union game_state *state, int seat, const struct move *move);
    struct outcome (*outcome)(const union game_state *state);
    /* All that `viewer`, a seat or WATCHER, may know. `ended` shows what the end reveals. */
    void (*view)(const union game_state *state, int viewer, bool ended, struct wire *wire);
    /* Only for a game in which each seat's first move is a setting up, made out of turn. */
    struct move (*random_setup)(const void *params, struct rng *rng);
};

/*
 * Every table of games is made from this list, so a game whose NAME_game, NAME_mind or NAME_ui is
 * missing does not link. The order is part of the protocol: a new game goes last.
 */
#define EACH_GAME(row) row(naval) row(classic) row(ucno)

#define GAME_NUMBER(name) GAME_NUMBER_##name,
enum { EACH_GAME(GAME_NUMBER) GAME_COUNT };
extern const struct game *const games[GAME_COUNT];

/* Among the games that can be asked for by name; or among all that a record or summary may name. */
const struct game *game_find(const char *name);
const struct game *game_find_any(const char *name);
int game_index(const struct game *game);

/* Whether a seat that has made so many moves is still to set up. */
static inline bool game_in_setup(const struct game *game, int moves)
{
    return game->random_setup && moves == 0;
}

struct position {
    const struct game *game;
    union game_state state;
    int moves[SEATS];
};

/* By today's rules, or by those of an earlier revision. */
void position_start(struct position *position, const struct game *game,
                    const struct secret *secret);
void position_start_at(struct position *position, const struct game *game, int revision,
                       const struct secret *secret);

bool position_may_move(const struct position *position, int seat);
enum err position_apply(struct position *position, int seat, const struct move *move);
struct outcome position_outcome(const struct position *position);

/* The one way out for hidden state. The result points into `buffer`. */
struct bytes position_view(const struct position *position, int viewer, bool ended,
                           uint8_t buffer[VIEW_SIZE]);

/* How well the computer plays. These numbers are sent and stored. */
enum level {
    LEVEL_NONE, /* a person, or no level asked for */
    LEVEL_EASY,
    LEVEL_NORMAL,
    LEVEL_HARD,
    LEVEL_COUNT,
    LEVEL_OTHER = LEVEL_COUNT /* from a later release; never sent or stored */
};

/* NULL for LEVEL_NONE and ENDING_NONE. */
const char *level_name(enum level level);
const char *ending_name(enum ending ending);

/* Whether a player or the server brings it about, rather than the rules. */
bool ending_is_imposed(enum ending ending);

void wire_move(struct wire *wire, struct move *move);
void wire_outcome(struct wire *wire, struct outcome *outcome);
