#include "server/tournament/director.h"

#include "server/base/log.h"
#include "server/people/lobby.h"
#include "server/people/pairing.h"
#include "server/play/playtime.h"
#include "server/tournament/news.h"
#include "server/tournament/pairs.h"

enum {
    TICK = SECOND / 4,
    PAIRS_A_TICK = 100, /* so that the start of a large one holds nobody up */
    /* Ranking costs more in a larger field, so it is done less often there. */
    RANKING_WAIT_EACH = 2 * MILLISECOND,
    RANKING_WAIT_MOST = 3 * SECOND / 2,
    NEWS_MINUTES = 10, /* after the end, for those who come back late */
};

struct tournament *director_latest(const struct player *player)
{
    return map_find(&player->people->tournaments, text_key(player->lobby->name.folded));
}

struct tournament *director_current(const struct player *player)
{
    struct tournament *tournament = director_latest(player);
    return tournament && tournament->state != TOURNAMENT_OVER ? tournament : NULL;
}

struct tournament *director_find(const struct people *people, int id)
{
    for (int i = 0; i < people->tournaments.count; i++) {
        struct tournament *tournament = map_at(&people->tournaments, i);
        if (tournament->row.id == id)
            return tournament;
    }
    return NULL;
}

struct entrant *director_admit(struct tournament *tournament, const struct player *player)
{
    if (!can_enter(&tournament->row, player))
        return NULL;
    struct entrant *entrant = tournament_entrant(tournament, player->id);
    if (!entrant && tournament->state == TOURNAMENT_RUNNING) {
        struct entry entry = entry_of(player);
        if (!store_save_entry(player->people->store, tournament->row.id, &entry))
            entrant = tournament_add(tournament, &entry);
    }
    if (entrant)
        entrant_observe(entrant, player, tournament_now(tournament));
    return entrant;
}

void director_greet(const struct player *player)
{
    struct tournament *tournament = director_latest(player);
    if (!tournament ||
        (tournament->state == TOURNAMENT_OVER && clock_now() >= tournament->news_until))
        return;
    const struct entrant *entrant = director_admit(tournament, player);
    if (entrant && !entrant->row.rank)
        field_rank(&tournament->field);
    news_send(tournament, player);
}

bool director_engages(const struct player *player)
{
    const struct tournament *tournament = director_latest(player);
    if (!tournament || tournament->state != TOURNAMENT_RUNNING ||
        !can_enter(&tournament->row, player))
        return false;
    const struct entrant *entrant = tournament_entrant(tournament, player->id);
    return entrant && !entrant_pause(entrant, tournament_now(tournament));
}

void director_forget(struct people *people, int player)
{
    for (int i = 0; i < people->tournaments.count; i++) {
        struct entrant *entrant = tournament_entrant(map_at(&people->tournaments, i), player);
        if (entrant)
            TEXT_COPY(entrant->row.name, ERASED_NAME);
    }
}

/* Their player, if they are in its lobby and could be paired. */
static struct player *member_of(const struct tournament *tournament, const struct lobby *lobby,
                                const struct entrant *entrant)
{
    struct player *player = lobby ? map_find(&lobby->members, id_key(&entrant->id)) : NULL;
    return player && can_enter(&tournament->row, player) && !player->conn->closing ? player : NULL;
}

static void take_attendance(struct tournament *tournament, const struct lobby *lobby)
{
    int64_t now = tournament_now(tournament);
    int found = 0;
    for (int i = 0; i < tournament->by_id.count; i++) {
        struct entrant *entrant = map_at(&tournament->by_id, i);
        const struct player *player = member_of(tournament, lobby, entrant);
        entrant_observe(entrant, player, now);
        found += player != NULL;
    }
    /* Someone's entry may have failed to be stored. */
    for (int i = 0; lobby && found < lobby->members.count && i < lobby->members.count; i++) {
        const struct player *player = map_at(&lobby->members, i);
        if (!tournament_entrant(tournament, player->id))
            director_admit(tournament, player);
    }
}

/* True if there may be more to pair. */
static bool start_games(struct tournament *tournament, const struct lobby *lobby)
{
    const struct tournament_row *row = &tournament->row;
    const struct match_plan plan = {row->game, .origin = {ORIGIN_TOURNAMENT, row->id},
                                    .clock = row->clock, .rated = true};
    struct pair pairs[PAIRS_A_TICK];
    int count = pairs_find(&tournament->field, tournament_now(tournament), pairs, PAIRS_A_TICK);
    for (int i = 0; i < count; i++) {
        struct player *first = member_of(tournament, lobby, pairs[i].players[0]),
                      *second = member_of(tournament, lobby, pairs[i].players[1]);
        if (!first || !second || pairing_start(plan, first, second))
            return false;
        tournament_begin_game(tournament, pairs[i].players);
    }
    return count == PAIRS_A_TICK;
}

static void tell_changes(struct tournament *tournament, const struct lobby *lobby)
{
    int64_t now = tournament_now(tournament);
    bool ranks = now >= tournament->next_ranking;
    if (ranks) {
        field_rank(&tournament->field);
        tournament->next_ranking =
            now + MIN((int64_t)tournament->field.count * RANKING_WAIT_EACH, RANKING_WAIT_MOST);
    }
    if (clock_now() - now > tournament->told_lag + SECOND) /* the clients have counted too far */
        news_send_to_all(tournament);
    for (int i = 0; lobby && i < lobby->members.count; i++)
        news_refresh(tournament, map_at(&lobby->members, i), ranks);
}

