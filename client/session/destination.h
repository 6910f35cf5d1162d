/* Which server a session is with, and who knocks there. */
#pragma once

#include "client/net/link.h"
#include "client/text/phrase.h"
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

#define FRONT_DOOR ((struct destination){.kind = PRIVATE_SERVER})

struct identity {
    char name[NAME_SIZE];
    char password[TEXT_SIZE];
    bool force;  /* take the name from its other connection */
    bool resume; /* go back into a game against the computer too */
};

/* Gives the link a remote server's addresses. It blocks. */
bool destination_resolve(const struct destination *destination, struct link *link,
                         struct phrase *why);

/* NAVAL_PASSWORD, tidied, or nothing if it is not set. */
bool password_from_environment(char password[TEXT_SIZE], struct phrase *why);
