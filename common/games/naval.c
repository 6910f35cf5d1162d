#include "common/games/naval.h"

#include "common/game.h"

cellset ship_cells(struct ship ship, int size)
{
    if (!cell_on_grid(ship.head) ||
        (ship.vertical ? cell_row(ship.head) : cell_column(ship.head)) + size > GRID)
        return 0;

    cellset cells = 0;
    for (int i = 0; i < size; i++)
        cells |= cellset_of(ship.head + i * (ship.vertical ? GRID : 1));
    return cells;
}

cellset fleet_cells(const struct fleet *fleet, const struct naval_params *params)
{
    cellset cells = 0;
    for (int i = 0; i < fleet->count; i++)
        cells |= ship_cells(fleet->ships[i], params->sizes[i]);
    return cells;
}

int fleet_ship_at(const struct fleet *fleet, const struct naval_params *params, int cell)
{
    for (int i = 0; i < fleet->count; i++)
        if (cellset_has(ship_cells(fleet->ships[i], params->sizes[i]), cell))
            return i;
    return -1;
}

enum err fleet_add(struct fleet *fleet, const struct naval_params *params, struct ship ship)
{
    if (fleet->count == SHIPS)
        return ERR_FLEET_COMPLETE;

    cellset cells = ship_cells(ship, params->sizes[fleet->count]);
    if (!cells)
        return ERR_OFF_GRID;
    if (cells & fleet_cells(fleet, params))
        return ERR_OVERLAP;

    fleet->ships[fleet->count++] = ship;
    return ERR_NONE;
}

void fleet_complete(struct fleet *fleet, const struct naval_params *params, struct rng *rng)
{
    int kept = fleet->count;
    while (fleet->count < SHIPS) {
        int draw = rng_below(rng, 2 * CELLS);
        /* Drawing only the one ship again would favor fleets that leave it little room. */
        if (fleet_add(fleet, params, (struct ship){draw / 2, draw % 2}) == ERR_OVERLAP)
            fleet->count = kept;
    }
}

static enum err fleet_check(const struct fleet *fleet, const struct naval_params *params)
{
    struct fleet checked = {0};
    for (int i = 0; i < fleet->count; i++) {
        enum err err = fleet_add(&checked, params, fleet->ships[i]);
        if (err)
            return err;
    }
    return checked.count == SHIPS ? ERR_NONE : ERR_FLEET_INCOMPLETE;
}

cellset side_fired(const struct side *side)
{
    cellset fired = 0;
    for (int i = 0; i < side->shot_count; i++)
        fired |= cellset_of(side->shots[i].cell);
    return fired;
}

bool side_has_sunk(const struct side *side, int ship)
{
    for (int i = 0; i < side->shot_count; i++)
        if (side->shots[i].result == SHOT_SUNK + ship)
            return true;
    return false;
}

int salvo_due(const struct side *side, const struct naval_params *params)
{
    return MIN(params->salvo, CELLS - side->shot_count);
}

bool salvo_has(const struct salvo *salvo, int cell)
{
    for (int i = 0; i < salvo->count; i++)
        if (salvo->cells[i] == cell)
            return true;
    return false;
}

enum err salvo_add(struct salvo *salvo, const struct side *side, const struct naval_params *params,
                   int cell)
{
    if (!cell_on_grid(cell))
        return ERR_OFF_GRID;
    if (cellset_has(side_fired(side), cell))
        return ERR_ALREADY_FIRED;
    if (salvo_has(salvo, cell))
        return ERR_ALREADY_CHOSEN;
    if (salvo->count == salvo_due(side, params))
        return ERR_SALVO_FULL;

    salvo->cells[salvo->count++] = cell;
    return ERR_NONE;
}

/* Cells pass here unchecked, so that the rules can say what is wrong with them. */
static void wire_fleet(struct wire *wire, struct fleet *fleet)
{
    fleet->count = wire_u8(wire, fleet->count, SHIPS);
    for (struct ship *ship = fleet->ships; ship < fleet->ships + fleet->count; ship++) {
        ship->head = wire_u8(wire, ship->head, UINT8_MAX);
        ship->vertical = wire_bool(wire, ship->vertical);
    }
}

static void wire_naval_move(struct wire *wire, struct naval_move *move)
{
    move->firing = wire_bool(wire, move->firing);
    if (!move->firing) {
        wire_fleet(wire, &move->fleet);
        return;
    }
    move->salvo.count = wire_u8(wire, move->salvo.count, SALVO_MOST);
    for (int i = 0; i < move->salvo.count; i++)
        move->salvo.cells[i] = wire_u8(wire, move->salvo.cells[i], UINT8_MAX);
}

struct move naval_move_encode(struct naval_move move)
{
    struct move encoded = {0};
    struct wire wire = wire_writer(encoded.data, sizeof encoded.data);
    wire_naval_move(&wire, &move);
    encoded.size = (uint8_t)wire.at;
    return encoded;
}

bool naval_move_decode(struct naval_move *move, const struct move *encoded)
{
    struct wire wire = wire_reader(move_bytes(encoded));
    *move = (struct naval_move){0};
    wire_naval_move(&wire, move);
    return wire_finished(&wire);
}

static void wire_side(struct wire *wire, struct side *side)
{
    side->ready = wire_bool(wire, side->ready);
    wire_fleet(wire, &side->fleet);
    side->shot_count = wire_u8(wire, side->shot_count, CELLS);
    wire_raw(wire, side->shots, side->shot_count * sizeof side->shots[0]);
}

