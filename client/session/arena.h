/* The lobby's tournament, as the client knows it. A plain value; a zeroed one knows of none. */
#pragma once

#include "common/proto.h"

/* Times in the news count down from when it was told, on clock_now(). */
struct arena {
    bool known; /* `news` outlives a lost link only to be compared with what comes next */
    struct tournament_news news;
    int64_t news_told;

    bool on_screen; /* the standings take the lobby's place */
    struct standings standings;
    int64_t standings_told; /* 0 before the first */
};

/* False if the message makes no sense. */
bool arena_apply(struct arena *arena, const struct message *message);

/* The player is entered in one that is not over. */
bool arena_is_entered(const struct arena *arena);

/* And may be paired at any moment, so that no other game can be asked for. */
bool arena_engages(const struct arena *arena);

/* Those that were last told are of this tournament, in its present state. */
bool arena_has_standings(const struct arena *arena);

/* In microseconds: of the tournament's state, and of the player's rest or passing pause. */
int64_t arena_time_left(const struct arena *arena);
int64_t arena_wait(const struct arena *arena);
