/* Tells a person what happens. The screen decides whether a picture is pinned, printed or left out.
 */
#include <string.h>

#include "client/show/bans.h"
#include "client/show/coach.h"
#include "client/show/daily.h"
#include "client/show/door.h"
#include "client/show/ending.h"
#include "client/show/lists.h"
#include "client/show/lobby.h"
#include "client/show/news.h"
#include "client/show/progress.h"
#include "client/show/tournament.h"
#include "client/show/turns.h"
#include "client/term/screen.h"
#include "common/sys/system.h"

enum { LONG_WAIT = 10 * SECOND };

static void ring(const struct show *show)
{
    if (show->bell)
        screen_ring(show->screen);
}

static bool is_laid_out(const struct show *show, enum layout layout)
{
    return screen_layout(show->screen) == layout;
}

static bool same_game(const struct model *before, const struct board *board)
{
    return before->board.mode == BOARD_LIVE && before->board.summary.id == board->summary.id &&
           before->board.summary.started == board->summary.started;
}

static void tell_welcome(struct show *show, const struct welcome *welcome)
{
    struct phrase lines = {0};
    if (*welcome->address)
        phrase_line(
            &lines,
            _("Others join with `naval connect` or, if that finds nothing, with `naval connect %s`. They should see the key %s"),
            welcome->address, show->model->server_key.text);
    if (!welcome->saving)
        phrase_line(
            &lines,
            _("This `naval solo` is not saving its games: another is running on this account, or its state folder cannot be locked."));
    screen_say(show->screen, lines.text);
}

static void tell_return(struct show *show, const struct model *before)
{
    struct phrase lines = {0};
    news_of_lapsed_challenges(before, &lines);
    screen_say(show->screen, lines.text);
}

static bool could_start_tournament(const struct model *model)
{
    return model->welcome.is_operator && !arena_is_entered(&model->arena) &&
           has_feature(model->welcome.features, FEATURE_TOURNAMENTS);
}

static void tell_lobby(struct show *show)
{
    const struct model *model = show->model;
    struct phrase lines = {0};
    if (model->arena.on_screen)
        return;
    if (arena_engages(&model->arena)) {
        screen_say(
            show->screen,
            phrase_of(
                _("Type `standings` to see how the tournament stands. `help` lists the commands."))
                .text);
        return;
    }
    screen_picture(show->screen);
    if (is_laid_out(show, LAYOUT_PLAIN)) {
        phrase_line(&lines, _("You are %s."), company_words(model).text);
        if (model->alone)
            door_tell(model, &lines);
        for (int i = 0; !model->alone && i < GAME_COUNT; i++)
            if (model_offers(model, game_uis[i]))
                phrase_line(&lines, "%s: %s.", _(game_uis[i]->word), _(game_uis[i]->tagline));
    }
    struct phrase numbers = {0};
    for (int i = 0; i < GAME_COUNT; i++)
        phrase_join(&numbers, i == GAME_COUNT - 1 ? _(" or ") : ", ", "`%d`", i + 1);
    if (model->alone && is_laid_out(show, LAYOUT_PINNED))
        return; /* the front door says it all */
    if (model->alone)
        phrase_line(
            &lines,
            _("Which game? Type %s, and add `easy` or `hard` if you like. `help` lists the commands."),
            numbers.text);
    else
        phrase_line(
            &lines,
            _("Type `play GAME` to meet a person, or `solo GAME` to play the computer. `help` lists the commands."));
    if (is_laid_out(show, LAYOUT_PINNED) && could_start_tournament(model))
        phrase_line(&lines, _("`tournament naval MINUTES` starts a tournament for everyone here."));
    news_of_waiting(model, NULL, &lines);
    screen_say(show->screen, lines.text);
}