static bool side_is_lawful(const struct side *side, const struct naval_params *params)
{
    for (int i = 0; i < side->shot_count; i++)
        if (!cell_on_grid(side->shots[i].cell) || side->shots[i].result >= SHOT_SUNK + SHIPS)
            return false;
    return cellset_count(side_fired(side)) == side->shot_count &&
           (side->fleet.count == 0 || !fleet_check(&side->fleet, params));
}

bool naval_view_decode(struct naval_view *view, const struct naval_params *params,
                       struct bytes bytes)
{
    struct wire wire = wire_reader(bytes);
    *view = (struct naval_view){0};
    for (int seat = 0; seat < SEATS; seat++) {
        wire_side(&wire, &view->sides[seat]);
        wire_require(&wire, side_is_lawful(&view->sides[seat], params));
    }
    return !wire.failed;
}

static void start(union game_state *state, const void *params, UNUSED int revision,
                  UNUSED const struct secret *secret)
{
    state->naval.params = params;
}

static bool may_move(const union game_state *state, int seat)
{
    const struct side *sides = state->naval.sides;
    if (!sides[0].ready || !sides[1].ready)
        return !sides[seat].ready;
    return seat == (sides[0].shot_count > sides[1].shot_count);
}

static enum err place(struct naval_state *game, int seat, const struct fleet *fleet)
{
    enum err err = fleet_check(fleet, game->params);
    if (err)
        return err;

    game->sides[seat].fleet = *fleet;
    game->sides[seat].ready = true;
    return ERR_NONE;
}

static void land(struct naval_state *game, int seat, int cell)
{
    struct side *side = &game->sides[seat];
    const struct fleet *target = &game->sides[other_seat(seat)].fleet;
    int ship = fleet_ship_at(target, game->params, cell), result = SHOT_WATER;

    if (ship >= 0) {
        cellset unhurt =
            ship_cells(target->ships[ship], game->params->sizes[ship]) & ~side_fired(side);
        result = unhurt == cellset_of(cell) ? SHOT_SUNK + ship : SHOT_HIT;
    }
    side->shots[side->shot_count++] = (struct shot){(uint8_t)cell, (uint8_t)result};
}

static enum err fire(struct naval_state *game, int seat, const struct salvo *salvo)
{
    struct salvo checked = {0};
    for (int i = 0; i < salvo->count; i++) {
        enum err err = salvo_add(&checked, &game->sides[seat], game->params, salvo->cells[i]);
        if (err)
            return err;
    }
    if (checked.count < salvo_due(&game->sides[seat], game->params))
        return ERR_SALVO_INCOMPLETE;

    for (int i = 0; i < checked.count; i++)
        land(game, seat, checked.cells[i]);
    return ERR_NONE;
}

static enum err apply(union game_state *state, int seat, const struct move *encoded)
{
    struct naval_state *game = &state->naval;
    struct naval_move move;
    if (!naval_move_decode(&move, encoded))
        return ERR_BAD_MOVE;
    if (!game->sides[seat].ready)
        return move.firing ? ERR_STILL_PLACING : place(game, seat, &move.fleet);
    return move.firing ? fire(game, seat, &move.salvo) : ERR_FLEET_COMPLETE;
}

static struct outcome outcome(const union game_state *state)
{
    for (int seat = 0; seat < SEATS; seat++) {
        const struct side *side = &state->naval.sides[seat];
        int sunk = 0;
        for (int i = 0; i < side->shot_count; i++)
            sunk += side->shots[i].result >= SHOT_SUNK;
        if (sunk == SHIPS)
            return (struct outcome){ENDING_SUNK, seat};
    }
    return (struct outcome){ENDING_NONE, NOBODY};
}

static void write_view(const union game_state *state, int viewer, bool ended, struct wire *wire)
{
    for (int seat = 0; seat < SEATS; seat++) {
        struct side side = state->naval.sides[seat];
        if (seat != viewer && !ended)
            side.fleet.count = 0;
        wire_side(wire, &side);
    }
}

static struct move random_setup(const void *params, struct rng *rng)
{
    struct naval_move move = {0};
    fleet_complete(&move.fleet, params, rng);
    return naval_move_encode(move);
}

const struct game naval_game = {
    .name = "naval",
    .revision = 1,
    .params = &(const struct naval_params){.sizes = {1, 2, 3, 4, 5}, .salvo = 3},
    .clock = {180, 5},
    .start = start,
    .may_move = may_move,
    .apply = apply,
    .outcome = outcome,
    .view = write_view,
    .random_setup = random_setup,
};

static const struct naval_params classic_params = {.sizes = {2, 3, 3, 4, 5}, .salvo = 1};

const struct game classic_game = {
    .name = "classic",
    .revision = 1,
    .params = &classic_params,
    .clock = {120, 3},
    .start = start,
    .may_move = may_move,
    .apply = apply,
    .outcome = outcome,
    .view = write_view,
    .random_setup = random_setup,
};

/* Seat 0 has no ships, and seat 1 no shots. */
static void start_daily(union game_state *state, const void *params, UNUSED int revision,
                        const struct secret *secret)
{
    struct rng rng = {0};
    for (size_t i = 0; i < sizeof rng.state; i++)
        rng.state = rng.state << 8 | secret->bytes[i];
    state->naval = (struct naval_state){params, {{.ready = true}, {.ready = true}}};
    fleet_complete(&state->naval.sides[1].fleet, params, &rng);
}

static bool may_move_daily(UNUSED const union game_state *state, int seat)
{
    return seat == 0;
}

const struct game daily_game = {
    .name = "daily",
    .revision = 1,
    .params = &classic_params,
    .variant_of = &classic_game,
    .start = start_daily,
    .may_move = may_move_daily,
    .apply = apply,
    .outcome = outcome,
    .view = write_view,
};
