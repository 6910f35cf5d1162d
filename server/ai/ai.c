#include "server/ai/ai.h"

#include <limits.h>

#include "server/ai/mind.h"

#define ROW(name) &name##_mind,
static const struct mind *const minds[GAME_COUNT] = {EACH_GAME(ROW)};

const struct mind *mind_for(const struct game *game)
{
    return minds[game_index(game)];
}

struct move ai_move(const struct sight *sight, enum level level, struct rng *rng)
{
    static const struct memory none;
    return ai_move_with(sight, &none, level, rng);
}

bool ai_remembers(const struct game *game, enum level level)
{
    return level == LEVEL_HARD && !game->variant_of && mind_for(game)->revealed;
}

void ai_remember(struct memory *memory, const struct record *record, int seat)
{
    const struct mind *mind = mind_for(record->game);
    struct position end;
    if (!mind->revealed || !record->outcome.ending || memory->count == MEMORY_GAMES ||
        !record_replay(record, INT_MAX, &end))
        return;

    uint8_t buffer[VIEW_SIZE];
    struct sight ended = {record->game, seat, position_view(&end, seat, true, buffer)};
    if (mind->revealed(&ended, &memory->secrets[memory->count]))
        memory->count++;
}

struct move ai_move_with(const struct sight *sight, const struct memory *memory, enum level level,
                         struct rng *rng)
{
    return mind_for(sight->game)->move(sight, memory, level, rng);
}

bool ai_coaches(const struct game *game)
{
    return mind_for(game)->coach != NULL;
}

enum err ai_hint(const struct sight *sight, const struct move *draft, struct rng *rng,
                 struct advice *advice)
{
    return mind_for(sight->game)->coach->hint(sight, draft, rng, advice);
}

struct habit ai_notice(const struct game *game, const struct memory *memory)
{
    return memory->count ? mind_for(game)->coach->notice(game, memory) : (struct habit){0};
}
