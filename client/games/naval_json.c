/* The battle for scripts. */
#include "client/games/naval.h"

static json_t *letter_json(int ship)
{
    return json_sprintf("%c", ship_letter(ship));
}

static json_t *fleet_json(const struct board *board, const struct fleet *fleet, int owner)
{
    json_t *ships = json_array();
    for (int i = 0; i < fleet->count; i++) {
        int size = naval_params(board)->sizes[i];
        json_t *cells = cells_json(ship_cells(fleet->ships[i], size));
        json_array_append_new(
            ships, json_pack("{so si so sb}", "ship", letter_json(i), "size", size, "cells", cells,
                             "sunk", side_has_sunk(naval_side(board, other_seat(owner)), i)));
    }
    return ships;
}

/* Each view repeats every shot, and making them anew would be half of a script's CPU time. */
static json_t *shot_json(struct shot shot)
{
    static const char *const results[] = {"water", "hit", "sunk"};
    static json_t *made[CELLS][SHOT_SUNK + SHIPS];
    json_t **kept = &made[shot.cell][shot.result];
    if (!*kept)
        *kept = json_pack("{ss ss so*}", "cell", cell_name(shot.cell).text, "result",
                          results[MIN(shot.result, SHOT_SUNK)], "ship",
                          shot.result >= SHOT_SUNK ? letter_json(shot.result - SHOT_SUNK) : NULL);
    return *kept;
}

static json_t *shots_json(const struct side *side)
{
    json_t *shots = json_array();
    for (int i = 0; i < side->shot_count; i++)
        json_array_append(shots, shot_json(side->shots[i]));
    return shots;
}

void naval_view_json(const struct board *board, json_t *event)
{
    int near = board_near(board), far = other_seat(near);
    bool over = board->view.over, seated = board->summary.seat != WATCHER;
    bool ended =
        over && (board->mode != BOARD_REPLAY || board_moves(board) == board->summary.moves);
    json_t *fleet =
        over || seated ? fleet_json(board, &naval_side(board, near)->fleet, near) : NULL;
    json_t *opposing = over ? fleet_json(board, &naval_side(board, far)->fleet, far) : NULL;
    const char *phase = ended ? "over" : naval_firing(board) ? "firing" : "placing";
    json_object_update_new(event, json_pack("{ss so? so so so?}", "phase", phase, "fleet", fleet,
                                            "shots", shots_json(naval_side(board, near)),
                                            "incoming", shots_json(naval_side(board, far)),
                                            "opponent_fleet", opposing));
}

void naval_draft_json(const struct board *board, json_t *event)
{
    const struct naval_move *draft = &board->naval.draft;
    if (!draft->firing) {
        json_object_set_new(event, "fleet", fleet_json(board, &draft->fleet, board_near(board)));
        return;
    }
    json_t *pending = json_array();
    for (int i = 0; i < draft->salvo.count; i++)
        json_array_append_new(pending, cell_json(draft->salvo.cells[i]));
    json_object_set_new(event, "pending", pending);
}
