/*
 * The talk with one server: getting in, getting back in, and one request at a time. It needs no
 * screen, and another may follow it.
 */
#pragma once

#include <event2/event.h>

#include "client/session/failure.h"
#include "client/session/model.h"

enum { SCRIPT_PATIENCE_MINUTES = 5 }; /* a person can quit, so only a script ever gives up */

/* Each is called after the model has changed. None may free the session. */
struct session_calls {
    void (*news)(void *owner, const struct message *message, const struct model *before);
    /* HELLO is answered. `first` is false after a lost link. */
    void (*entered)(void *owner, bool first);
    /* `refusal` is NULL for success. */
    void (*answer)(void *owner, const struct request *request, const struct refusal *refusal);
    void (*remark)(void *owner, const char *text);
    void (*link)(void *owner, bool up);
    /* The session is idle again, until session_dial. */
    void (*failed)(void *owner, const struct failure *failure);
    /* Follows the others, so that the next request can be made. */
    void (*settled)(void *owner);
};

/* All that these point to must outlive the session. */
struct session_setup {
    struct event_base *base;
    SSL_CTX *tls;
    const char *folder; /* with the known servers, and a private server's state */
    const struct destination *destination;
    struct model *model;
    bool for_person; /* and not for a script */
    const struct session_calls *calls;
    void *owner;
};

struct session *session_new(const struct session_setup *setup);

/* False, with its last words, if a server of the client's own reports a failure. */
bool session_free(struct session *session, struct phrase *why);

/* Finds a remote server's addresses, once, before session_dial. It blocks. */
bool session_resolve(struct session *session, struct phrase *why);
void session_dial(struct session *session, const struct identity *identity);

/* Cuts short the wait before the next attempt, if there is one. */
void session_dial_now(struct session *session);

/* Welcomed once, and awaiting no answer. */
bool session_is_free(const struct session *session);

/* Only when free. While the link is down, the request waits for its return. */
void session_request(struct session *session, const struct request *request);

/* The request that awaits its answer, or NULL. */
const struct request *session_open_request(const struct session *session);

/* Keeps the next view, and what follows it, waiting for at most `time`; 0 lets it through. */
void session_hold_view(struct session *session, int64_t time);

/* Nothing more is read or reported. */
void session_stop(struct session *session);
