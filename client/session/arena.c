#include "client/session/arena.h"

#include "common/sys/system.h"

bool arena_apply(struct arena *arena, const struct message *message)
{
    if (message->type == MSG_WELCOME) {
        arena->known = false;
    } else if (message->type == MSG_TOURNAMENT) {
        arena->known = true;
        arena->news = message->tournament;
        arena->news_told = clock_now();
        return arena->news.id > 0;
    } else if (message->type == MSG_STANDINGS) {
        arena->standings = message->standings;
        arena->standings_told = clock_now();
        return arena->standings.tournament.id > 0;
    }
    return true;
}

bool arena_is_entered(const struct arena *arena)
{
    return arena->known && arena->news.state != TOURNAMENT_OVER && arena->news.you != ENTRANT_OUT;
}

bool arena_engages(const struct arena *arena)
{
    return arena_is_entered(arena) && arena->news.state == TOURNAMENT_RUNNING && !arena->news.pause;
}

bool arena_has_standings(const struct arena *arena)
{
    const struct tournament_news *news = &arena->news, *told = &arena->standings.tournament;
    return told->id && (!arena->known || (told->id == news->id && told->state >= news->state));
}

static int64_t left_of(const struct arena *arena, int milliseconds)
{
    return MAX(0, arena->news_told + (int64_t)milliseconds * MILLISECOND - clock_now());
}

int64_t arena_time_left(const struct arena *arena)
{
    return arena->known ? left_of(arena, arena->news.left) : 0;
}

int64_t arena_wait(const struct arena *arena)
{
    return arena->known ? left_of(arena, arena->news.wait) : 0;
}
