/* Time in games between people: the time for a move, the grace, and a deserted game's week. */
#pragma once

#include "server/request.h"

enum {
    DESERTED_DAYS = 7,
    /* A lost link starts the time for a move afresh, but only so often, or it could never end. */
    EXCUSES_A_MOVE = 3,
    STORAGE_RETRY = SECOND / 2, /* for what the server does by itself, when that is not stored */
};

struct clocks {
    struct event *grace, *move;
    int64_t grace_ends;
    bool overdue; /* whoever may move is */
    int excuses;
};

struct match;

void clocks_init(struct match *match);
void clocks_free(struct match *match);

void clocks_restart_move(struct match *match);

/* After a seat has been emptied, or filled again. */
void clocks_left(struct match *match, int seat);
void clocks_returned(struct match *match, int seat);

/* Tells someone who has just come to the table who is away, or late. */
void clocks_describe(const struct match *match, const struct player *player);

/* Once, when the server starts. */
void expiry_start(struct server *server);

handler handle_claim;
