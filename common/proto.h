/* Requests go to the server and messages come from it. naval-protocol(7) is the specification. */
#pragma once

#include "common/abilities.h"
#include "common/coach.h"
#include "common/daily.h"
#include "common/game.h"
#include "common/progress.h"
#include "common/text.h"
#include "common/tournament.h"
#include "common/upkeep.h"

#define PROTOCOL_NAME "naval/1"
#define SERVICE_TYPE "_naval._tcp"
#define COMPUTER_NAME "computer"
#define MAIN_LOBBY "main"

enum {
    DEFAULT_PORT = 6282,

    /* The most bytes in a frame, after its length. */
    REQUEST_SIZE = 2048,
    MESSAGE_SIZE = 16384,

    TEXT_SIZE = 1001, /* with its terminator */

    PAGE_ROWS = 50,
    GAMES_MOST = 16, /* room for a later server's games */
};

/* No number is ever reused. 0 and 1 are the heartbeat, which the channel answers by itself. */
enum request_type {
    REQ_HELLO = 2,
    REQ_SAY,
    REQ_WHO,
    REQ_LOBBIES,
    REQ_JOIN,
    REQ_PLAY,
    REQ_CANCEL,
    REQ_SOLO,
    REQ_MOVE,
    REQ_RESIGN,
    REQ_LEAVE,
    REQ_CLAIM,
    REQ_CHALLENGE,
    REQ_ACCEPT,
    REQ_DECLINE,
    REQ_REMATCH,
    REQ_GAMES,
    REQ_WATCH,
    REQ_HISTORY,
    REQ_STATS,
    REQ_TOP,
    REQ_REPLAY,
    REQ_HINT,
    REQ_REVIEW,
    REQ_IGNORE,
    REQ_UNIGNORE,
    REQ_KICK,
    REQ_BAN,
    REQ_UNBAN,
    REQ_MUTE,
    REQ_UNMUTE,
    REQ_RELEASE,
    REQ_ANNOUNCE,
    REQ_TOURNAMENT,
    REQ_STOP,
    REQ_PAUSE,
    REQ_RESUME,
    REQ_STANDINGS,
    REQ_DAILY,
    REQ_BANS,
    REQ_QUIET,
    REQ_LOCK,
    REQ_UNLOCK,
    REQ_ERASE,
    REQ_STATUS, /* these three need no HELLO */
    REQ_RESULTS,
    REQ_RANKINGS,
    REQ_RETRY,
    REQ_COUNT
};

struct request_kind {
    const char *name; /* NULL for a number that is no request */
    int fields;
    bool by_operator;
    bool once; /* sent again after a lost link, it might be done twice */
};

extern const struct request_kind request_kinds[REQ_COUNT];

/* Each type uses a few of these fields; request_kinds shows which. */
struct request {
    enum request_type type;
    char name[NAME_SIZE];
    char lobby[NAME_SIZE];
    char game[WORD_SIZE];
    char text[TEXT_SIZE];
    int id;     /* of a game or a tournament */
    int number; /* of a move, of a page's first row, or of a tournament's seconds */
    int rows;
    enum level level;
    bool force;  /* take the name from its other connection; resign the kept game; `on` */
    bool resume; /* take up a game against the computer too */
    int run;     /* tells one run of a client from another, or 0 */
    struct move move;
    struct clock clock;
    struct abilities abilities; /* sent only if it has a game */
    bool script;                /* no person is at the keys; sent only with the abilities */
};

enum message_type {
    MSG_OK = 128,
    MSG_ERROR,
    MSG_BYE,
    MSG_WELCOME,
    MSG_LOBBY,
    MSG_WAITING,
    MSG_START,
    MSG_VIEW,
    MSG_END,
    MSG_CHAT,
    MSG_NOTICE,
    MSG_MISSED,
    MSG_WHO,
    MSG_LOBBIES,
    MSG_GAMES,
    MSG_HISTORY,
    MSG_STATS,
    MSG_TOP,
    MSG_REPLAY,
    MSG_HINT,
    MSG_REVIEW,
    MSG_TIME,
    MSG_TOURNAMENT,
    MSG_STANDINGS,
    MSG_DAILY,
    MSG_BANS,
    MSG_STATUS,
    MSG_RESULTS,
    MSG_RETRY,
    MSG_LIMIT
};

struct message_kind {
    const char *name; /* NULL for a type from a later release */
    enum { NO_ROWS, ROWS_OF_PEOPLE, ROWS_OF_LOBBIES, ROWS_OF_GAMES, ROWS_OF_STANDINGS } rows;
};

extern const struct message_kind message_kinds[UINT8_MAX + 1];

struct refusal {
    char code[WORD_SIZE];
    char sentence[TEXT_SIZE]; /* in English, for a client that does not know the code */
};

struct welcome {
    char name[NAME_SIZE];
    char lobby[NAME_SIZE];
    int game_count;
    char games[GAMES_MOST][WORD_SIZE];
    bool is_operator;
    bool saving;
    char address[NAME_SIZE]; /* HOST[:PORT] for guests to connect to; operators only */
    unsigned features;
    struct today today;
    int kept_count;
    char kept[GAMES_MOST][WORD_SIZE]; /* the games in which one against the computer waits */
};

/* In this and every set that may grow, OTHER is how a later release's values read. */
enum activity { IDLE, WAITING, PLAYING, WATCHING, ACTIVITY_COUNT, ACTIVITY_OTHER = ACTIVITY_COUNT };

