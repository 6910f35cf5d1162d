#include "client/games/board.h"

#include <string.h>

#define ROW(name) &name##_ui,
const struct game_ui *const game_uis[GAME_COUNT] = {EACH_GAME(ROW)};

const struct game_ui *game_ui_find(const char *name)
{
    for (int i = 0; i < GAME_COUNT; i++)
        if (word_among(name, game_uis[i]->names))
            return game_uis[i];
    return NULL;
}

const struct game_ui *game_ui_of(const char *name)
{
    return strcmp(name, daily_ui.game->name) == 0 ? &daily_ui : game_ui_find(name);
}

int game_effort(const struct game_ui *ui, int moves)
{
    return ui->shots ? ui->shots(ui->game, moves) : moves;
}

const char *game_word(const char *name)
{
    const struct game_ui *ui = game_ui_of(name);
    return ui ? _(ui->word) : name;
}

struct word board_verb(const struct board *board, int verb)
{
    return word_first(_(board->ui->verbs[verb].usage));
}

bool board_open(struct board *board, enum board_mode mode, const struct summary *summary)
{
    const struct game_ui *ui = game_ui_of(summary->game);
    if (!ui)
        return false;
    memset(board, 0, sizeof *board);
    board->mode = mode;
    board->ui = ui;
    board->summary = *summary;
    return true;
}

bool board_update(struct board *board, const struct view *view)
{
    struct board next = *board;
    next.view = *view;
    next.view.state = (struct bytes){0};
    next.has_view = true;
    if (board_moves(&next) != board_moves(board) || view->over) {
        next.has_advice = false;
        next.question = 0;
    }
    if (view->id != board->summary.id || !board->ui->load(&next, view->state))
        return false;
    *board = next;
    return true;
}

static bool open_position(struct board *board, enum board_mode mode, const struct summary *summary,
                          const struct moment *moment)
{
    struct view view = {.id = summary->id, .state = {moment->view, moment->view_size}};
    return summary->seat != WATCHER && board_open(board, mode, summary) &&
           board_update(board, &view) && board->ui->coach;
}

bool board_open_moment(struct board *board, const struct summary *summary,
                       const struct moment *moment)
{
    return open_position(board, BOARD_REVIEW, summary, moment) &&
           board->ui->coach->take_advice(board, &moment->better, &moment->played);
}

bool board_open_retry(struct board *board, const struct summary *summary,
                      const struct moment *moment)
{
    if (!open_position(board, BOARD_RETRY, summary, moment))
        return false;
    board->view.moves[summary->seat] = moment->number;
    board->view.may_move[summary->seat] = true;
    return true;
}

int board_near(const struct board *board)
{
    return board->summary.seat == WATCHER ? 0 : board->summary.seat;
}

int board_moves(const struct board *board)
{
    return board->view.moves[0] + board->view.moves[1];
}

bool board_is_mine(const struct board *board, int seat)
{
    return board->summary.seat == seat;
}

bool board_is_played(const struct board *board)
{
    return board->mode == BOARD_LIVE && board->summary.seat != WATCHER;
}

bool board_takes_moves(const struct board *board)
{
    return board_is_played(board) || board->mode == BOARD_RETRY;
}

bool board_is_coached(const struct board *board)
{
    return board->mode == BOARD_REVIEW || board->mode == BOARD_RETRY;
}

bool board_my_turn(const struct board *board)
{
    return board_takes_moves(board) && board->view.may_move[board->summary.seat];
}

bool board_is_daily(const struct board *board)
{
    return board->mode != BOARD_NONE && board->ui == &daily_ui;
}

bool board_has_review(const struct board *board)
{
    int seat = board->summary.seat;
    return board->ui->coach && seat != WATCHER &&
           game_effort(board->ui, board->view.moves[seat]) > 0;
}

bool board_awaits_computer(const struct board *board)
{
    return board_is_played(board) && board->summary.level && !board_my_turn(board);
}

const char *summary_name(const struct summary *summary, int seat)
{
    static char computer[NAME_SIZE] = {MARK_NOUN};
    if (!summary->level || seat != 1)
        return summary->names[seat];
    /* TRANSLATORS: stands wherever a player's name may. */
    text_copy(computer + 1, sizeof computer - 1, _("the computer"));
    return computer;
}
