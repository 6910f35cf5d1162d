/* What a peer can read and do beyond release 1.0, as HELLO and WELCOME tell it. */
#pragma once

#include "common/game.h"

/* Each travels by its name, so these numbers are ours alone. */
enum feature {
    FEATURE_OTHER_VALUES, /* an unknown level, ending, activity or audience is read as "other" */
    FEATURE_CLOCKS,
    FEATURE_TOURNAMENTS,
    FEATURE_DAILY,
    FEATURE_PROGRESS,
    FEATURE_UPKEEP,
    FEATURE_LESSONS,
    FEATURE_COUNT
};

extern const char *const feature_names[FEATURE_COUNT];

/* Sets, with a bit for each of this release's games and features. */
struct abilities {
    unsigned games, features;
};

#define OUR_ABILITIES ((struct abilities){(1U << GAME_COUNT) - 1, (1U << FEATURE_COUNT) - 1})

/* Those of a client that tells none: the first three games. */
#define FIRST_ABILITIES ((struct abilities){.games = 07})

static inline bool abilities_equal(struct abilities one, struct abilities other)
{
    return one.games == other.games && one.features == other.features;
}

static inline bool has_feature(unsigned features, enum feature feature)
{
    return features >> feature & 1;
}

static inline bool has_game(struct abilities abilities, const struct game *game)
{
    return game == &daily_game ? has_feature(abilities.features, FEATURE_DAILY)
                               : abilities.games >> game_index(game) & 1;
}

/* Each set is a list of names, of which unknown ones are passed over. */
unsigned wire_features(struct wire *wire, unsigned features);
unsigned wire_games(struct wire *wire, unsigned set);
