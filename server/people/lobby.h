/* Lobbies: who is in each, who waits for what, and the news of both. */
#pragma once

#include "server/people/player.h"

enum {
    LOBBIES_MOST = 10000,
    LOBBY_NAMED_UP_TO = 40, /* a larger one hears a count in place of its members' names */
};

/* Made when its first member enters, and freed when its last leaves. */
struct lobby {
    struct name name;
    struct map members; /* by id */
    struct map waiting; /* by wish: two with the same would have been paired */
    struct event *news;
    struct budget budget, chat; /* for the news, and for what is said */
};

/* Leaves the lobby that they were in, unless this one is refused. */
enum err lobby_enter(struct player *player, const char *typed);
void lobby_exit(struct player *player);

/* Who waits for this, or NULL. Only with NULL may someone begin to. */
struct player *lobby_find_waiter(const struct lobby *lobby, struct wish wish);
void lobby_wait(struct player *player, struct wish wish);
void lobby_stop_waiting(struct player *player);

/* Tells one member how their lobby stands, now. */
void lobby_describe(const struct player *player);

/* Must follow every change of a player's activity. */
void activity_changed(struct player *player);

handler handle_who, handle_lobbies, handle_join;
