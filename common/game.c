#include "common/game.h"

#include <assert.h>
#include <string.h>

static const struct {
    const char *name;
    bool imposed;
} endings[] = {
    [ENDING_SUNK] = {"sunk"},
    [ENDING_EMPTIED] = {"emptied"},
    [ENDING_PASSES] = {"passes"},
    [ENDING_MOVE_LIMIT] = {"move_limit"},
    [ENDING_RESIGNED] = {"resigned", .imposed = true},
    [ENDING_TIMEOUT] = {"timeout", .imposed = true},
    [ENDING_ABANDONED] = {"abandoned", .imposed = true},
    [ENDING_OTHER] = {"other"},
};

const struct game *game_find(const char *name)
{
    for (int i = 0; i < GAME_COUNT; i++)
        if (strcmp(games[i]->name, name) == 0)
            return games[i];
    return NULL;
}

const struct game *game_find_any(const char *name)
{
    return strcmp(name, daily_game.name) == 0 ? &daily_game : game_find(name);
}

int game_index(const struct game *game)
{
    if (game->variant_of)
        game = game->variant_of;
    int i = 0;
    while (i < GAME_COUNT - 1 && games[i] != game)
        i++;
    assert(games[i] == game);
    return i;
}

void position_start(struct position *position, const struct game *game, const struct secret *secret)
{
    position_start_at(position, game, game->revision, secret);
}

void position_start_at(struct position *position, const struct game *game, int revision,
                       const struct secret *secret)
{
    memset(position, 0, sizeof *position);
    position->game = game;
    game->start(&position->state, game->params, revision, secret);
}

bool position_may_move(const struct position *position, int seat)
{
    return !position_outcome(position).ending && position->game->may_move(&position->state, seat);
}

enum err position_apply(struct position *position, int seat, const struct move *move)
{
    if (!position_may_move(position, seat))
        return ERR_NOT_YOUR_TURN;

    enum err err = position->game->apply(&position->state, seat, move);
    if (!err)
        position->moves[seat]++;
    return err;
}

struct outcome position_outcome(const struct position *position)
{
    return position->game->outcome(&position->state);
}

struct bytes position_view(const struct position *position, int viewer, bool ended,
                           uint8_t buffer[VIEW_SIZE])
{
    struct wire wire = wire_writer(buffer, VIEW_SIZE);
    position->game->view(&position->state, viewer, ended, &wire);
    assert(!wire.failed);
    return wire_written(&wire);
}

const char *level_name(enum level level)
{
    static const char *const names[LEVEL_OTHER + 1] = {NULL, "easy", "normal", "hard", "other"};
    return names[level];
}

const char *ending_name(enum ending ending)
{
    return endings[ending].name;
}

bool ending_is_imposed(enum ending ending)
{
    return endings[ending].imposed;
}

void wire_move(struct wire *wire, struct move *move)
{
    move->size = wire_u8(wire, move->size, MOVE_SIZE);
    wire_raw(wire, move->data, move->size);
}

void wire_outcome(struct wire *wire, struct outcome *outcome)
{
    outcome->ending = wire_open(wire, outcome->ending, ENDING_OTHER);
    outcome->winner = wire_u8(wire, outcome->winner, NOBODY);
}
