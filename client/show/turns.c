#include "client/show/turns.h"

enum { FIRST_MOVES = 3 }; /* by which both players have been shown how to move */

void position_words(const struct board *board, struct phrase *lines)
{
    (board->ui->tell_briefly ? board->ui->tell_briefly : board->ui->tell_position)(board, lines);
}

bool turn_is_same(const struct board *board, const struct board *before)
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

void turn_words(const struct board *board, const struct board *before, int fresh,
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

void prompt_words(const struct board *board, enum layout layout, struct phrase *lines)
{
    bool briefly = layout == LAYOUT_PLAIN && board->ui->brief && !is_early(board, board) &&
                   board_my_turn(board) && !board->question;
    (briefly ? board->ui->brief->prompt : board->ui->prompt)(board, lines);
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
