/* One game as the client knows it, and the table of what each kind of game does with that. */
#pragma once

#include <jansson.h>

#include "client/games/wrecks.h"
#include "client/text/canvas.h"
#include "client/text/words.h"

struct naval_board {
    struct naval_view view;
    struct wrecks wrecks[SEATS]; /* in each seat's waters, as far as this view may know */
    struct naval_move draft;     /* ships placed or cells pending, not yet handed in */
    int by_hand;                 /* of the draft's ships, those that `random` leaves alone */
    bool vertical;               /* the ghost */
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
    BOARD_RETRY,  /* the same without the coach's marks, for the player to move in again */
};

/* A plain value, so that a command can work on a copy. */
struct board {
    enum board_mode mode;
    const struct game_ui *ui;
    struct summary summary;
    bool has_view;
    struct view view;   /* without its state, which is decoded below */
    int64_t times_told; /* when the view's were, on clock_now() */
    bool has_advice;
    bool person;  /* types at a terminal, and so is owed more than a script gets */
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
    const char *warning; /* a person is asked to confirm this, as a phrase's text; or NULL */
};

/* A kind of mistake: its name for scripts, and what to do instead, to translate. */
struct lesson_words {
    const char *name, *rule;
};

/* For a game whose computer also gives hints and reviews. All but the last is required. */
struct coach_ui {
    /* `played` is the move that the advice would have bettered, or NULL for a hint. */
    bool (*take_advice)(struct board *board, const struct advice *advice,
                        const struct move *played);
    void (*explain_hint)(const struct board *board, bool drawn, struct phrase *lines);
    void (*explain_moment)(const struct board *board, const struct moment *moment,
                           struct phrase *lines);
    /* How the picture, in the art or in marks, shows what the lesson is about. */
    void (*point_to_lesson)(const struct board *board, bool art, struct phrase *line);
    struct phrase (*luck_words)(int luck);
    void (*advice_json)(const struct board *board, json_t *event);
    json_t *(*lesson_json)(const struct board *board); /* NULL if the advice has no lesson */
    /* The line that makes a move, less what the draft has already. */
    struct phrase (*command)(const struct board *board, const struct move *move);
    const struct lesson_words *lessons; /* by the game's own numbers, from 1 */
    int lesson_count;
    /* Returns its name for scripts, or NULL for none. */
    const char *(*explain_habit)(const struct board *board, struct habit habit,
                                 struct phrase *lines);
};

/* For a game whose moves are put together over several lines. All of it is required. */
struct draft_ui {
    struct move (*encode)(const struct board *board);
    /* The setup as drafted, and the rest by chance. */
    struct move (*finish_setup)(const struct board *board, struct rng *rng);
    void (*tell)(const struct board *board, struct phrase *lines);
    void (*json)(const struct board *board, json_t *event);
};

/* For a game that needs fewer words once its first turns are past. All of it is required. */
struct brief_ui {
    /* In place of `tell_moves`: what is new and, if `drawn`, is not in the picture either. */
    void (*tell_changes)(const struct board *board, int moves, bool drawn, struct phrase *lines);
    void (*prompt)(const struct board *board, struct phrase *lines); /* in the player's turn */
    /* To a simplified question about part of the position. False if it is none. */
    bool (*answer)(const struct board *board, const char *question, struct phrase *lines);
    const char *topics, *questions; /* words to complete, and a sentence; both to translate */
};

/* Why a game ended by one of its own rules, to translate. `theirs` takes the loser's name. */
struct ending_words {
    const char *mine, *theirs; /* when the player has lost, and when someone else has */
    const char *drawn;
    const char *manner; /* after "won" or "lost" in a list; NULL for the usual way */
};

/* A function that takes `lines` adds whole lines; a `label` is for the picture's last row. */
struct game_ui {
    const struct game *game;
    const char *names;                  /* as in a verb */
    const char *word, *tagline, *rules; /* to translate */
    const struct verb *verbs;
    int verb_count;
    struct ending_words endings[ENDING_OTHER + 1];

    /* Input. These change the board only when they succeed, or are given a copy. */
    bool (*load)(struct board *board, struct bytes state);
    /* ERR_UNKNOWN_COMMAND if a line without a verb is nothing like a move. */
    enum err (*parse)(struct board *board, const struct game_input *input, struct parsed *parsed,
                      struct phrase *why);

    void (*draw)(const struct board *board, struct canvas *canvas); /* all but the last row */
    void (*status)(const struct board *board, struct phrase *label);
    void (*prompt)(const struct board *board, struct phrase *lines); /* what to type next */
    void (*tell_moves)(const struct board *board, int moves, struct phrase *lines); /* the last */
    void (*tell_position)(const struct board *board, struct phrase *lines); /* in place of `draw` */
    void (*view_json)(const struct board *board, json_t *event);

    /* Each of the rest may be NULL. */
    const char *legend; /* of the marks, once both have moved; to translate */
    bool (*offers)(const struct board *board, int verb); /* otherwise, every verb always */
    void (*figures)(const struct board *board, struct phrase *label);      /* of a finished game */
    void (*tell_briefly)(const struct board *board, struct phrase *lines); /* after a turn */
    int (*shots)(const struct game *game, int moves); /* fired in so many of a seat's own moves */
    const struct brief_ui *brief;
    const struct draft_ui *draft;
    const struct coach_ui *coach;
};

/* In the order of `games`. */
#define DECLARE_UI(name) extern const struct game_ui name##_ui;
EACH_GAME(DECLARE_UI)
extern const struct game_ui *const game_uis[GAME_COUNT];

#define DAILY_NAMES "daily diaria diario"
extern const struct game_ui daily_ui;

/* One that can be asked for, by a name as typed; or any, by a name as sent. NULL if there is none.
 */
const struct game_ui *game_ui_find(const char *name);
const struct game_ui *game_ui_of(const char *name);

/* What a seat's own moves come to: shots in a game that has them, and otherwise turns. */
int game_effort(const struct game_ui *ui, int moves);

/* The player's word for a game that the server names. */
const char *game_word(const char *name);

/* The player's word for one of the board's verbs. */
struct word board_verb(const struct board *board, int verb);

/* Each is false if the server has sent nonsense. */
bool board_open(struct board *board, enum board_mode mode, const struct summary *summary);
bool board_update(struct board *board, const struct view *view);
bool board_open_moment(struct board *board, const struct summary *summary,
                       const struct moment *moment);
bool board_open_retry(struct board *board, const struct summary *summary,
                      const struct moment *moment);

/* The seat that the board is seen from: the player's own, or else 0. */
int board_near(const struct board *board);
int board_moves(const struct board *board);
bool board_is_mine(const struct board *board, int seat);
bool board_is_played(const struct board *board);   /* live, and by this player */
bool board_takes_moves(const struct board *board); /* played, or retried */
bool board_is_coached(const struct board *board);  /* reviewed, or retried */
bool board_my_turn(const struct board *board);
bool board_is_daily(const struct board *board); /* so seat 0 has no ships, and seat 1 no shots */

/* Whether the player has made a move that the coach could judge, which a fleet is not. */
bool board_has_review(const struct board *board);

/* Against the computer, while it owes a move. */
bool board_awaits_computer(const struct board *board);

const char *summary_name(const struct summary *summary, int seat);

static inline const char *board_name(const struct board *board, int seat)
{
    return summary_name(&board->summary, seat);
}
