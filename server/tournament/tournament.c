#include "server/tournament/tournament.h"

#include <stdlib.h>

#include "server/people/lobby.h"
#include "server/people/pairing.h"
#include "server/play/playtime.h"

struct tournament *tournament_new(struct people *people, const struct tournament_row *row)
{
    struct tournament *tournament = xalloc(sizeof *tournament);
    tournament->people = people;
    tournament->row = *row;
    return tournament;
}

void tournament_free(struct tournament *tournament)
{
    if (!tournament)
        return;
    field_release(&tournament->field);
    while (tournament->by_id.count > 0) {
        struct entrant *entrant = map_at(&tournament->by_id, 0);
        map_remove(&tournament->by_id, id_key(&entrant->id));
        free(entrant);
    }
    free(tournament);
}

int64_t tournament_now(const struct tournament *tournament)
{
    return playtime_now(tournament->people->matches->playtime);
}

int64_t tournament_deadline(const struct tournament *tournament)
{
    int64_t finishing = (int64_t)FINISHING_MINUTES * 60 * SECOND;
    return tournament->row.ends + (tournament->state == TOURNAMENT_RUNNING ? 0 : finishing);
}

struct lobby *tournament_lobby(const struct tournament *tournament)
{
    return map_find(&tournament->people->lobbies, text_key(tournament->row.lobby));
}

struct entrant *tournament_entrant(const struct tournament *tournament, int player)
{
    return map_find(&tournament->by_id, id_key(&player));
}

bool can_enter(const struct tournament_row *row, const struct player *player)
{
    return has_feature(player->conn->abilities.features, FEATURE_TOURNAMENTS) &&
           player_can_play(player, (struct wish){row->game, row->clock});
}

struct entry entry_of(const struct player *player)
{
    struct entry entry = {player->id, .pause = player->is_script ? PAUSE_CHOSEN : PAUSE_NONE};
    TEXT_COPY(entry.name, player->name.shown);
    return entry;
}

struct entrant *tournament_add(struct tournament *tournament, const struct entry *entry)
{
    struct entrant *entrant = xalloc(sizeof *entrant);
    *entrant =
        (struct entrant){entry->player, .pause = entry->pause, .barred_until = entry->barred_until};
    TEXT_COPY(entrant->row.name, entry->name);
    map_add(&tournament->by_id, id_key(&entrant->id), entrant);
    field_add(&tournament->field, entrant);
    return entrant;
}

bool tournament_find_pair(const struct tournament *tournament, const int ids[SEATS],
                          struct entrant *players[SEATS])
{
    for (int seat = 0; seat < SEATS; seat++)
        players[seat] = tournament_entrant(tournament, ids[seat]);
    return players[0] && players[1];
}

static void set_playing(struct tournament *tournament, struct entrant *const players[SEATS],
                        bool playing)
{
    tournament->games += playing ? 1 : -1;
    for (int seat = 0; seat < SEATS; seat++)
        players[seat]->busy = players[seat]->playing = playing;
}

void tournament_begin_game(struct tournament *tournament, struct entrant *const players[SEATS])
{
    field_begin_game(players);
    set_playing(tournament, players, true);
}

void tournament_end_game(struct tournament *tournament, struct entrant *const players[SEATS],
                         struct outcome outcome, const int points[SEATS])
{
    field_count_result(&tournament->field, players, outcome, points);
    set_playing(tournament, players, false);
}

void entrant_observe(struct entrant *entrant, const struct player *player, int64_t now)
{
    if (!entrant->present)
        entrant->free_since = MAX(entrant->free_since, now);
    entrant->busy = entrant->playing || (player && player_activity(player) == PLAYING);
    entrant->present = player || entrant->busy;
    if (entrant->busy)
        entrant->free_since = now + (int64_t)REST_SECONDS * SECOND;
}

static bool read_entry(void *tournament, const struct entry *entry)
{
    return !tournament_entrant(tournament, entry->player) && tournament_add(tournament, entry);
}

static bool read_result(void *tournament, const struct result *result)
{
    struct entrant *players[SEATS];
    if (!tournament_find_pair(tournament, result->players, players))
        return false;
    tournament_begin_game(tournament, players);
    if (result->outcome.ending)
        tournament_end_game(tournament, players, result->outcome, result->points);
    return true;
}

enum err tournament_load(struct people *people, int id, struct tournament **tournament)
{
    struct tournament *loaded = tournament_new(people, &(struct tournament_row){0});
    enum err err =
        store_load_tournament(people->store, id, &loaded->row,
                              (struct tournament_reader){read_entry, read_result, loaded});
    loaded->state = loaded->row.over ? TOURNAMENT_OVER : TOURNAMENT_RUNNING;
    if (err)
        tournament_free(loaded);
    *tournament = err ? NULL : loaded;
    return err;
}
