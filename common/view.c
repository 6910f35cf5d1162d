#include "common/view.h"

struct view view_of(const struct position *position, int id, int viewer, bool ended,
                    uint8_t buffer[VIEW_SIZE])
{
    struct view view = {.id = id, .over = ended};
    for (int seat = 0; seat < SEATS; seat++) {
        view.moves[seat] = position->moves[seat];
        view.may_move[seat] = !ended && position_may_move(position, seat);
    }
    view.state = position_view(position, ended && viewer == WATCHER ? 0 : viewer, ended, buffer);
    return view;
}
