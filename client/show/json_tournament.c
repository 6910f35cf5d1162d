#include "client/show/json_tournament.h"

static const char *const entrant_states[ENTRANT_OUT + 1] = {"free", "playing", "paused", NULL};

json_t *clock_json(struct clock clock)
{
    if (!clock.seconds)
        return json_null();
    return json_pack("{si si}", "seconds", clock.seconds, "increment", clock.increment);
}

/* As it was told, so that a view is the same for all who get it. */
json_t *time_left_json(const struct board *board)
{
    const struct times *times = &board->view.times;
    if (!board->summary.clock.seconds || !times->known)
        return json_null();
    return json_pack("[ii]", times->left[0], times->left[1]);
}

json_t *tournament_json(const struct tournament_news *news)
{
    static const char *const states[] = {"running", "finishing", "over"};
    return json_pack("{si ss so ss si ss?}", "id", news->id, "game", news->game, "clock",
                     clock_json(news->clock), "state", states[news->state], "seconds_left",
                     news->left / 1000 + (news->left % 1000 > 0), "you", entrant_states[news->you]);
}

json_t *standings_json(const struct standings *standings)
{
    json_t *fields = tournament_json(&standings->tournament), *rows = json_array();
    for (const struct ranking *row = standings->rows; row < standings->rows + standings->count;
         row++)
        json_array_append_new(rows, json_pack("{si ss si si si si ss?}", "rank", row->rank, "name",
                                              row->name, "points", row->points, "wins", row->wins,
                                              "draws", row->draws, "losses", row->losses, "state",
                                              entrant_states[row->state]));
    json_object_update_new(fields, json_pack("{si si so}", "total", standings->tournament.players,
                                             "first", standings->first, "rows", rows));
    return fields;
}

bool tournament_is_news(const struct arena *arena, const struct arena *before)
{
    const struct tournament_news *news = &arena->news, *was = &before->news;
    return !before->known || news->id != was->id || news->state != was->state ||
           news->you != was->you;
}
