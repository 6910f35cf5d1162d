#include "client/session/landed.h"

bool request_has_landed(const struct request *request, int game_before, const struct model *model)
{
    const struct board *board = &model->board;
    bool mine = board->mode != BOARD_NONE && board->summary.seat != WATCHER;
    switch (request->type) {
    case REQ_MOVE:
        /* The seat's own count, since the other fleet raises the total too. */
        return mine && board->summary.id == request->id &&
               board->view.moves[board->summary.seat] > request->number;
    case REQ_RESIGN:
        return mine && board->summary.outcome.ending == ENDING_RESIGNED &&
               result_of(&board->summary) == RESULT_LOSS;
    case REQ_CLAIM:
        return mine && board->summary.outcome.ending == ENDING_TIMEOUT &&
               result_of(&board->summary) == RESULT_WIN;
    case REQ_LEAVE:
        return !model_live_game(model);
    /* A lost link ends every challenge, so these may have nothing left to do. */
    case REQ_DECLINE:
        return true;
    case REQ_CANCEL:
        return !*model->awaited;
    case REQ_PLAY:
    case REQ_SOLO:
    case REQ_DAILY:
    case REQ_CHALLENGE:
    case REQ_ACCEPT:
    case REQ_REMATCH:
        return board_is_played(board) && model_live_game(model) != game_before;
    default:
        return false;
    }
}