static void tell_start(struct show *show, const struct start *start)
{
    const struct board *board = &show->model->board;
    const struct summary *game = &board->summary;
    const char *word = _(board->ui->word);
    struct phrase opponent = player_words(game, other_seat(board_near(board))), lines = {0};
    screen_fold(show->screen); /* a clock may be running behind someone's `help` */
    show->rules_due = start->newcomer && is_laid_out(show, LAYOUT_PINNED);
    if (start->newcomer && !show->rules_due)
        screen_say(show->screen, _(board->ui->rules));

    if (board_is_daily(board))
        phrase_styled(&lines, STYLE_BOLD,
                      start->resumed ? _("Back to the daily fleet.")
                                     : _("Today's fleet: sink it in as few shots as you can."));
    else if (game->seat == WATCHER)
        phrase_styled(&lines, STYLE_BOLD, _("You watch %s against %s at %s."), game->names[0],
                      opponent.text, word);
    else if (start->resumed)
        phrase_styled(&lines, STYLE_BOLD, _("Back to game %d: %s against %s."), game->id, word,
                      opponent.text);
    else
        phrase_styled(&lines, STYLE_BOLD, _("Game %d: %s against %s."), game->id, word,
                      opponent.text);
    if (game->seat != WATCHER && !start->resumed && !board_is_daily(board))
        phrase_join(&lines, " ", game->seat == 0 ? _("You start.") : _("%s starts."),
                    game->names[0]);
    if (!start->resumed)
        clock_tell_terms(board, &lines);

    /* Where pictures scroll, the first would push these words out of sight. */
    if (is_laid_out(show, LAYOUT_SCROLLING) || show->rules_due)
        show->held = lines;
    else
        screen_say(show->screen, lines.text);
    if (game->seat != WATCHER && !game->level && !start->resumed)
        ring(show);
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

static void tell_view(struct show *show, const struct board *before)
{
    const struct board *board = &show->model->board;
    int fresh = before->has_view ? board_moves(board) - board_moves(before) : SEATS;
    bool my_turn = board_my_turn(board), was_my_turn = board_my_turn(before);
    if (fresh == 0 && !board->view.over)
        return;
    if (fresh < 0) {
        screen_say(show->screen, _("The server has gone back to an earlier point of this game."));
        show->presenter->board(show);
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
    if (!is_laid_out(show, LAYOUT_PINNED) && !turn_is_same(board, before))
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
        ring(show);
    show->last_view = clock_now();
}

static void tell_end(struct show *show, const struct end *end)
{
    const struct board *board = &show->model->board;
    const struct summary *game = &board->summary;
    int near = board_near(board), far = other_seat(near);
    bool seated = game->seat != WATCHER, won = seated && result_of(game) == RESULT_WIN;
    struct phrase lines = {0}, figures = {0};

    phrase_styled(&lines, won ? STYLE_ON_GREEN : STYLE_REVERSE, won ? _("%s!") : "%s.",
                  verdict_words(game).text);
    phrase_add(&lines, " %s", ending_words(game).text);
    if (board->ui->figures)
        board->ui->figures(board, &figures);
    if (figures.length > 0)
        phrase_line(&lines, _("In all: %s."), with_commas(figures.text).text);

    if (seated && (int64_t)end->score[0] + end->score[1] > 1)
        phrase_line(&lines, _("Score: you %d, %s %d."), end->score[near], board_name(board, far),
                    end->score[far]);
    if (end->new_rating)
        phrase_line(&lines, _("Your %s rating is now %d (%+d)."), _(board->ui->word),
                    end->new_rating, end->new_rating - end->old_rating);
    progress_tell_end(board, end, &lines);
    if (board_is_daily(board) && show->model->daily.id == game->id)
        daily_tell_score(show, &lines);
    else if (!seated || !arena_engages(&show->model->arena))
        phrase_line(&lines,
                    !seated ? _("Type `leave` to see the lobby.")
                    : board_has_review(board)
                        ? _("Type `rematch` to play again, `review` to hear the coach, or `leave`.")
                        : _("Type `rematch` to play again, or `leave`."));
    screen_say(show->screen, lines.text);
    if (board_is_daily(board))
        screen_unfold(show->screen); /* the lines to paste must be seen whole */
    if (seated)
        screen_animate(show->screen, ENDING_FRAMES);
}

/* That of the game on the board waits for its end. */
static void tell_daily(struct show *show, const struct daily *daily)
{
    struct phrase lines = {0};
    if (model_live_game(show->model) == daily->id)
        return;
    daily_tell_score(show, &lines);
    screen_say(show->screen, lines.text);
    screen_unfold(show->screen);
}

static void tell_board(struct show *show)
{
    const struct model *model = show->model;
    const struct board *board = &model->board;
    struct phrase lines = {0};
    screen_picture(show->screen);
    if (is_laid_out(show, LAYOUT_PLAIN))
        board->ui->tell_position(board, &lines);
    if (board_is_coached(board))
        coach_tell_board(show, &lines);
    if (!is_laid_out(show, LAYOUT_PINNED) && board->mode == BOARD_LIVE) {
        clock_tell_times(board, &lines);
        tournament_tell_status(model, &lines);
    }
    if (board->mode == BOARD_LIVE && !board->view.over)
        board->ui->prompt(board, &lines);
    (board_is_coached(board) ? screen_say_whole : screen_say)(show->screen, lines.text);
}

static void tell_draft(struct show *show)
{
    const struct board *board = &show->model->board;
    struct phrase lines = {0};
    if (is_laid_out(show, LAYOUT_PINNED) && !board->question)
        return;
    if (!board->question)
        screen_picture(show->screen);
    if (!board->question && board->ui->draft && is_laid_out(show, LAYOUT_PLAIN))
        board->ui->draft->tell(board, &lines);
    prompt_words(board, screen_layout(show->screen), &lines);
    screen_say(show->screen, lines.text);
}

static void tell_replay(struct show *show, const struct board *before)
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
    if (!is_laid_out(show, LAYOUT_PINNED))
        phrase_line(&lines, _("Move %d of %d."), board_moves(board), game->moves);
    board->ui->tell_moves(board, 1, &lines);
    if (is_laid_out(show, LAYOUT_PLAIN))
        position_words(board, &lines);
    if (board_moves(board) == game->moves)
        phrase_line(&lines, "%s. %s", verdict_words(game).text, ending_words(game).text);
    screen_say(show->screen, lines.text);
}

static void tell_news(struct show *show, const struct message *message, const struct model *before)
{
    struct phrase lines = {0};
    bool urgent = false;
    if (message->type == MSG_LOBBY)
        news_of_lobby(show->model, before, &lines);
    else if (message->type == MSG_CHAT)
        news_of_chat(&message->chat, &lines);
    else if (message->type == MSG_MISSED)
        news_of_missed_end(&message->missed, &lines);
    else if (message->type == MSG_TOURNAMENT)
        urgent = tournament_tell_news(show->model, &before->arena, &lines);
    else if (message->type == MSG_NOTICE)
        urgent = news_of_notice(show->model, &message->notice, &lines);
    if (urgent)
        ring(show);
    screen_say(show->screen, lines.text);
}

static void tell_message(struct show *show, const struct message *message,
                         const struct model *before)
{
    screen_refresh(show->screen);
    switch (message->type) {
    case MSG_WELCOME:
        if (before->welcomed)
            tell_return(show, before);
        else
            tell_welcome(show, &message->welcome);
        break;
    case MSG_START:
        if (!same_game(before, &show->model->board))
            tell_start(show, &message->start);
        break;
    case MSG_VIEW:
        tell_view(show, &before->board);
        break;
    case MSG_END:
        tell_end(show, &message->end);
        break;
    case MSG_BANS:
        bans_tell(show, &message->bans);
        break;
    case MSG_DAILY:
        tell_daily(show, &message->daily);
        break;
    case MSG_STANDINGS:
        tournament_tell_standings(show, &message->standings);
        break;
    case MSG_HINT:
        coach_tell_hint(show);
        break;
    case MSG_REPLAY:
        tell_replay(show, &before->board);
        break;
    case MSG_REVIEW:
        coach_tell_review(show);
        break;
    case MSG_RETRY:
        coach_tell_verdict(show);
        break;
    default:
        if (!message_kinds[message->type].rows) {
            tell_news(show, message, before);
            break;
        }
        lists_tell(show, message->type, &message->page);
        screen_unfold(show->screen);
    }
}

static void tell_answer(struct show *show, const struct request *request, const char *code,
                        const char *why)
{
    struct phrase lines = {0};
    screen_refresh(show->screen);
    if (code)
        phrase_styled(&lines, STYLE_RED, "%s", why);
    else if (request)
        news_of_success(show->model, request, &lines);
    screen_say(show->screen, lines.text);
    if (!code && request && (request->type == REQ_LEAVE || request->type == REQ_JOIN) &&
        show->model->board.mode == BOARD_NONE)
        tell_lobby(show);
}

static void tell_text(struct show *show, const char *command, const char *text)
{
    screen_say(show->screen, text);
    if (command)
        screen_unfold(show->screen);
}

static void tell_link(struct show *show, bool up)
{
    if (up)
        screen_say(show->screen, _("Connected again."));
    else if (show->model->lost_by == ERR_SHUTDOWN)
        screen_say(show->screen,
                   _("The server has been stopped. Waiting for it; games are kept meanwhile."));
    else
        screen_say(show->screen,
                   _("The connection is lost. Trying again; games are kept meanwhile."));
}

/* It goes to standard error, once the terminal is restored. */
static void tell_farewell(UNUSED struct show *show, UNUSED enum err err, UNUSED const char *why)
{
}

const struct presenter prose_presenter = {
    tell_message, tell_answer, tell_draft, tell_board,
    tell_lobby,   tell_text,   tell_link,  tell_farewell,
};
