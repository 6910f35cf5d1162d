/* One game as the client knows it, and the table of what each kind of game does with that. */
#pragma once

#include <jansson.h>

#include "client/text/canvas.h"
#include "client/text/words.h"

struct naval_board {
    struct naval_view view;
    struct naval_move draft; /* ships placed or cells pending, not yet handed in */
    bool vertical;           /* the ghost */
    struct naval_move suggested;
    struct naval_advice advice;
};

struct ucno_board {
    struct ucno_view view;
    struct ucno_move suggested;
    struct ucno_advice advice;
};

enum board_mode {
    BOARD_NONE,
    BOARD_LIVE,  /* being played or watched */
    BOARD_ENDED, /* the last position of such a game */
    BOARD_REPLAY,
    BOARD_REVIEW, /* the position before a mistake */
};

/* A plain value, so that a command can work on a copy. */
struct board {
    enum board_mode mode;
    const struct game_ui *ui;
    struct summary summary;
    bool has_view;
    struct view view; /* without its state, which is decoded below */
    bool has_advice;
    int question; /* what the game has asked, for the next line alone; 0 for nothing */
    union {
        struct naval_board naval;
        struct ucno_board ucno;
    };
};

enum { NO_VERB = -1 };

/* A line for the game. */
struct game_input {
    int verb;         /* in the game's list, or NO_VERB */
    const char *rest; /* simplified */
    int question;     /* that the line before it raised */
    struct rng *rng;
};

struct parsed {
    enum { PARSED_QUIET, PARSED_DRAFT, PARSED_QUESTION, PARSED_MOVE, PARSED_RESIGN } kind;
    struct move move;
    const char *warning; /* a person is asked to confirm this, translated; or NULL */
};

struct game_ui {
    const struct game *game;
    const char *names;                  /* as in a verb */
    const char *word, *tagline, *rules; /* to translate */
    const char *legend;                 /* of the marks, likewise, once both have moved; or NULL */
    const struct verb *verbs;
    int verb_count;

    /* Input. These change the board only when they succeed, or are given a copy. */
    bool (*load)(struct board *board, struct bytes state);
    bool (*offers)(const struct board *board, int verb);
    /* ERR_UNKNOWN_COMMAND if a line without a verb is nothing like a move. */
    enum err (*parse)(struct board *board, const struct game_input *input, struct parsed *parsed,
                      struct phrase *why);
    struct move (*draft)(const struct board *board);
    /* `played` is the move that the advice would have bettered, or NULL for a hint. */
    bool (*take_advice)(struct board *board, const struct advice *advice,
                        const struct move *played);

    /* The picture, all but its last row. */
    void (*draw)(const struct board *board, struct canvas *canvas);

    /* Words. Each adds lines, but `status` and `figures` add a label for the picture's last row. */
    void (*status)(const struct board *board, struct phrase *label);
    void (*figures)(const struct board *board, struct phrase *label);
    void (*prompt)(const struct board *board, struct phrase *lines); /* what to type next */
    bool (*tell_moves)(const struct board *board, int moves,
                       struct phrase *lines); /* true: a feat */
    void (*tell_draft)(const struct board *board, struct phrase *lines);
    void (*tell_briefly)(const struct board *board,
                         struct phrase *lines); /* briefly, for the ear */
    void (*tell_position)(const struct board *board,
                          struct phrase *lines); /* wholly, for the ear */
    void (*explain_hint)(const struct board *board, bool drawn, struct phrase *lines);
    void (*explain_moment)(const struct board *board, const struct moment *moment,
                           struct phrase *lines);
    void (*explain_luck)(const char *name, int luck, struct phrase *lines);

    /* A game that keeps no draft leaves `tell_draft` and `draft_json` NULL. */

    /* Scripts. `command` is the line that makes a move, less what the draft has already. */
    void (*view_json)(const struct board *board, json_t *event);
    void (*draft_json)(const struct board *board, json_t *event);
    void (*advice_json)(const struct board *board, json_t *event);
    struct phrase (*command)(const struct board *board, const struct move *move);
};

/* In the order of `games`. */
extern const struct game_ui *const game_uis[GAME_COUNT];

/* By a name as typed or as sent; NULL if there is none. */
const struct game_ui *game_ui_find(const char *name);

/* The player's word for a game that the server names. */
const char *game_word(const char *name);

/* The player's word for one of the board's verbs. */
struct word board_verb(const struct board *board, int verb);

/* Each is false if the server has sent nonsense. */
bool board_open(struct board *board, enum board_mode mode, const struct summary *summary);
bool board_update(struct board *board, const struct view *view);
bool board_open_moment(struct board *board, const struct summary *summary,
                       const struct moment *moment);

/* The seat that the board is seen from: the player's own, or else 0. */
int board_near(const struct board *board);
int board_moves(const struct board *board);
bool board_is_mine(const struct board *board, int seat);
bool board_is_played(const struct board *board); /* live, and by this player */
bool board_my_turn(const struct board *board);

/* Against the computer, while it owes a move. */
bool board_awaits_computer(const struct board *board);

const char *summary_name(const struct summary *summary, int seat);

static inline const char *board_name(const struct board *board, int seat)
{
    return summary_name(&board->summary, seat);
}
