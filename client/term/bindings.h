/* What keys mean to readline: our defaults, then the player's inputrc, then what must hold. */
#pragma once

#include "common/base.h"

/* A byte that UTF-8 never has. It does nothing but end a sequence that readline is in. */
enum { NO_MORE_KEYS = 0xFF };

/* `confined` is for an account that strangers share: no inputrc, and no key that reaches a file. */
void bindings_load(bool confined);

/*
 * If the keys so far mean something, and may also begin a longer binding, how long to wait for the
 * rest of that. Otherwise 0. In its callback mode readline has no clock of its own.
 */
int64_t bindings_patience(void);
