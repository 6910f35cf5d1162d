/* A game's clock, as in "3+2": the time that each seat starts with, and what a move adds. */
#pragma once

#include "common/wire.h"

enum {
    CLOCK_SECONDS_LEAST = 3,
    CLOCK_MINUTES_MOST = 180,
    CLOCK_INCREMENT_MOST = 60,
    SETUP_SECONDS = 60,
};

/* Zeroed for a game without one. */
struct clock {
    int seconds, increment;
};

static inline bool clock_is_lawful(struct clock clock)
{
    return clock.seconds >= CLOCK_SECONDS_LEAST && clock.seconds <= CLOCK_MINUTES_MOST * 60 &&
           clock.increment >= 0 && clock.increment <= CLOCK_INCREMENT_MOST;
}

static inline bool clock_equal(struct clock one, struct clock other)
{
    return one.seconds == other.seconds && one.increment == other.increment;
}

/* For placing a fleet, which takes nothing from the clock itself. */
static inline int clock_setup_seconds(struct clock clock)
{
    return MIN(clock.seconds, SETUP_SECONDS);
}

static inline void wire_clock(struct wire *wire, struct clock *clock)
{
    clock->seconds = wire_u16(wire, clock->seconds, UINT16_MAX);
    clock->increment = wire_u8(wire, clock->increment, UINT8_MAX);
    wire_require(wire, clock_is_lawful(*clock) || (!clock->seconds && !clock->increment));
}

/* Last in its frame, and left out for none. */
static inline void wire_any_clock(struct wire *wire, struct clock *clock)
{
    if (wire_more(wire, clock->seconds))
        wire_clock(wire, clock);
}
