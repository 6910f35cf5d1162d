#include "client/show/scene.h"

#include <string.h>

#include "client/games/clock.h"
#include "client/show/ending.h"
#include "client/show/lists.h"
#include "client/show/standings.h"
#include "client/show/tournament.h"
#include "common/sys/system.h"

enum { NAMES_LISTED = 3, NAME_ROOM = 16, STAGES_A_MODE = 16 };

struct phrase names_words(const char *const *names, int count, int total)
{
    struct phrase list = {0};
    int listed = MIN(count, total <= NAMES_LISTED + 1 ? total : NAMES_LISTED),
        more = total - listed;
    for (int i = 0; i < listed - (more == 0); i++)
        phrase_join(&list, ", ", "%s", names[i]);

    struct phrase last = more > 0 ? phrase_of(listed ? ngettext("%d more", "%d more", more)
                                                     : ngettext("%d other", "%d others", more),
                                              more)
                                  : phrase_of("%s", listed > 0 ? names[listed - 1] : "");
    return list.length ? phrase_of(_("%s and %s"), list.text, last.text) : last;
}

static bool is_me(const struct model *model, const struct person *person)
{
    return strcmp(person->name, model->welcome.name) == 0;
}

struct phrase company_words(const struct model *model)
{
    const struct roster *lobby = &model->lobby;
    if (model->alone)
        return phrase_of(_("%s, against the computer"), model->welcome.name);
    if (lobby->total <= 1)
        return phrase_of(_("%s in %s, alone so far"), model->welcome.name, lobby->name);

    const char *names[PAGE_ROWS];
    int count = 0;
    for (const struct person *person = lobby->people; person < lobby->people + lobby->count;
         person++)
        if (!is_me(model, person))
            names[count++] = person->name;
    return phrase_of(_("%s in %s, with %s"), model->welcome.name, lobby->name,
                     names_words(names, count, lobby->total - 1).text);
}

static int put_button(struct canvas *canvas, int row, int column, const char *label,
                      const char *command)
{
    int end = canvas_put(canvas, row, column, STYLE_TYPED, label);
    canvas_spot(canvas, canvas->spot_count, (struct box){row, column - 1, 1, end - column + 2},
                command);
    return end;
}

static void draw_solo_offer(struct canvas *canvas, int row, int index)
{
    const struct game_ui *ui = game_uis[index];
    bool wide = canvas_is_wide(canvas);
    put_button(canvas, row, 2, phrase_of("%d  %s", index + 1, _(ui->word)).text,
               phrase_of("solo %s", ui->game->name).text);
    canvas_put(canvas, row + !wide, wide ? 15 : 5, STYLE_PLAIN, _(ui->tagline));
    for (int level = LEVEL_EASY, column = 52; wide && canvas->setting.pinned && level < LEVEL_COUNT;
         level++)
        column = 2 + put_button(canvas, row, column, level_word(level),
                                phrase_of("solo %s %s", ui->game->name, level_name(level)).text);
}

static void draw_offer(struct canvas *canvas, int row, const struct game_ui *ui)
{
    bool wide = canvas_is_wide(canvas);
    canvas_put(canvas, row, 2, STYLE_BOLD, _(ui->word));
    canvas_put(canvas, row + !wide, wide ? 11 : 4, STYLE_PLAIN, _(ui->tagline));
    canvas_put(canvas, row, wide ? 47 : 11, STYLE_PLAIN,
               phrase_of(_("`solo %s`"), _(ui->word)).text);
    canvas_put(canvas, row, wide ? 62 : 25, STYLE_PLAIN,
               phrase_of(_("`play %s`"), _(ui->word)).text);
}

static void draw_lobby(const struct model *model, struct canvas *canvas)
{
    bool wide = canvas_is_wide(canvas);
    int column = canvas_put(canvas, 0, 2, STYLE_BOLD, "N A V A L");
    column = canvas_put(canvas, 0, column + 3, STYLE_BLUE, "~ ~ ~");
    canvas_put(canvas, !wide, wide ? column + 3 : 2, STYLE_PLAIN, company_words(model).text);
    for (int i = 0; i < GAME_COUNT; i++) {
        int row = wide ? 2 + i : 3 + 2 * i;
        if (model->alone)
            draw_solo_offer(canvas, row, i);
        else
            draw_offer(canvas, row, game_uis[i]);
    }
}

static struct phrase lobby_label(const struct model *model)
{
    const struct roster *lobby = &model->lobby;
    if (standings_are_shown(model))
        return standings_label(model);
    if (arena_is_entered(&model->arena))
        return tournament_status(model);
    if (model->alone)
        return phrase_of(_("Which game? Pick one, or type its number"));
    if (*model->awaited)
        return phrase_of(_("Waiting for someone to play %s · `cancel`"),
                         wish_words(model->awaited, model->awaited_clock).text);
    for (const struct person *person = lobby->people; person < lobby->people + lobby->count;
         person++)
        if (person->activity == WAITING && !is_me(model, person))
            return phrase_of(_("%s is waiting: `play %s`"), clipped(person->name, NAME_ROOM).text,
                             wish_words(person->game, person->clock).text);
    if (*model->welcome.address)
        return phrase_of(_("Others type: naval connect %s"), model->welcome.address);
    return phrase_of(_("solo: the computer · play: a person"));
}

