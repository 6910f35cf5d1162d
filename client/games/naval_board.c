/* What all the battle's files ask of its board. */
#include <stdio.h>

#include "client/games/naval.h"

struct cell_name cell_name(int cell)
{
    struct cell_name name;
    snprintf(name.text, sizeof name.text, "%c%u", 'A' + cell_column(cell),
             (unsigned)cell_row(cell) % GRID + 1);
    return name;
}

json_t *cell_json(int cell)
{
    return json_string(cell_name(cell).text);
}

struct phrase cells_words(cellset cells, const char *separator)
{
    struct phrase names = {0};
    while (cells)
        phrase_join(&names, separator, "%s", cell_name(cellset_take(&cells)).text);
    return names;
}

json_t *cells_json(cellset cells)
{
    json_t *names = json_array();
    while (cells)
        json_array_append_new(names, cell_json(cellset_take(&cells)));
    return names;
}

enum ship_class ship_class(const struct board *board, int ship)
{
    const int *sizes = naval_params(board)->sizes;
    return ship + 1 < SHIPS && sizes[ship + 1] == sizes[ship] ? SUBMARINE : sizes[ship] - 1;
}

const char *ship_name(const struct board *board, int ship)
{
    /* TRANSLATORS: by size. One word each, all of one gender, for they share their articles. */
    static const char *const names[SHIP_CLASSES] = {N_("gunboat"), N_("destroyer"),
                                                    N_("cruiser"), N_("battleship"),
                                                    N_("carrier"), N_("submarine")};
    return _(names[ship_class(board, ship)]);
}

bool naval_firing(const struct board *board)
{
    return naval_side(board, 0)->ready && naval_side(board, 1)->ready;
}

bool naval_placing(const struct board *board)
{
    return board_my_turn(board) && !naval_side(board, board->summary.seat)->ready;
}

const struct fleet *naval_fleet(const struct board *board, int seat)
{
    return naval_placing(board) && board_is_mine(board, seat) ? &board->naval.draft.fleet
                                                              : &naval_side(board, seat)->fleet;
}

struct phrase naval_fleet_title(const struct board *board, int seat)
{
    if (board_is_mine(board, seat))
        return phrase_of(_("Your fleet"));
    return board_is_daily(board) ? phrase_of(_("Today's fleet"))
                                 : phrase_of(_("%s's fleet"), board_name(board, seat));
}

int naval_wreck_at(const struct board *board, int seat, struct shot shot)
{
    for (int ship = 0; ship < SHIPS; ship++)
        if (shot.result == SHOT_SUNK + ship ||
            cellset_has(board->naval.wrecks[seat].ships[ship], shot.cell))
            return ship;
    return -1;
}

cellset naval_open_cells(const struct board *board)
{
    return ALL_CELLS & ~side_fired(naval_side(board, board_near(board)));
}

int naval_last_salvo(const struct board *board, int seat)
{
    int count = naval_side(board, seat)->shot_count, salvo = naval_params(board)->salvo;
    return count ? (count - 1) / salvo * salvo : 0;
}

const struct shot *naval_shot_at(const struct side *side, int cell)
{
    for (int i = 0; i < side->shot_count; i++)
        if (side->shots[i].cell == cell)
            return &side->shots[i];
    return NULL;
}

int naval_shots_left(const struct board *board)
{
    return salvo_due(naval_side(board, board_near(board)), naval_params(board)) -
           board->naval.draft.salvo.count;
}

struct phrase naval_move_words(const struct board *board, const struct naval_move *move)
{
    const struct naval_move *drafted = &board->naval.draft;
    bool live = board->mode == BOARD_LIVE;
    struct phrase words = {0};
    for (int i = 0; i < move->salvo.count; i++)
        if (!live || !salvo_has(&drafted->salvo, move->salvo.cells[i]))
            phrase_join(&words, " ", "%s", cell_name(move->salvo.cells[i]).text);
    if (drafted->fleet.count < move->fleet.count) {
        struct ship next = move->fleet.ships[drafted->fleet.count];
        phrase_add(&words, "%s %c", cell_name(next.head).text, next.vertical ? 'v' : 'h');
    }
    return words;
}
