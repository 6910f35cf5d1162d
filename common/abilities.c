#include "common/abilities.h"

#include <string.h>

const char *const feature_names[FEATURE_COUNT] = {
    [FEATURE_OTHER_VALUES] = "other-values", [FEATURE_CLOCKS] = "clocks",
    [FEATURE_TOURNAMENTS] = "tournaments",   [FEATURE_DAILY] = "daily",
    [FEATURE_PROGRESS] = "progress",         [FEATURE_UPKEEP] = "upkeep",
    [FEATURE_LESSONS] = "lessons",
};

static unsigned write_set(struct wire *wire, unsigned set, const char *const *names, int known)
{
    wire_u8(wire, __builtin_popcount(set), UINT8_MAX);
    for (int i = 0; i < known; i++) {
        struct bytes name = {(const uint8_t *)names[i], strlen(names[i])};
        if (set >> i & 1) {
            wire_u16(wire, (int)(sizeof(uint16_t) + name.size), UINT16_MAX);
            wire_blob(wire, name);
        }
    }
    return set;
}

static unsigned read_set(struct wire *wire, const char *const *names, int known)
{
    unsigned set = 0;
    for (int count = wire_u8(wire, 0, UINT8_MAX); count > 0; count--) {
        struct wire item = wire_reader(wire_blob(wire, (struct bytes){0}));
        struct bytes name = wire_blob(&item, (struct bytes){0});
        wire_require(wire, !item.failed);
        for (int i = 0; i < known; i++)
            if (name.size == strlen(names[i]) && memcmp(name.data, names[i], name.size) == 0)
                set |= 1U << i;
    }
    return set;
}

/* Laid out as wire_list lays out texts, but with no limit on what a later release may list. */
static unsigned wire_set(struct wire *wire, unsigned set, const char *const *names, int known)
{
    return wire->out ? write_set(wire, set, names, known) : read_set(wire, names, known);
}

unsigned wire_features(struct wire *wire, unsigned features)
{
    return wire_set(wire, features, feature_names, FEATURE_COUNT);
}

unsigned wire_games(struct wire *wire, unsigned set)
{
    const char *names[GAME_COUNT];
    for (int i = 0; i < GAME_COUNT; i++)
        names[i] = games[i]->name;
    return wire_set(wire, set, names, GAME_COUNT);
}