static struct phrase board_label(const struct model *model)
{
    const struct board *board = &model->board;
    struct phrase label = {0};
    if (board->mode == BOARD_REPLAY) {
        phrase_add(&label, _("Game %d · move %d of %d"), board->summary.id, board_moves(board),
                   board->summary.moves);
    } else if (board->mode == BOARD_REVIEW) {
        phrase_add(&label, _("Mistake %d of %d · the better move is in < >"), model->moment + 1,
                   model->report.review.count);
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

static struct phrase aside_label(const struct model *model)
{
    const struct board *board = &model->board;
    if (standings_are_shown(model))
        return standings_offer(model);
    if (arena_is_entered(&model->arena) && board->summary.seat != WATCHER)
        return board_is_played(board) ? tournament_status(model) : tournament_offer(model);
    if (board->mode == BOARD_NONE)
        return phrase_of(_("`help` · `quit`"));
    if (board->mode == BOARD_REPLAY || board->mode == BOARD_REVIEW)
        return phrase_of(_("`back` · `next` · `leave`"));
    if (board->summary.seat == WATCHER)
        return phrase_of(_("watching · `leave`"));
    if (board_is_daily(board))
        return phrase_of(board->mode == BOARD_ENDED ? _("`review` · `leave`")
                                                    : _("`leave` · `help`"));
    if (board->mode == BOARD_ENDED)
        return phrase_of(board->ui->coach ? _("`rematch` · `review` · `leave`")
                                          : _("`rematch` · `leave`"));
    if (board->summary.level)
        return phrase_of(board->ui->coach ? _("%s · `hint` · `help`") : _("%s · `help`"),
                         level_word(board->summary.level));
    return phrase_of("%s" SEPARATOR "%s", _(board->ui->word),
                     board_name(board, other_seat(board->summary.seat)));
}

static bool scene_counts_down(const struct model *model)
{
    return model->board.mode == BOARD_LIVE && (model->away[0] || model->away[1]) &&
           model->grace_ends > clock_now();
}

static struct phrase table_alert(const struct model *model)
{
    const struct board *board = &model->board;
    int seconds = (int)((model->grace_ends - clock_now()) / SECOND);
    for (int seat = 0; seat < SEATS; seat++) {
        struct phrase short_name = clipped(board_name(board, seat), NAME_ROOM);
        const char *name = short_name.text;
        if (model->overdue[seat] && board_is_mine(board, seat))
            return phrase_of(_("your time is up"));
        if (model->overdue[seat] && board_is_played(board) && !board_my_turn(board))
            return phrase_of(_("out of time: `claim`"));
        if (model->away[seat] && scene_counts_down(model))
            return phrase_of(_("%d:%02d left · %s is away"), seconds / 60, seconds % 60, name);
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

void scene_draw(const struct model *model, struct canvas *canvas)
{
    const struct board *board = &model->board;
    bool lobby = board->mode == BOARD_NONE || !board->has_view;
    if (standings_are_shown(model))
        standings_draw(model, canvas);
    else if (lobby)
        draw_lobby(model, canvas);
    else
        board->ui->draw(board, canvas);
    if (!canvas->setting.pinned)
        return;

    ending_draw(board, canvas);
    if (board->mode == BOARD_REPLAY || board->mode == BOARD_REVIEW) {
        canvas->on_left = "back";
        canvas->on_right = "next";
    }
    /* An Enter that was meant for a move must not answer a question, or ask for another game. */
    canvas->stage += STAGES_A_MODE * (2 * (int)board->mode + model->confirming);
    if (model->confirming || !board_takes_moves(board)) {
        canvas->aims_at_once = canvas->keeps_aim = false;
        canvas->home = NO_SPOT;
        canvas->on_enter = NULL;
    }
    if (model->confirming)
        canvas->spot_count = 0;
    if (scene_counts_down(model))
        canvas->lasts = SECOND / 2;

    struct phrase alert = alert_label(model), aside = aside_label(model);
    if (alert.length > 0) {
        aside = (struct phrase){0};
        phrase_styled(&aside, STYLE_ON_YELLOW, "%s", alert.text);
    }
    bool needed = arena_is_entered(&model->arena) || (!lobby && !board_is_played(board));
    canvas_rule(canvas, (lobby ? lobby_label(model) : board_label(model)).text, aside.text,
                alert.length || needed);
    canvas_draw_cursor(canvas);
}
