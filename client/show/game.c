#include "client/show/game.h"

#include "client/games/clock.h"
#include "client/show/coach.h"
#include "client/show/daily.h"
#include "client/show/ending.h"
#include "client/show/lists.h"
#include "client/show/progress.h"
#include "client/show/tournament.h"
#include "client/term/screen.h"
#include "common/sys/system.h"

enum {
    FIRST_MOVES = 3, /* by which both players have been shown how to move */
    LONG_WAIT = 10 * SECOND,
};

/* For someone who has no picture. */
static void position_words(const struct board *board, struct phrase *lines)
{
    (board->ui->tell_briefly ? board->ui->tell_briefly : board->ui->tell_position)(board, lines);
}

/* The player is still on the move that they were on. */
static bool turn_is_same(const struct board *board, const struct board *before)
{
    int seat = board->summary.seat;
    return board_my_turn(board) && board_my_turn(before) &&
           board->view.moves[seat] == before->view.moves[seat];
}

static bool is_early(const struct board *board, const struct board *before)
{
    return board_moves(board) <= FIRST_MOVES || !before->has_view;
}

static void tell_in_full(const struct board *board, const struct board *before, int fresh,
                         enum layout layout, struct phrase *lines)
{
    bool my_turn = board_my_turn(board), over = board->view.over;
    /* A picture that scrolls has just pushed the turn before out of sight. */
    int moves = layout == LAYOUT_SCROLLING ? SEATS : MIN(fresh, SEATS);
    if (fresh > 0)
        board->ui->tell_moves(board, moves, lines);
    if (layout == LAYOUT_PLAIN && (my_turn || over || !board_is_played(board)))
        position_words(board, lines);
    if (layout == LAYOUT_PLAIN && my_turn && board->ui->brief && board_moves(board) >= SEATS)
        phrase_line(lines, "%s", phrase_marked(_(board->ui->brief->questions)).text);

    if (!over && !board_awaits_computer(board) && !turn_is_same(board, before) &&
        (layout != LAYOUT_PINNED || (my_turn && is_early(board, before))))
        board->ui->prompt(board, lines);
}

/* The `fresh` moves since `before`, and what to do next. */
static void turn_words(const struct board *board, const struct board *before, int fresh,
                       enum layout layout, struct phrase *lines)
{
    const struct brief_ui *brief = board->ui->brief;
    if (!brief || layout == LAYOUT_SCROLLING || is_early(board, before)) {
        tell_in_full(board, before, fresh, layout, lines);
        return;
    }

    bool drawn = layout == LAYOUT_PINNED;
    if (fresh > 0)
        brief->tell_changes(board, MIN(fresh, SEATS), drawn, lines);
    if (!drawn && board->view.over)
        position_words(board, lines);
    else if (!drawn && board_my_turn(board))
        brief->prompt(board, lines);
}

static void prompt_words(const struct board *board, enum layout layout, struct phrase *lines)
{
    bool briefly = layout == LAYOUT_PLAIN && board->ui->brief && !is_early(board, board) &&
                   board_my_turn(board) && !board->question;
    (briefly ? board->ui->brief->prompt : board->ui->prompt)(board, lines);
}

static void tell_opening(const struct board *board, bool resumed, struct phrase *lines)
{
    const struct summary *game = &board->summary;
    const char *word = _(board->ui->word);
    struct phrase opponent = player_words(game, other_seat(board_near(board)));
    if (board_is_daily(board))
        phrase_styled(lines, STYLE_BOLD,
                      resumed ? _("Back to the daily fleet.")
                              : _("Today's fleet: sink it in as few shots as you can."));
    else if (game->seat == WATCHER)
        phrase_styled(lines, STYLE_BOLD, _("You watch %s against %s at %s."), game->names[0],
                      opponent.text, word);
    else if (resumed)
        phrase_styled(lines, STYLE_BOLD, _("Back to game %d: %s against %s."), game->id, word,
                      opponent.text);
    else
        phrase_styled(lines, STYLE_BOLD, _("Game %d: %s against %s."), game->id, word,
                      opponent.text);
    if (game->seat != WATCHER && !resumed && !board_is_daily(board))
        phrase_join(lines, " ", game->seat == 0 ? _("You start.") : _("%s starts."),
                    game->names[0]);
    if (!resumed)
        clock_tell_terms(board, lines);
}

