/* Which server a session is with, and who knocks there. */
#pragma once

#include "client/net/target.h"
#include "common/proto.h"
#include "common/sys/tls.h"

struct destination {
    enum {
        PRIVATE_SERVER, /* a child, with nobody else on it */
        HOSTED_SERVER,  /* a child that serves the LAN */
        REMOTE_SERVER,
    } kind;
    struct target target;                /* of a remote one */
    struct fingerprint demanded;         /* the only key to accept from it, or empty */
    const char *const *server_arguments; /* for a hosted one; they end with NULL */
};

struct identity {
    char name[NAME_SIZE];
    char password[TEXT_SIZE];
    bool force;  /* take the name from its other connection */
    bool resume; /* go back into a game against the computer too */
};
