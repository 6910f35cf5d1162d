/* The few definitions that every file may want. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/param.h> /* MIN and MAX */

#ifndef __SIZEOF_INT128__
#error "naval needs a 64-bit system: a board is a 128-bit integer, which this compiler lacks"
#endif

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define PRINTF(string, first) __attribute__((format(printf, string, first)))
#define UNUSED __attribute__((unused))

/* Marks a sentence for the catalog without translating it here. */
#define N_(sentence) sentence

/* Borrowed memory. */
struct bytes {
    const uint8_t *data;
    size_t size;
};
