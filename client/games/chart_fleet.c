/* A fleet's state at a glance. Damage shows only on a fleet that the view shows. */
#include <string.h>

#include "client/games/chart.h"

enum { EIGHTHS = 8 };

struct vessel {
    enum ship_class class;
    int size;
    bool placed, sunk, seen;
    int sinking;    /* the frame, or 0 */
    unsigned burns; /* a bit for each cell that is hit */
};

static struct vessel vessel_of(const struct board *board, int seat, int ship, int frame)
{
    const struct side *shooter = naval_side(board, other_seat(seat));
    bool placing = seat == board_near(board) && naval_placing(board);
    const struct fleet *fleet = naval_fleet(board, seat);
    struct vessel vessel = {
        .class = ship_class(board, ship),
        .size = naval_params(board)->sizes[ship],
        .placed = !placing || ship < fleet->count,
        .sunk = side_has_sunk(shooter, ship),
        .seen = ship < fleet->count,
    };
    cellset cells = vessel.seen ? ship_cells(fleet->ships[ship], vessel.size) : 0;
    cellset fired = side_fired(shooter);
    for (int part = 0; cells; part++)
        vessel.burns |= (unsigned)cellset_has(fired, cellset_take(&cells)) << part;
    for (int i = naval_last_salvo(board, other_seat(seat)); i < shooter->shot_count; i++)
        if (shooter->shots[i].result == SHOT_SUNK + ship)
            vessel.sinking = frame;
    return vessel;
}

void fleet_draw_strip(const struct board *board, int seat, struct canvas *canvas, int row,
                      int column, bool lettered)
{
    for (int ship = 0; ship < SHIPS; ship++, column += 1 + lettered) {
        struct vessel vessel = vessel_of(board, seat, ship, 0);
        enum style style = vessel.sunk ? STYLE_DIM : STYLE_PLAIN;
        if (lettered)
            column = canvas_put(canvas, row, column, style, (char[]){ship_letter(ship), '\0'});
        for (int part = 0; part < vessel.size; part++) {
            bool burns = !vessel.sunk && vessel.burns >> part & 1;
            column = canvas_put(canvas, row, column, burns ? STYLE_HIT : style,
                                vessel.sunk     ? "-"
                                : burns         ? "●"
                                : vessel.placed ? "■"
                                                : "□");
        }
    }
}

/* Something `height` eighths of a row tall, that stands on the foot of `row`. */
static void put_pillar(struct canvas *canvas, int row, int column, int height, tint color)
{
    static const char *const blocks[EIGHTHS] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    for (; height > 0; height -= EIGHTHS, row--)
        if (height >= EIGHTHS)
            art_put(canvas, row, column, "", 0, color);
        else
            art_put(canvas, row, column, blocks[height - 1], color, 0);
}

/* From 0 to 8: how high a ship stands over its deck, `part` of `parts` from the stern. */
static int skyline(enum ship_class class, int part, int parts)
{
    static const char *const outlines[SHIP_CLASSES] = {
        [GUNBOAT] = "1441",
        [DESTROYER] = "13265121",
        [CRUISER] = "121427531210",
        [BATTLESHIP] = "1213163855313121",
        [CARRIER] = "11111111148641111111",
        [SUBMARINE] = "000004530000",
    };
    int length = (int)strlen(outlines[class]), highest = 0;
    int from = part * length / parts, to = MAX(from + 1, (part + 1) * length / parts);
    for (int i = from; i < to; i++)
        highest = MAX(highest, outlines[class][i] - '0');
    return highest;
}

/* Where a cell is one column, an outline would blur, and these stand on the deck instead. */
static void draw_small_fittings(const struct vessel *vessel, struct canvas *canvas, int row,
                                int column, tint color)
{
    static const char *const fittings[SHIP_CLASSES][SHIPS] = {
        [GUNBOAT] = {"▖"},
        [DESTROYER] = {"▟", "▂"},
        [CRUISER] = {"▖", "▙", "▂"},
        [BATTLESHIP] = {"▖", "▖", "▙", "▂"},
        [CARRIER] = {"", "", "", "▙", ""},
        [SUBMARINE] = {"", "", ""},
    };
    for (int part = 0; part < vessel->size; part++) {
        bool burns = vessel->burns >> part & 1;
        art_put(canvas, row, column + part, burns ? "▲" : fittings[vessel->class][part],
                burns ? TINT_ORANGE : color, 0);
    }
}

static void draw_vessel(const struct vessel *vessel, struct canvas *canvas, struct box box)
{
    int foot = box.row + box.height - 1, parts = box.width - 2, above = box.height - 1;
    tint hull = vessel->seen ? 252 : TINT_BLACK, upper = vessel->seen ? TINT_WHITE : TINT_BLACK;
    if (vessel->sunk && !vessel->sinking) {
        for (int i = 0; i < box.width; i++)
            put_pillar(canvas, foot, box.column + i, i * 5 / box.width + (i == box.width - 2), 52);
        return;
    }

    bool low = vessel->class == SUBMARINE;
    if (parts == vessel->size && !low && !vessel->sinking) {
        draw_small_fittings(vessel, canvas, foot - 1, box.column + 1, upper);
        above = 0;
    }
    int deck = low ? EIGHTHS / 2 - 1 : EIGHTHS;
    for (int part = 0; part < parts; part++) {
        bool burns = vessel->sinking || vessel->burns >> (part * vessel->size / parts) & 1;
        int top = burns ? 4 + part * 7 % 4 : skyline(vessel->class, part, parts);
        /* The stern goes down first. */
        int depth = vessel->sinking * (above + 1) * (2 * parts - part) / (2 * parts);
        put_pillar(canvas, foot, box.column + 1 + part, deck + top * above - depth,
                   burns ? (part % 2 ? TINT_YELLOW : TINT_ORANGE)
                   : low ? hull
                         : upper);
        if (deck - depth >= EIGHTHS)
            art_put(canvas, foot, box.column + 1 + part, "", 0, burns ? 160 : hull);
    }
    if (!vessel->sinking) {
        art_put(canvas, foot, box.column, low ? "▂" : "▜", hull, 0);
        art_put(canvas, foot, box.column + box.width - 1, low ? "▂" : "▛", hull, 0);
    }
}

void fleet_draw_profile(const struct board *board, int seat, int frame, struct canvas *canvas,
                        struct box box)
{
    int cells = 0;
    for (int ship = 0; ship < SHIPS; ship++)
        cells += naval_params(board)->sizes[ship];
    int scale = (box.width - GRID) / (2 * GRID);
    int spare = box.width - cells * scale - 2 * SHIPS;
    for (int ship = 0, used = 0; ship < SHIPS; ship++) {
        struct vessel vessel = vessel_of(board, seat, ship, frame);
        struct box berth = {box.row, box.column + used + spare * ship / (SHIPS - 1), box.height,
                            vessel.size * scale + 2};
        draw_vessel(&vessel, canvas, berth);
        used += berth.width;
    }
}
