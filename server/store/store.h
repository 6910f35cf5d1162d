/*
 * Everything that navald keeps. Each function is one transaction: it happens whole, or returns
 * one of the ERR_STORAGE causes, having logged it and changed nothing.
 */
#pragma once

#include <event2/event.h>

#include "common/proto.h"
#include "common/record.h"
#include "common/sys/tls.h"

enum { IGNORED_MOST = 32 };

/* With a NULL path, keeps everything in memory. Says why if it returns NULL. */
struct store *store_open(const char *path);

/* False, having said why, if part of the database had to stay in its log. */
bool store_close(struct store *store);

/* Copies a database, in use or not, over any earlier copy. Says why if it fails. */
bool store_copy(const char *from, const char *to);

/* From now on, each change is sent to the disk half a second after it is made, at the latest. */
void store_join_loop(struct store *store, struct event_base *base);

/* True at no cost if the last write succeeded. Otherwise tries another. */
bool store_can_save(struct store *store);

/* Why a write would fail just now, or ERR_NONE. Tries one, unless one has just succeeded. */
enum err store_check(struct store *store);

/* Names */

struct account {
    int id; /* 0 for a name that nobody has used */
    char name[NAME_SIZE];
    struct fingerprint key; /* empty once released */
    bool muted;
    int current_game; /* the one that they are in, or whose end they have not seen; or 0 */
    int last_game;    /* the one that they finished last, or 0 */
    int ratings[GAME_COUNT];
    int ignored_count;
    int ignored[IGNORED_MOST];
};

enum err store_find_account(struct store *store, const struct name *name, struct account *account);

/* ERR_NAME_MISLEADS if it looks like some other name. */
enum err store_check_looks(struct store *store, const struct name *name);

/* Gives a new or released name to a key, and fills in the account's id, name and key. */
enum err store_claim_name(struct store *store, const struct name *name,
                          const struct fingerprint *key, struct account *account);
enum err store_count_names(struct store *store, const struct fingerprint *key, int *count);
enum err store_release_name(struct store *store, int player);
enum err store_set_current_game(struct store *store, int player, int game);
enum err store_set_ignored(struct store *store, int player, int other, bool ignored);

/* Makes a finished game the current one again, unless they have another. */
enum err store_set_untold(struct store *store, int player, int game);

/* The name, and all others of the key unless that is empty. */
enum err store_set_muted(struct store *store, int player, const struct fingerprint *key,
                         bool muted);
enum err store_key_is_muted(struct store *store, const struct fingerprint *key, bool *muted);

/* An empty key bans, or asks about, the name alone. store_check_ban returns ERR_BANNED. */
enum err store_ban(struct store *store, int player, const struct fingerprint *key);
enum err store_unban(struct store *store, int player);
enum err store_check_ban(struct store *store, int player, const struct fingerprint *key);

/* Games */

/* What began a game, if not its own players. These numbers are stored. */
struct origin {
    enum { ORIGIN_PLAYERS, ORIGIN_TOURNAMENT, ORIGIN_DAILY, ORIGIN_COUNT } kind;
    int id; /* the tournament's, or the day's */
};

static inline int origin_tournament(struct origin origin)
{
    return origin.kind == ORIGIN_TOURNAMENT ? origin.id : 0;
}

/* In microseconds of playtime. Whoever may move has been using theirs since `since`. */
struct game_times {
    int64_t left[SEATS], since;
};

struct game_row {
    struct summary summary; /* with WATCHER for its seat */
    int players[SEATS];     /* 0 for the computer */
    int score[SEATS];       /* wins in the run of rematches before this game */
    struct origin origin;
    bool practice; /* not rated; or, against the computer, played with hints */
    int old_ratings[SEATS], new_ratings[SEATS];
    struct bests old_bests, new_bests; /* the winner's, as the game ends; not stored with it */
    struct game_times times;
    struct game_score scores[SEATS]; /* stored with the end, and not loaded with the row */
};

/* The player's seat, or WATCHER. */
int game_row_seat(const struct game_row *row, int player);

/* The seat's wins in the run of rematches, this game included. */
int game_row_score(const struct game_row *row, int seat);

/* Gives the row its id, and makes it the current game of its players. */
enum err store_add_game(struct store *store, struct game_row *row, const struct record *record);

/* ERR_NO_SUCH_RECORD if there is none. `record` may be NULL. */
enum err store_load_game(struct store *store, int id, struct game_row *row, struct record *record);
enum err store_save_game(struct store *store, const struct game_row *row,
                         const struct record *record);

struct running_game {
    const struct game_row *row;
    const struct record *record;
};

enum err store_save_games(struct store *store, const struct running_game running[], int count);

/* Also counts the result and fills in the row's ratings and bests. `told` is who will hear of it
 * now. */
enum err store_finish_game(struct store *store, struct game_row *row, const struct record *record,
                           const bool told[SEATS]);

/* Finishes one game and adds another in its place, both or neither. */
enum err store_replace_game(struct store *store, struct game_row *old_row,
                            const struct record *old_record, struct game_row *row,
                            const struct record *record);

/* Takes a game that cannot be read out of the player's way. Its record stays, for mending. */
enum err store_set_aside(struct store *store, int player, int id);

/* The player's unfinished game of this kind against the computer, or 0. */
enum err store_find_kept_game(struct store *store, int player, const struct game *game, int *id);

/* Visits the player's last finished games of a kind against a level, the latest first. A damaged
 * record is passed over. */
typedef void record_visitor(void *context, const struct record *record);
enum err store_visit_solo_games(struct store *store, int player, const struct game *game,
                                enum level level, int most, record_visitor *visit, void *context);

/* Notes that both people have left a game, or that one of them is back. */
enum err store_set_deserted(struct store *store, int id, bool deserted);
enum err store_desert_all(struct store *store);

/* Adds an hour to the wait of every deserted game; and finds one that has waited so many, or 0. */
enum err store_age_deserted(struct store *store);
enum err store_find_deserted(struct store *store, int hours, int *id);

/* Results. These three add to a page, from its `first` row. */

enum err store_history(struct store *store, int player, int rows, struct page *page);
enum err store_stats(struct store *store, int player, struct page *page);
enum err store_top(struct store *store, const struct game *game, int rows, struct page *page);

bool store_has_finished(struct store *store, int player, const struct game *game);