void game_tell_start(struct show *show, const struct start *start)
{
    const struct board *board = &show->model->board;
    const struct summary *game = &board->summary;
    struct phrase lines = {0};
    screen_fold(show->screen); /* a clock may be running behind someone's `help` */
    show->rules_due = start->newcomer && screen_layout(show->screen) == LAYOUT_PINNED;
    if (start->newcomer && !show->rules_due)
        screen_say(show->screen, _(board->ui->rules));

    tell_opening(board, start->resumed, &lines);

    /* Where pictures scroll, the first would push these words out of sight. */
    if (screen_layout(show->screen) == LAYOUT_SCROLLING || show->rules_due)
        show->held = lines;
    else
        screen_say(show->screen, lines.text);
    if (game->seat != WATCHER && !game->level && !start->resumed)
        show_ring(show);
}

/* Only the last few rows stay under a pinned picture; a wide one repeats all but the rules. */
static void tell_with_rules(struct show *show, const char *opening)
{
    const char *rules = _(show->model->board.ui->rules);
    if (screen_grid_width(show->screen) < CANVAS_WIDE - 1) {
        screen_say_whole(show->screen, phrase_of("%s\n%s", rules, opening).text);
        return;
    }
    screen_say(show->screen, opening);
    screen_say_whole(show->screen, rules);
}

void game_tell_view(struct show *show, const struct board *before)
{
    const struct board *board = &show->model->board;
    int fresh = before->has_view ? board_moves(board) - board_moves(before) : SEATS;
    bool my_turn = board_my_turn(board), was_my_turn = board_my_turn(before);
    if (fresh == 0 && !board->view.over)
        return;
    if (fresh < 0) {
        screen_say(show->screen, _("The server has gone back to an earlier point of this game."));
        game_tell_board(show);
        return;
    }

    struct phrase lines = show->held;
    show->held = (struct phrase){0};
    /* The other fleet's arrival changes nothing for someone who is still placing. */
    if (!turn_is_same(board, before))
        screen_picture(show->screen);
    turn_words(board, before, fresh, screen_layout(show->screen), &lines);
    if (fresh > 0 && before->has_view)
        screen_animate(show->screen, MOVE_FRAMES);
    if (screen_layout(show->screen) != LAYOUT_PINNED && !turn_is_same(board, before))
        clock_tell_mine(board, &lines);
    if (fresh > 0 && board_moves(board) == SEATS && board->ui->legend && !board->view.over)
        screen_say_of_picture(show->screen, _(board->ui->legend));
    if (show->rules_due)
        tell_with_rules(show, lines.text);
    else
        screen_say(show->screen, lines.text);
    show->rules_due = false;

    if (before->has_view && !was_my_turn && (my_turn || board->view.over) &&
        board_is_played(board) && clock_now() - show->last_view > LONG_WAIT)
        show_ring(show);
    show->last_view = clock_now();
}

static void tell_verdict(const struct board *board, struct phrase *lines)
{
    const struct summary *game = &board->summary;
    bool won = game->seat != WATCHER && result_of(game) == RESULT_WIN;
    struct phrase figures = {0};
    phrase_styled(lines, won ? STYLE_ON_GREEN : STYLE_REVERSE, won ? _("%s!") : "%s.",
                  verdict_words(game).text);
    phrase_add(lines, " %s", ending_words(game).text);
    if (board->ui->figures)
        board->ui->figures(board, &figures);
    if (figures.length > 0)
        phrase_line(lines, _("In all: %s."), with_commas(figures.text).text);
}

static void tell_scores(const struct board *board, const struct end *end, struct phrase *lines)
{
    int near = board_near(board), far = other_seat(near);
    if (board->summary.seat != WATCHER && (int64_t)end->score[0] + end->score[1] > 1)
        phrase_line(lines, _("Score: you %d, %s %d."), end->score[near], board_name(board, far),
                    end->score[far]);
    if (end->new_rating)
        phrase_line(lines, _("Your %s rating is now %d (%+d)."), _(board->ui->word),
                    end->new_rating, end->new_rating - end->old_rating);
    progress_tell_end(board, end, lines);
}

