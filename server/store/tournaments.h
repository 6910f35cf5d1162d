/* Tournaments, and the time that they and timed games go by. All times are on that one. */
#pragma once

#include "common/sys/platform.h"
#include "server/store/store.h"

struct tournament_row {
    int id;
    char lobby[FOLDED_SIZE];
    const struct game *game;
    struct clock clock;
    int64_t ends; /* when pairing does */
    bool over;
};

struct entry {
    int player;
    char name[NAME_SIZE]; /* only when loaded */
    enum pause pause;
    int64_t barred_until;
};

/* A game that counts, as far as scoring needs it. */
struct result {
    int players[SEATS], points[SEATS];
    struct outcome outcome; /* with no ending while it runs */
};

/* Each returns false for what does not fit with the rest, which is damage. */
struct tournament_reader {
    bool (*entry)(void *data, const struct entry *entry);
    bool (*result)(void *data, const struct result *result); /* after the entries, oldest first */
    void *data;
};

/* Gives the row its id. */
enum err store_add_tournament(struct store *store, struct tournament_row *row,
                              const struct entry *entries, int count);
enum err store_save_entry(struct store *store, int tournament, const struct entry *entry);

/* Its unfinished games become ordinary ones. */
enum err store_end_tournament(struct store *store, int id);

/* ERR_NO_TOURNAMENT if there is none. */
enum err store_load_tournament(struct store *store, int id, struct tournament_row *row,
                               struct tournament_reader reader);

/* Each of these gives 0 for none. With a NULL lobby, the latest of any. */
enum err store_latest_tournament(struct store *store, const char *lobby, int *id);
enum err store_next_open_tournament(struct store *store, int after, int *id);
enum err store_next_timed_game(struct store *store, int after, int *id); /* of those that run */

/* What the playtime was, and when. All zero at first. */
struct playtime_row {
    int64_t time;
    int64_t date; /* in seconds since 1970 */
    struct uptime uptime;
};

enum err store_save_playtime(struct store *store, const struct playtime_row *row);
enum err store_load_playtime(struct store *store, struct playtime_row *row);

/* For the store itself, inside the transaction that finishes the game. */
void tournaments_count(struct store *store, const struct game_row *row);
