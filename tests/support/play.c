#include "tests/support/play.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/ai/ai.h"
#include "tests/support/test.h"

static int take_cell(const char **text)
{
    char *end;
    int column = **text - 'A', row = (int)strtol(*text + 1, &end, 10) - 1;
    *text = end;
    return cell_at(row, column);
}

int cell_of(const char *name)
{
    return take_cell(&name);
}

struct move fleet_of(const char *ships)
{
    struct naval_move move = {0};
    for (; *ships; ships += strspn(ships, " ")) {
        int head = take_cell(&ships);
        move.fleet.ships[move.fleet.count++] = (struct ship){head, *ships++ == 'v'};
    }
    return naval_move_encode(move);
}

struct move salvo_of(const char *cells)
{
    struct naval_move move = {.firing = true};
    for (; *cells; cells += strspn(cells, " "))
        move.salvo.cells[move.salvo.count++] = take_cell(&cells);
    return naval_move_encode(move);
}

struct move card_move(const char *line)
{
    if (strcmp(line, "pass") == 0)
        return ucno_move_encode((struct ucno_move){UCNO_PASS, 0});
    return ucno_move_encode(
        (struct ucno_move){*line == 'p' ? UCNO_PLAY : UCNO_SWAP, line[5] - '1'});
}

int card_of(const char *words)
{
    static const char initials[] = "gbyr";
    return card_make((enum color)(strchr(initials, words[2]) - initials), words[0] - '0');
}

struct secret secret_of(uint64_t seed)
{
    struct secret secret;
    struct rng rng = {seed};
    for (size_t i = 0; i < sizeof secret.bytes; i++)
        secret.bytes[i] = (uint8_t)rng_next(&rng);
    return secret;
}

struct position started(const struct game *game, uint64_t seed)
{
    struct position position;
    struct secret secret = secret_of(seed);
    position_start(&position, game, &secret);
    return position;
}

enum err apply_move(struct position *position, int seat, struct move move)
{
    return position_apply(position, seat, &move);
}

struct position both_placed(const struct game *game, const char *ships)
{
    struct position position = started(game, 0);
    for (int seat = 0; seat < SEATS; seat++)
        assert_applies(&position, seat, fleet_of(ships));
    return position;
}

struct move level_move(const struct position *position, int seat, enum level level, struct rng *rng)
{
    uint8_t buffer[VIEW_SIZE];
    struct sight sight = {position->game, seat, position_view(position, seat, false, buffer)};
    return ai_move(&sight, level, rng);
}

struct move any_move(const struct position *position, struct rng *rng)
{
    const struct game *game = position->game;
    struct move move =
        ucno_move_encode((struct ucno_move){1 + rng_below(rng, 3), rng_below(rng, SLOTS)});
    if (game == &naval_game || game == &classic_game || game == &daily_game) {
        const struct naval_params *params = game->params;
        struct naval_move naval = {.firing = rng_below(rng, 8) > 0};
        if (!naval.firing)
            fleet_complete(&naval.fleet, params, rng);
        for (int count = 1 + rng_below(rng, params->salvo); naval.salvo.count < count;)
            naval.salvo.cells[naval.salvo.count++] = rng_below(rng, CELLS + 1);
        move = naval_move_encode(naval);
    } else if (game != &ucno_game) {
        move = level_move(position, !position_may_move(position, 0), LEVEL_EASY, rng);
    }
    if (rng_below(rng, 8) == 0)
        move.data[rng_below(rng, move.size)] = (uint8_t)rng_next(rng);
    if (rng_below(rng, 32) == 0)
        move.size = (uint8_t)rng_below(rng, MOVE_SIZE + 1);
    return move;
}

void play_at_random(struct record *record, const struct game *game, uint64_t seed)
{
    struct rng rng = {seed};
    struct secret secret = secret_of(seed);
    struct position position = started(game, seed);
    record_start(record, game, &secret);
    while (!(record->outcome = position_outcome(&position)).ending) {
        struct step step = {position_may_move(&position, 0) ? 0 : 1, any_move(&position, &rng)};
        if (!position_apply(&position, step.seat, &step.move))
            record_add(record, step);
    }
}

struct bytes read_sample(const char *path, uint8_t buffer[RECORD_SIZE])
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(buffer, 1, RECORD_SIZE, file);
    fclose(file);
    return (struct bytes){buffer, size};
}
