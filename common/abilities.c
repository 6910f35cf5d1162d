#include "common/abilities.h"

#include <string.h>

const char *const feature_names[FEATURE_COUNT] = {
    [FEATURE_OTHER_VALUES] = "other-values", [FEATURE_CLOCKS] = "clocks",
    [FEATURE_TOURNAMENTS] = "tournaments",   [FEATURE_DAILY] = "daily",
    [FEATURE_PROGRESS] = "progress",         [FEATURE_UPKEEP] = "upkeep",
    [FEATURE_LESSONS] = "lessons",
};

static struct bytes name_bytes(const char *name)
{
    return (struct bytes){(const uint8_t *)name, strlen(name)};
}

/* Laid out as wire_list lays out texts, but with no limit on what a later release may list. */
static unsigned wire_set(struct wire *wire, unsigned set, const char *const *names, int known)
{
    int count = wire_u8(wire, __builtin_popcount(set), UINT8_MAX);
    for (int i = 0; wire->out && i < known; i++) {
        if (set >> i & 1) {
            wire_u16(wire, (int)(sizeof(uint16_t) + strlen(names[i])), UINT16_MAX);
            wire_blob(wire, name_bytes(names[i]));
        }
    }
    while (wire->in && count-- > 0) {
        struct wire item = wire_reader(wire_blob(wire, (struct bytes){0}));
        struct bytes name = wire_blob(&item, (struct bytes){0});
        wire_require(wire, !item.failed);
        for (int i = 0; i < known; i++)
            if (name.size == strlen(names[i]) && memcmp(name.data, names[i], name.size) == 0)
                set |= 1U << i;
    }
    return set;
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
