#include "client/show/scene.h"

#include <string.h>

#include "client/games/clock.h"
#include "client/show/coach.h"
#include "client/show/door.h"
#include "client/show/ending.h"
#include "client/show/lists.h"
#include "client/show/lobby.h"
#include "client/show/standings.h"
#include "client/show/tournament.h"
#include "common/sys/system.h"

enum { NAME_ROOM = 16, STAGES_A_MODE = 16 };

static struct phrase lobby_label(const struct model *model)
{
    const struct person *waiter = lobby_waiter(model);
    if (!model->welcomed)
        return phrase_of(model->alone || model->link == LINK_IDLE ? _("Welcome aboard")
                                                                  : _("Connecting"));
    if (standings_are_shown(model))
        return standings_label(model);
    if (arena_is_entered(&model->arena))
        return tournament_status(model);
    if (model->alone)
        return phrase_of("%s" SEPARATOR "%s", clipped(model->welcome.name, NAME_ROOM).text,
                         _("Which game? · pick one, or type its number"));
    if (*model->awaited)
        return phrase_of(_("Waiting for someone to play %s · `cancel`"),
                         wish_words(model->awaited, model->awaited_clock).text);
    if (waiter)
        return phrase_of(_("%s is waiting: `play %s`"), clipped(waiter->name, NAME_ROOM).text,
                         wish_words(waiter->game, waiter->clock).text);
    if (*model->welcome.address)
        return phrase_of(_("Others type: naval connect %s"), model->welcome.address);
    return phrase_of(_("solo: the computer · play: a person"));
}

static struct phrase board_label(const struct model *model, bool art)
{
    const struct board *board = &model->board;
    struct phrase label = {0};
    if (board->mode == BOARD_REPLAY) {
        phrase_add(&label, _("Game %d · move %d of %d"), board->summary.id, board_moves(board),
                   board->summary.moves);
    } else if (board_is_coached(board)) {
        label = coach_label(model, art);
    } else if (board->mode == BOARD_ENDED) {
        bool won =
            board->summary.outcome.winner == board->summary.seat && board->summary.seat != WATCHER;
        phrase_styled(&label, won ? STYLE_ON_GREEN : STYLE_BOLD, "%s",
                      verdict_words(&board->summary).text);
        if (board->ui->figures)
            board->ui->figures(board, &label);
    } else {
        board->ui->status(board, &label);
    }
    return label;
}

/* Whoever plays by mouse needs a way out, unless `label` offers one already. */
static struct phrase table_offer(const struct board *board, const char *label)
{
    struct phrase offer = {0};
    if (board->summary.level) {
        phrase_add(&offer, "%s", level_word(board->summary.level));
        phrase_join(&offer, SEPARATOR, _("`leave`"));
        if (board->ui->coach)
            phrase_join(&offer, SEPARATOR, _("`hint`"));
    } else {
        phrase_add(&offer, "%s" SEPARATOR "%s", _(board->ui->word),
                   board_name(board, other_seat(board->summary.seat)));
        if (!strstr(label, _("resign")))
            phrase_join(&offer, SEPARATOR, "`%s`", _("resign"));
    }
    phrase_join(&offer, SEPARATOR, _("`help`"));
    return offer;
}

static struct phrase aside_label(const struct model *model, const struct canvas *canvas,
                                 const char *label)
{
    const struct board *board = &model->board;
    if (standings_are_shown(model))
        return standings_offer(model);
    if (arena_is_entered(&model->arena) && board->summary.seat != WATCHER)
        return board_is_played(board) ? canvas_beside(canvas, label, tournament_status(model).text)
                                      : tournament_offer(model);
    if (!model->welcomed)
        return phrase_of(_("`quit`"));
    if (board->mode == BOARD_NONE)
        return phrase_of(model->door && !model->alone ? _("`leave` · `help` · `quit`")
                                                      : _("`help` · `quit`"));
    if (board->mode == BOARD_RETRY)
        return phrase_of(_("`back` · `leave`"));
    if (board->mode == BOARD_REVIEW && model_can_retry(model))
        return phrase_of(_("`retry` · `back` · `next` · `leave`"));
    if (board->mode == BOARD_REPLAY || board->mode == BOARD_REVIEW)
        return phrase_of(_("`back` · `next` · `leave`"));
    if (board->summary.seat == WATCHER)
        return phrase_of(_("watching · `leave`"));
    if (board_is_daily(board))
        return phrase_of(board->mode == BOARD_ENDED && board_has_review(board)
                             ? _("`review` · `leave`")
                             : _("`leave` · `help`"));
    if (board->mode == BOARD_ENDED)
        return phrase_of(board_has_review(board) ? _("`rematch` · `review` · `leave`")
                                                 : _("`rematch` · `leave`"));
    return table_offer(board, label);
}

