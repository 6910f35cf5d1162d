/* What the server has said, and what the player has drafted. A plain value. */
#pragma once

#include "client/games/board.h"
#include "client/net/discover.h"
#include "client/session/arena.h"
#include "common/sys/tls.h"

enum { NAMES_REMEMBERED = 64, CHALLENGES_REMEMBERED = 8, RUNNING_REMEMBERED = 12 };

/* The session moves through these; naval-internals(7) draws them. */
enum link_state {
    LINK_STOPPED, /* for good */
    LINK_IDLE,    /* before the first attempt, or after one that failed */
    LINK_WAITING, /* for the time to dial again */
    LINK_DIALING,
    LINK_GREETING, /* HELLO has gone */
    LINK_WELCOMED, /* WELCOME has come, and what follows it is coming */
    LINK_UP,
};

/* What the front door shows besides the games. It outlasts any one session. */
struct door {
    enum level level; /* of a new game, or LEVEL_NONE */
    bool marks;
    struct found found;
};

struct model {
    const struct door *door; /* NULL for a script and for a guest */
    bool at_terminal;
    enum link_state link;
    enum err lost_by; /* what the server said when the link was last lost, if anything */
    bool alone;       /* on a private server, with nobody to meet */
    bool guest;       /* on an account that strangers share */
    bool welcomed;    /* at least once */
    bool confirming;  /* a yes or a no is awaited */
    struct fingerprint server_key;
    struct welcome welcome;

    bool kept[GAME_COUNT]; /* against the computer, and unfinished */

    struct roster lobby;
    int running_count;
    struct summary running[RUNNING_REMEMBERED]; /* the games of those in it */
    bool running_is_stale;
    bool lobby_is_stale;     /* after a game or a lost link, when nothing is heard of it */
    char awaited[WORD_SIZE]; /* the game that a person is awaited for, or empty */
    struct clock awaited_clock;
    struct notice asked; /* the player's own challenge; its name is empty for none */
    struct notice challenges[CHALLENGES_REMEMBERED]; /* to answer, likewise; the latest first */
    int64_t offers_changed; /* on clock_now(): when others last changed those, if there were any */

    struct arena arena;

    struct board board;
    bool away[SEATS], overdue[SEATS];
    int64_t grace_ends; /* on clock_now(); 0 for no limit */
    struct end end;     /* of a board that has ended */
    struct daily daily; /* the try that was last told of */
    struct today today;
    struct report report;
    int moment;   /* of the report, that is on the board */
    bool retried; /* and in its place the board shows this: */
    struct retry retry;

    /* For completion: those lately heard of, oldest overwritten. */
    char names[NAMES_REMEMBERED][NAME_SIZE];
    int next_name;
};

static inline bool model_is_linked(const struct model *model)
{
    return model->link >= LINK_WELCOMED;
}

static inline bool model_is_reconnecting(const struct model *model)
{
    return model->welcomed && model->link > LINK_IDLE && !model_is_linked(model);
}

/* False if the message makes no sense here; the model may then be half changed. */
bool model_apply(struct model *model, const struct message *message);

/* What follows from the server's having accepted a request. */
void model_accept(struct model *model, const struct request *request);

/* Whether the server has this game. */
bool model_offers(const struct model *model, const struct game_ui *ui);

bool model_keeps(const struct model *model, const struct game_ui *ui);

/* The id of the game being played or watched, or 0. */
int model_live_game(const struct model *model);

/* Each puts one of the report's mistakes on the board. */
bool model_show_moment(struct model *model, int moment);
bool model_retry_moment(struct model *model, int moment);

static inline bool model_can_retry(const struct model *model)
{
    return has_feature(model->welcome.features, FEATURE_LESSONS);
}

/* Goes back to the lobby, unless a game is being played or watched. */
void model_close_board(struct model *model);

/* "win", "loss" or "draw" for the summary's seat, or for seat 0 when it has none. */
enum result { RESULT_WIN, RESULT_LOSS, RESULT_DRAW };
enum result result_of(const struct summary *summary);
