/*
 * Served time that goes on from one run of the server to the next. Timed games and tournaments
 * store moments of it, so one small row a second keeps all of them up to date.
 */
#pragma once

#include "server/base/served.h"
#include "server/store/store.h"

enum { DOWN_MINUTES_MOST = 10 };

/* `stood_still` is called once time goes on again, with how much was left out. */
struct playtime *playtime_new(struct store *store, struct served *served,
                              void (*stood_still)(void *owner, int64_t lost), void *owner);
void playtime_free(struct playtime *playtime);

int64_t playtime_now(const struct playtime *playtime);

/* It runs, and is stored, only while something holds it. */
void playtime_hold(struct playtime *playtime);
void playtime_release(struct playtime *playtime);

/* Whether what was running when the server last stopped has waited too long for this start. */
bool playtime_was_down_too_long(const struct playtime *playtime);
