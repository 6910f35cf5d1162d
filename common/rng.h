/* A small generator that its caller owns and seeds. The daily fleets rest on its output. */
#pragma once

#include "common/base.h"

struct rng {
    uint64_t state; /* any value is a good seed */
};

/* SplitMix64, by Steele, Lea and Flood. */
static inline uint64_t rng_next(struct rng *rng)
{
    uint64_t bits = rng->state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

/* From 0 to bound - 1. The bias is below one part in 2^32. */
static inline int rng_below(struct rng *rng, int bound)
{
    return (int)((unsigned __int128)rng_next(rng) * (unsigned)bound >> 64);
}

/* From 0 up to, but not including, 1. */
static inline double rng_fraction(struct rng *rng)
{
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}
