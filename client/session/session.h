/* The talk with the server: one request at a time, and what becomes of it when the link breaks. */
#pragma once

#include "common/proto.h"

struct client;

struct session {
    struct request request;
    bool open; /* not yet answered */
    bool sent; /* so it may have landed */
    enum { FOR_COMMAND, FOR_COMMAND_LINE, FOR_LEAVING } purpose;
    int games_running; /* as told to a host who is leaving */
    int game_before;   /* the live game when it was made, or 0 */

    bool greeting;       /* HELLO is unanswered */
    bool first_greeting; /* of this run */
    bool seated;         /* START has come since HELLO */
    struct event *beat;  /* holds back the computer's reply */
};

/* Makes the link too. */
void session_init(struct client *client);
void session_release(struct client *client);

void session_greet(struct client *client, struct request *hello);

/* Welcomed once, and awaiting no answer. */
bool session_is_free(const struct client *client);

/* The presenter gets the answer later. While the link is down, a script's request waits for its
 * return; a person's is refused then, and while another is open. */
void session_request(struct client *client, const struct request *request);

/* The same, but a person is asked first. `warning` may be NULL. */
void session_request_carefully(struct client *client, const struct request *request,
                               const char *warning);

/* Answers the open request, if there is one, since the server never will. */
void session_abort(struct client *client, enum err err, const char *why);

void session_skip_beat(struct client *client);

/* Exits; but a host first hears whose games that would interrupt. */
void session_leave(struct client *client);
