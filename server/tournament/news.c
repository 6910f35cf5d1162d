#include "server/tournament/news.h"

#include "server/people/lobby.h"

static int milliseconds(int64_t time)
{
    return (int)MIN(MAX(time, 0) / MILLISECOND, INT32_MAX);
}

static enum entrant_state state_of(const struct tournament *tournament,
                                   const struct entrant *entrant, int64_t now)
{
    if (tournament->state == TOURNAMENT_OVER)
        return ENTRANT_OUT;
    if (entrant->playing)
        return ENTRANT_PLAYING;
    if (entrant_pause(entrant, now))
        return ENTRANT_PAUSED;
    return entrant->busy ? ENTRANT_PLAYING : entrant->present ? ENTRANT_FREE : ENTRANT_OUT;
}

static int64_t wait_of(const struct entrant *entrant, int64_t now)
{
    return MAX(entrant->busy ? 0 : entrant->free_since, entrant->barred_until) - now;
}

static struct told standing_of(const struct tournament *tournament, const struct entrant *entrant,
                               int64_t now)
{
    return (struct told){state_of(tournament, entrant, now),
                         entrant_pause(entrant, now),
                         entrant->row.points,
                         entrant->row.rank,
                         tournament->field.count,
                         wait_of(entrant, now) > 0};
}

static void name_winners(const struct field *field, struct tournament_news *news)
{
    for (int i = 0; i < MIN(field->count, PODIUM_ROWS); i++) {
        const struct ranking *row = &field->entrants[i]->row;
        if (row->rank <= PODIUM_PLACES && row->points > 0) {
            news->winners[i] = *row;
            news->winners[news->winner_count++].state = ENTRANT_OUT;
        }
    }
}

static void describe(struct tournament *tournament, const struct entrant *reader,
                     struct tournament_news *news)
{
    const struct tournament_row *row = &tournament->row;
    int64_t now = tournament_now(tournament);
    *news = (struct tournament_news){row->id,
                                     .clock = row->clock,
                                     .state = tournament->state,
                                     .players = tournament->field.count,
                                     .games = tournament->games,
                                     .you = ENTRANT_OUT};
    TEXT_COPY(news->game, row->game->name);
    if (news->state == TOURNAMENT_OVER)
        name_winners(&tournament->field, news);
    else
        news->left = milliseconds(tournament_deadline(tournament) - now);
    if (!reader)
        return;

    struct told standing = standing_of(tournament, reader, now);
    news->you = standing.you;
    news->pause = standing.pause;
    news->wait = news->state == TOURNAMENT_OVER ? 0 : milliseconds(wait_of(reader, now));
    news->points = standing.points;
    news->rank = standing.rank;
}

void news_send(struct tournament *tournament, const struct player *player)
{
    struct entrant *entrant = tournament_entrant(tournament, player->id);
    struct message message; /* large, so only the part that is sent is filled in */
    message.type = MSG_TOURNAMENT;
    describe(tournament, entrant, &message.tournament);
    conn_send(player->conn, &message);
    if (entrant)
        entrant->told = standing_of(tournament, entrant, tournament_now(tournament));
}

void news_send_to_all(struct tournament *tournament)
{
    const struct lobby *lobby = tournament_lobby(tournament);
    field_rank(&tournament->field);
    tournament->told_lag = clock_now() - tournament_now(tournament);
    for (int i = 0; lobby && i < lobby->members.count; i++)
        news_send(tournament, map_at(&lobby->members, i));
}

void news_refresh(struct tournament *tournament, const struct player *player, bool ranks)
{
    const struct entrant *entrant = tournament_entrant(tournament, player->id);
    if (!entrant)
        return;
    struct told was = entrant->told,
                is = standing_of(tournament, entrant, tournament_now(tournament));
    if (was.you != is.you || was.pause != is.pause || was.points != is.points ||
        was.waits != is.waits || (ranks && (was.rank != is.rank || was.players != is.players)))
        news_send(tournament, player);
}

void news_standings(struct tournament *tournament, int reader, int first, int rows,
                    struct standings *standings)
{
    struct field *field = &tournament->field;
    int64_t now = tournament_now(tournament);
    field_rank(field);
    describe(tournament, tournament_entrant(tournament, reader), &standings->tournament);
    standings->first = first;
    standings->count = MAX(0, MIN(MIN(rows, STANDINGS_ROWS), field->count - first));
    for (int i = 0; i < standings->count; i++) {
        const struct entrant *entrant = field->entrants[first + i];
        standings->rows[i] = entrant->row;
        standings->rows[i].state = state_of(tournament, entrant, now);
    }

    *standings->featured = '\0';
    for (int i = 0; tournament->games > 0 && i < field->count && !*standings->featured; i++)
        if (field->entrants[i]->playing)
            TEXT_COPY(standings->featured, field->entrants[i]->row.name);
}