static void tell_what_follows(const struct show *show, struct phrase *lines)
{
    const struct board *board = &show->model->board;
    if (board_is_daily(board) && show->model->daily.id == board->summary.id)
        daily_tell_score(show, lines);
    else if (board->summary.seat == WATCHER)
        phrase_line(lines, _("Type `leave` to see the lobby."));
    else if (!arena_engages(&show->model->arena))
        phrase_line(lines,
                    board_has_review(board)
                        ? _("Type `rematch` to play again, `review` to hear the coach, or `leave`.")
                        : _("Type `rematch` to play again, or `leave`."));
}

void game_tell_end(struct show *show, const struct end *end)
{
    const struct board *board = &show->model->board;
    struct phrase lines = {0};
    tell_verdict(board, &lines);
    tell_scores(board, end, &lines);
    tell_what_follows(show, &lines);
    screen_say(show->screen, lines.text);
    if (board_is_daily(board))
        screen_unfold(show->screen); /* the lines to paste must be seen whole */
    if (board->summary.seat != WATCHER)
        screen_animate(show->screen, ENDING_FRAMES);
}

void game_tell_board(struct show *show)
{
    const struct model *model = show->model;
    const struct board *board = &model->board;
    struct phrase lines = {0};
    screen_picture(show->screen);
    if (screen_layout(show->screen) == LAYOUT_PLAIN)
        board->ui->tell_position(board, &lines);
    if (board_is_coached(board))
        coach_tell_board(show, &lines);
    if (screen_layout(show->screen) != LAYOUT_PINNED && board->mode == BOARD_LIVE) {
        clock_tell_times(board, &lines);
        tournament_tell_status(model, &lines);
    }
    if (board->mode == BOARD_LIVE && !board->view.over)
        board->ui->prompt(board, &lines);
    (board_is_coached(board) ? screen_say_whole : screen_say)(show->screen, lines.text);
}

void game_tell_draft(struct show *show)
{
    const struct board *board = &show->model->board;
    struct phrase lines = {0};
    if (screen_layout(show->screen) == LAYOUT_PINNED && !board->question)
        return;
    if (!board->question)
        screen_picture(show->screen);
    if (!board->question && board->ui->draft && screen_layout(show->screen) == LAYOUT_PLAIN)
        board->ui->draft->tell(board, &lines);
    prompt_words(board, screen_layout(show->screen), &lines);
    screen_say(show->screen, lines.text);
}

void game_tell_replay(struct show *show, const struct board *before)
{
    const struct board *board = &show->model->board;
    const struct summary *game = &board->summary;
    struct phrase lines = {0};
    screen_picture(show->screen);
    if (before->mode != BOARD_REPLAY || before->summary.id != game->id)
        phrase_line(
            &lines,
            _("Game %d: %s, %s against %s. Step with `next` and `back`, or `next 10`; `leave` ends it."),
            game->id, _(board->ui->word), game->names[0], player_words(game, 1).text);
    if (screen_layout(show->screen) != LAYOUT_PINNED)
        phrase_line(&lines, _("Move %d of %d."), board_moves(board), game->moves);
    board->ui->tell_moves(board, 1, &lines);
    if (screen_layout(show->screen) == LAYOUT_PLAIN)
        position_words(board, &lines);
    if (board_moves(board) == game->moves)
        phrase_line(&lines, "%s. %s", verdict_words(game).text, ending_words(game).text);
    screen_say(show->screen, lines.text);
}

bool answer_words(const struct board *board, const char *question, struct phrase *lines)
{
    if (!words_are(question, "last turn move ultimo ultima turno jugada"))
        return board->ui->brief && board->ui->brief->answer(board, question, lines);
    board->ui->tell_moves(board, SEATS, lines);
    if (lines->length == 0)
        phrase_add(lines, _("Nobody has moved yet."));
    return true;
}
