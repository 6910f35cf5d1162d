/* The store's part in looking after a server. Each function is one transaction. */
#pragma once

#include "server/store/store.h"

#define ERASED_NAME "?"

struct switches {
    bool quiet;  /* only operators chat */
    bool locked; /* no new key comes in */
};

enum err store_load_switches(struct store *store, struct switches *switches);
enum err store_save_switches(struct store *store, struct switches switches);

/* Fills in the total and up to `rows` rows, from `sanctions->first`. */
enum err store_sanctions(struct store *store, int rows, struct sanctions *sanctions);

/* Leaves of a person only their ban, their games against people and their unfinished ones, all
 * under ERASED_NAME. May be repeated. */
enum err store_erase(struct store *store, int player);
enum err store_unban_erased(struct store *store);

/* Any game of theirs that has not ended, or 0. */
enum err store_find_unfinished(struct store *store, int player, int *id);

struct results_wanted {
    const struct fingerprint *key; /* those of its names, or NULL for everyone's */
    int tournament;                /* or 0 for all */
    int after;                     /* a game's id */
};

enum err store_results(struct store *store, struct results_wanted wanted, struct results *results);
