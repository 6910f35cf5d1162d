/* HELLO: who may come in, under which name, and where they left off. */
#pragma once

#include "server/people/people.h"

enum {
    NAMES_PER_KEY = 500,     /* a whole school may share one account */
    NEW_NAMES_AT_ONCE = 200, /* from one address; then one every NEW_NAME_SECONDS */
    NEW_NAME_SECONDS = 30,
};

/* On success the connection has its player. */
conn_handler handle_hello;
