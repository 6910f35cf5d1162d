/* HELLO: who may come in, under which name, and where they left off. */
#pragma once

#include "server/net/conn.h"

enum {
    NAMES_PER_KEY = 500,     /* a whole school may share one account */
    NEW_NAMES_AT_ONCE = 200, /* from one address; then one every NEW_NAME_SECONDS */
    NEW_NAME_SECONDS = 30,
    WRONG_GUESS_SECONDS = 1,
};

/* How long this greeting must wait first, because of wrong passwords from its address. */
int64_t greeting_wait(const struct conn *conn, const struct request *hello);

/* On success the connection has its player, who has been sent all but the OK. */
enum err greet(struct conn *conn, const struct request *hello);
