/* One run at the prompt: what the commands share, and how they talk to the player. */
#pragma once

#include "client/command/profile.h"
#include "client/options.h"
#include "client/session/session.h"
#include "client/show/present.h"

#define QUIT_NAMES "quit salir exit"

struct client;

/* Takes the line that answers a question, tidied; it may be empty. */
typedef void answer_taker(struct client *client, const char *line);

/* Who wants the answer to the open request. */
enum purpose {
    FOR_COMMAND,
    FOR_COMMAND_LINE, /* only a refusal is told */
    FOR_ITSELF,       /* the ticker's, of which nothing is told */
    FOR_LEAVING,      /* a host's count of the games that would be interrupted */
};

struct client {
    struct options options;
    const char *folder;
    SSL_CTX *tls;
    struct profile profile;

    struct event_base *base;
    struct rng rng;
    struct show show;
    struct input *input;
    struct ticker *ticker;

    struct door door;
    bool has_door; /* the player has been there, and goes back when a server fails them */
    struct browser *browser;
    struct event *new_session, *new_screen; /* each replaces what may be calling just now */
    struct destination bound_for;

    struct destination destination;
    struct identity identity;
    struct session *session;
    struct request *refereed; /* a bot in a match has no session, and leaves its request here */
    struct model model;
    struct guest *guest; /* NULL unless this is `naval guest` */
    int64_t last_input;  /* on clock_now() */
    int64_t line_begun;  /* when the player began the line that is running, likewise */

    struct request unconfirmed;
    enum purpose purpose;
    int games_running; /* as told to a host who is leaving */

    char followed[NAME_SIZE]; /* who has begun a rematch of the game that was watched, or empty */

    char offered[LINE_SIZE]; /* what a blank line runs, where there is no prompt to put it at */
    answer_taker *question;
    void (*if_confirmed)(struct client *client);
    struct failure doubted;   /* the changed key that a person is being asked about */
    struct phrase last_words; /* for standard error, once the terminal is restored */
    int status, signal;
    bool interactive; /* a person is at a terminal, and may be asked things */
    bool renamed;     /* the usual name was another key's here */
    bool travelling;  /* rather than exiting, once leaving is confirmed */
    bool exiting;
};

/* The loop ends once the current event has been handled. */
void client_exit(struct client *client, int status);

/* Ends the session, and begins another once the current event has been handled. */
void client_travel(struct client *client, struct destination destination);

/* The player has come from the front door to a server. */
bool client_can_go_back(const struct client *client);

/* Exits with a reason, which a script gets as an event too; or goes back to the front door. */
void client_fail(struct client *client, enum err err, const char *format, ...) PRINTF(3, 4);

/* Says something that no command asked for. */
void client_remark(struct client *client, const char *format, ...) PRINTF(2, 3);

/* The next line goes to `taker`. Only when interactive. */
void client_ask(struct client *client, answer_taker *taker, const char *question);

/* Takes the answer to a question for the player's name. If it is none, asks `again`, or exits. */
bool client_take_name(struct client *client, answer_taker *again, const char *line);

/* Anything but a yes is a no, and unless it is the word no it is also taken as a command. */
void client_confirm(struct client *client, void (*action)(struct client *), const char *question);
void client_drop_question(struct client *client);
