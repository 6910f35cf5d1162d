#include "client/show/json_lists.h"

#include "client/show/json_tournament.h"
#include "client/show/progress.h"

const char *result_name(const struct summary *summary)
{
    static const char *const names[] = {"win", "loss", "draw"};
    return summary->outcome.ending ? names[result_of(summary)] : NULL;
}

json_t *summary_json(const struct summary *summary)
{
    return json_pack(
        "{si ss so? ss ss? s[ss] si sI ss? ss? so so?}", "id", summary->id, "game", summary->game,
        "seat", summary->seat == WATCHER ? NULL : json_integer(summary->seat), "opponent",
        summary->names[summary->seat != 1], "level", level_name(summary->level), "players",
        summary->names[0], summary->names[1], "moves", summary->moves, "started",
        (json_int_t)summary->started, "result", result_name(summary), "reason",
        ending_name(summary->outcome.ending), "clock", clock_json(summary->clock), "tournament",
        summary->tournament ? json_integer(summary->tournament) : NULL);
}

static json_t *person_json(const struct person *person)
{
    static const char *const states[ACTIVITY_OTHER + 1] = {"idle", "waiting", "playing", "watching",
                                                           "other"};
    json_t *ratings = json_object();
    for (int i = 0; i < person->rating_count; i++)
        if (person->ratings[i])
            json_object_set_new(ratings, games[i]->name, json_integer(person->ratings[i]));
    return json_pack("{ss ss ss? so so}", "name", person->name, "state", states[person->activity],
                     "game", *person->game ? person->game : NULL, "ratings", ratings, "clock",
                     clock_json(person->clock));
}

json_t *roster_json(const struct roster *roster)
{
    json_t *players = json_array();
    for (int i = 0; i < roster->count; i++)
        json_array_append_new(players, person_json(&roster->people[i]));
    return json_pack("{ss si so}", "name", roster->name, "total", roster->total, "players",
                     players);
}

static json_t *standing_json(const struct standing *standing)
{
    return json_pack("{ss ss ss? sb si si si so? so?}", "name", standing->name, "game",
                     standing->game, "level", level_name(standing->level), "practice",
                     standing->practice, "wins", standing->wins, "losses", standing->losses,
                     "draws", standing->draws, "rating",
                     standing->rating ? json_integer(standing->rating) : NULL, "deviation",
                     standing->rating ? json_integer(standing->deviation) : NULL);
}

static json_t *row_json(enum message_type type, const struct page *page, int row)
{
    if (message_kinds[type].rows == ROWS_OF_PEOPLE)
        return person_json(&page->people[row]);
    if (message_kinds[type].rows == ROWS_OF_LOBBIES)
        return json_pack("{ss si}", "name", page->lobbies[row].name, "players",
                         page->lobbies[row].people);
    if (message_kinds[type].rows == ROWS_OF_GAMES)
        return summary_json(&page->games[row]);
    const struct standing *standing = &page->standings[row];
    json_t *fields = standing_json(standing);
    if (type == MSG_STATS)
        json_object_set_new(fields, "bests", bests_json(standing->game, &standing->bests));
    return fields;
}

json_t *page_json(enum message_type type, const struct page *page)
{
    static const char *const fields[] = {
        [ROWS_OF_PEOPLE] = "players",
        [ROWS_OF_LOBBIES] = "lobbies",
        [ROWS_OF_GAMES] = "games",
        [ROWS_OF_STANDINGS] = "standings",
    };
    json_t *rows = json_array();
    for (int row = 0; row < page->count; row++)
        json_array_append_new(rows, row_json(type, page, row));
    return json_pack("{si si so so*}", "first", page->first, "total", page->total,
                     fields[message_kinds[type].rows], rows, "trend",
                     type == MSG_STATS ? trend_json(&page->trend) : NULL);
}