static struct phrase table_alert(const struct model *model)
{
    const struct board *board = &model->board;
    int64_t grace = model->grace_ends - clock_now();
    for (int seat = 0; seat < SEATS; seat++) {
        struct phrase short_name = clipped(board_name(board, seat), NAME_ROOM);
        const char *name = short_name.text;
        if (model->overdue[seat] && board_is_mine(board, seat))
            return phrase_of(_("your time is up"));
        if (model->overdue[seat] && board_is_played(board) && !board_my_turn(board))
            return phrase_of(_("out of time: `claim`"));
        if (model->away[seat] && grace > 0)
            return phrase_of(_("%s left · %s is away"), time_word(grace).text, name);
        if (model->away[seat])
            return phrase_of(_("%s is away"), name);
    }
    return (struct phrase){0};
}

/* What must be seen before all else, or nothing. */
static struct phrase alert_label(const struct model *model)
{
    if (model->confirming)
        return phrase_of(_("Sure? `yes` · `no`"));
    if (model_is_reconnecting(model))
        return phrase_of(_("reconnecting"));
    if (*model->challenges[1].name)
        return phrase_of(_("`accept %s` · `decline %s`"), model->challenges[0].name,
                         model->challenges[0].name);
    if (*model->challenges[0].name)
        return phrase_of(_("`accept` · `decline` %s"), model->challenges[0].name);
    if (*model->asked.name)
        return phrase_of(_("`cancel` · you asked %s"), model->asked.name);
    return model->board.mode == BOARD_LIVE ? table_alert(model) : (struct phrase){0};
}

/* An Enter that was meant for a move must not answer a question, or ask for another game. */
static void guard_cursor(const struct model *model, bool lobby, struct canvas *canvas)
{
    canvas->stage += STAGES_A_MODE * (2 * (int)model->board.mode + model->confirming);
    if (lobby)
        canvas->stage += model->welcomed + 2 * model->alone;
    if (model->confirming || !(lobby || board_takes_moves(&model->board))) {
        canvas->aims_at_once = canvas->keeps_aim = false;
        canvas->home = NO_SPOT;
        canvas->on_enter = NULL;
    }
    if (model->confirming)
        canvas->spot_count = 0;
}

static void draw_labels(const struct model *model, bool lobby, struct canvas *canvas)
{
    struct phrase label = lobby ? lobby_label(model) : board_label(model, canvas_is_art(canvas));
    struct phrase alert = alert_label(model), aside = {0};
    if (alert.length > 0)
        phrase_styled(&aside, STYLE_ON_YELLOW, "%s", alert.text);
    else
        aside = aside_label(model, canvas, label.text);
    bool needed = arena_is_entered(&model->arena) || (!lobby && !board_is_played(&model->board));
    canvas_rule(canvas, label.text, aside.text, alert.length || needed);
}

void scene_draw(const struct model *model, struct canvas *canvas)
{
    const struct board *board = &model->board;
    bool lobby = board->mode == BOARD_NONE || !board->has_view;
    if (standings_are_shown(model))
        standings_draw(model, canvas);
    else if (lobby)
        (model->alone ? door_draw : lobby_draw)(model, canvas);
    else
        board->ui->draw(board, canvas);
    if (!canvas->setting.pinned)
        return;

    ending_draw(board, canvas);
    if (board->mode == BOARD_REPLAY || board->mode == BOARD_REVIEW) {
        canvas->on_left = "back";
        canvas->on_right = "next";
    }
    guard_cursor(model, lobby, canvas);
    draw_labels(model, lobby, canvas);
    canvas_draw_cursor(canvas);
}
