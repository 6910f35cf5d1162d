/* Someone who is connected. What outlasts the connection is in the store. */
#pragma once

#include "server/people/people.h"

/* What someone asks to play. It has no padding, so it can be a map's key. */
struct wish {
    const struct game *game; /* NULL for nothing */
    struct clock clock;
};

static inline bool wish_equal(struct wish one, struct wish other)
{
    return one.game == other.game && clock_equal(one.clock, other.clock);
}

struct challenge {
    struct player *target; /* NULL for none */
    struct wish wish;
    int rematch_of; /* a game's id, or 0 */
};

struct player {
    struct attendee at; /* first, so that a match's attendee is also a player */
    /* What a list shows of them is kept together, since a large lobby is not in the cache. */
    struct wish awaited; /* in their lobby */
    int ratings[GAME_COUNT];
    struct name name;

    struct people *people;
    struct conn *conn;
    int run; /* from their HELLO */
    int id;
    bool is_operator, is_script, muted;
    int last_game;
    bool had_watchers;  /* at that game's end */
    int watched_game;   /* the last that they watched end */
    int told_game;      /* whose end they were sent last, or 0 */
    unsigned told_ping; /* and the ping that followed it */
    int ignored_count;
    int ignored[IGNORED_MOST];

    struct lobby *lobby;
    struct challenge challenge;
    struct map challengers; /* by id */
};

static inline struct player *player_of(struct attendee *attendee)
{
    return (struct player *)attendee;
}

/* Someone connected, by a name as typed. */
enum err player_find(const struct people *people, const char *typed, struct player **player);

/* Anyone who has ever been here, by a name as typed. */
enum err account_find(const struct people *people, const char *typed, struct account *account);

enum activity player_activity(const struct player *player);
void player_describe(const struct player *player, struct person *person);

bool player_ignores(const struct player *player, const struct player *other);

/* A notice about someone, or about what they ask to play. */
void player_notify(const struct player *player, enum notice_kind kind, const struct player *about);
void player_notify_wish(const struct player *player, enum notice_kind kind,
                        const struct player *about, struct wish wish);

/* Sets a page's bounds for the rows of a map that a request asks for. */
void page_over(struct page *page, const struct map *map, const struct request *request);