struct person {
    char name[NAME_SIZE];
    enum activity activity;
    char game[WORD_SIZE]; /* empty when idle */
    int rating_count;
    int ratings[GAME_COUNT]; /* in the order of the games; 0 for none */
    struct clock clock;      /* that they wait for */
};

/* Everyone in a small lobby; in a large one, only those who wait. */
struct roster {
    char name[NAME_SIZE];
    int total, count;
    struct person people[PAGE_ROWS];
};

struct summary {
    int id;
    char game[WORD_SIZE];
    int seat; /* the reader's, or WATCHER */
    char names[SEATS][NAME_SIZE];
    enum level level; /* of the computer, which sits in seat 1 */
    int moves;
    struct outcome outcome;
    int64_t started; /* seconds since 1970 */
    struct clock clock;
    int tournament; /* that it counts for, or 0 */
};

struct start {
    struct summary summary;
    bool resumed;
    bool newcomer; /* this player has never finished a game of this kind here */
};

/* In milliseconds. The time of each seat that may move runs down, once `held` has passed. */
struct times {
    bool known;
    int left[SEATS], held;
};

struct view {
    int id;
    int moves[SEATS];
    bool may_move[SEATS];
    bool over;
    struct bytes state; /* the game's own view; borrowed */
    struct times times;
};

struct end {
    int id;
    struct outcome outcome;
    int score[SEATS];                  /* wins in this run of rematches, this game included */
    int old_rating, new_rating;        /* the reader's; 0 when the game was not rated */
    struct bests old_bests, new_bests; /* a winner's, as the game ends; otherwise zeroed */
};

enum audience {
    TO_LOBBY,
    TO_TABLE,
    TO_WATCHERS,
    TO_ALL,
    AUDIENCE_COUNT,
    TO_OTHER = AUDIENCE_COUNT
};

struct chat {
    enum audience audience;
    char from[NAME_SIZE];
    char text[TEXT_SIZE];
};

/* A reader ignores a kind that it does not know. */
enum notice_kind {
    NOTICE_AWAY,        /* `name` has lost their link and has `seconds` left; 0 is no limit */
    NOTICE_BACK,        /* `name` has returned */
    NOTICE_OVERDUE,     /* `name` has taken `seconds` over one move */
    NOTICE_CHALLENGE,   /* `name` asks you to play `game` */
    NOTICE_REMATCH,     /* `name` asks you to play `game` again */
    NOTICE_ASKED,       /* you have asked `name` */
    NOTICE_DECLINED,    /* `name` says no */
    NOTICE_UNAVAILABLE, /* `name` has left, or begun another game, without answering */
    NOTICE_WITHDRAWN,   /* `name` no longer asks */
    NOTICE_MUTED,       /* by the operator `name` */
    NOTICE_UNMUTED,
    NOTICE_STALLED, /* the computer's move cannot be stored just now */
    NOTICE_DAMAGED, /* your unfinished game cannot be read, and has been set aside */
    NOTICE_QUIET,   /* the operator `name` has turned chat off */
    NOTICE_UNQUIET,
    NOTICE_PLAYS_AGAIN, /* `name` has begun the rematch of the game that you watched end */
    NOTICE_COUNT
};

struct notice {
    enum notice_kind kind;
    char name[NAME_SIZE];
    char game[WORD_SIZE];
    int seconds;
    struct clock clock; /* of a challenge */
};

struct lobby_row {
    char name[NAME_SIZE];
    int people;
};

/* One player's results in one game against one kind of opponent. */
struct standing {
    char name[NAME_SIZE];
    char game[WORD_SIZE];
    enum level level;
    bool practice; /* with hints against the computer; unrated against a person */
    int wins, losses, draws;
    int rating, deviation; /* 0 for none */
    struct bests bests;
};

/* `count` rows of a list of `total`, from row `first`. */
struct page {
    int first, total, count;
    union {
        struct person people[PAGE_ROWS];
        struct lobby_row lobbies[PAGE_ROWS];
        struct summary games[PAGE_ROWS];
        struct standing standings[PAGE_ROWS];
    };
    struct trend trend; /* in a player's own STATS */
};

/* Finished games, oldest first. */
struct results {
    int count;
    struct finished {
        struct summary summary;
        int64_t ended; /* seconds since 1970 */
    } rows[PAGE_ROWS];
};

struct replay {
    struct summary summary;
    struct view view;
};

struct report {
    struct summary summary;
    struct review review;
};

struct message {
    enum message_type type;
    union {
        struct refusal refusal; /* ERROR and BYE */
        struct welcome welcome;
        struct roster lobby;
        char waiting[WORD_SIZE];
        struct start start;
        struct view view;
        struct end end;
        struct chat chat;
        struct notice notice;
        struct summary missed;
        struct page page; /* of a kind that has rows */
        struct replay replay;
        struct advice hint;
        struct report report; /* REVIEW */
        struct retry retry;
        struct times times;
        struct tournament_news tournament;
        struct standings standings;
        struct daily daily;
        struct sanctions bans;
        struct status status;
        struct results results;
    };
};

/*
 * A frame's body. Encoding leaves its argument as it was, and gives size 0 if a field is out of
 * range. Decoding ignores trailing bytes, and accepts an unknown type as one with no fields.
 */
struct bytes request_encode(struct request *request, uint8_t buffer[REQUEST_SIZE]);
bool request_decode(struct request *request, struct bytes frame);
struct bytes message_encode(struct message *message, uint8_t buffer[MESSAGE_SIZE]);
bool message_decode(struct message *message, struct bytes frame);

/* The field at which request_decode fails, or NULL. */
const char *request_fault(struct bytes frame);