static void stop_ticking(struct tournament *tournament)
{
    if (tournament->tick)
        playtime_release(tournament->people->matches->playtime);
    countdown_free(tournament->tick);
    tournament->tick = NULL;
}

static void disown_games(struct tournament *tournament)
{
    const struct map *matches = &tournament->people->matches->by_id;
    for (int i = 0; i < matches->count; i++) {
        struct game_row *row = &((struct match *)map_at(matches, i))->row;
        if (row->summary.tournament == tournament->row.id && !row->summary.outcome.ending) {
            row->origin = (struct origin){ORIGIN_PLAYERS, 0};
            row->summary.tournament = 0;
        }
    }
    tournament->games = 0;
}

enum err director_end(struct tournament *tournament)
{
    enum err err = store_end_tournament(tournament->people->store, tournament->row.id);
    if (err)
        return err;
    stop_ticking(tournament);
    disown_games(tournament);
    tournament->state = TOURNAMENT_OVER;
    tournament->news_until = clock_now() + (int64_t)NEWS_MINUTES * 60 * SECOND;
    news_send_to_all(tournament);

    const struct field *field = &tournament->field;
    log_event("tournament %d ends", tournament->row.id);
    for (int i = 0; i < MIN(field->count, PODIUM_ROWS); i++) {
        const struct ranking *row = &field->entrants[i]->row;
        if (row->rank == 1 && row->points > 0)
            log_event("%s wins tournament %d with %d points", row->name, tournament->row.id,
                      row->points);
    }
    return ERR_NONE;
}

static void on_tick(void *data)
{
    struct tournament *tournament = data;
    const struct lobby *lobby = tournament_lobby(tournament);
    bool time_is_up = tournament_now(tournament) >= tournament_deadline(tournament);
    countdown_start(tournament->tick, TICK);
    if (tournament->people->matches->stopping)
        return;
    take_attendance(tournament, lobby);

    if (tournament->state == TOURNAMENT_FINISHING) {
        if ((time_is_up || tournament->games == 0) && !director_end(tournament))
            return;
    } else if (time_is_up) {
        tournament->state = TOURNAMENT_FINISHING;
        news_send_to_all(tournament);
    } else if (start_games(tournament, lobby)) {
        countdown_start(tournament->tick, 0);
        return;
    }
    tell_changes(tournament, lobby);
}

static void discard(struct tournament *tournament)
{
    map_remove(&tournament->people->tournaments, text_key(tournament->row.lobby));
    stop_ticking(tournament);
    tournament_free(tournament);
}

void director_adopt(struct tournament *tournament)
{
    struct people *people = tournament->people;
    struct tournament *before = map_find(&people->tournaments, text_key(tournament->row.lobby));
    if (before)
        discard(before);
    map_add(&people->tournaments, text_key(tournament->row.lobby), tournament);
    if (tournament->state == TOURNAMENT_OVER)
        return;

    playtime_hold(people->matches->playtime);
    tournament->tick = countdown_new(people->matches->served, on_tick, tournament);
    countdown_start(tournament->tick, TICK);
    if (tournament_now(tournament) >= tournament->row.ends)
        tournament->state = TOURNAMENT_FINISHING;
    take_attendance(tournament, tournament_lobby(tournament));
    news_send_to_all(tournament);
}

void director_start(struct people *people)
{
    for (int id = 0; !store_next_open_tournament(people->store, id, &id) && id;) {
        struct tournament *tournament;
        if (tournament_load(people, id, &tournament))
            continue;
        bool lapsed = playtime_was_down_too_long(people->matches->playtime);
        if (lapsed) /* so that its ticks end it, if that cannot be stored now */
            tournament->row.ends = INT64_MIN / 2;
        director_adopt(tournament);
        if (lapsed)
            director_end(tournament);
    }
}

void director_stop(struct people *people)
{
    while (people->tournaments.count > 0)
        discard(map_at(&people->tournaments, 0));
}

static struct tournament *find_game(const struct people *people, const struct game_row *row,
                                    struct entrant *players[SEATS])
{
    struct tournament *tournament = director_find(people, row->summary.tournament);
    return tournament && tournament_find_pair(tournament, row->players, players) ? tournament
                                                                                 : NULL;
}

void director_score(void *people, const struct match *match, struct game_row *row)
{
    struct entrant *players[SEATS];
    const struct tournament *tournament = find_game(people, row, players);
    int setup_moves = game_in_setup(match->record.game, 0);
    for (int seat = 0; tournament && seat < SEATS; seat++) {
        bool moved = match->position.moves[seat] > setup_moves;
        row->scores[seat] =
            score_of(players, seat, row->summary.outcome, moved, tournament_now(tournament));
    }
}

void director_count(struct people *people, const struct match *match)
{
    const struct game_score *scores = match->row.scores;
    struct entrant *players[SEATS];
    struct tournament *tournament = find_game(people, &match->row, players);
    if (!tournament)
        return;
    tournament_end_game(tournament, players, match->row.summary.outcome,
                        (int[]){scores[0].points, scores[1].points});
    for (int seat = 0; seat < SEATS; seat++) {
        players[seat]->pause = scores[seat].pause;
        players[seat]->barred_until = scores[seat].barred_until;
        players[seat]->free_since = tournament_now(tournament) + (int64_t)REST_SECONDS * SECOND;
    }
}
