#include "server/people/daily.h"

#include <time.h>

#include "server/people/pairing.h"
#include "server/store/progress.h"

/* By this machine's calendar. */
static int today(void)
{
    time_t now = time(NULL);
    struct tm local = {0};
    localtime_r(&now, &local);
    return (int)((now + local.tm_gmtoff) / DAY_SECONDS);
}

static int shots_of_hard(int day)
{
    struct secret secret = daily_secret(day);
    struct rng rng = {(uint64_t)day};
    struct position position;
    position_start(&position, &daily_game, &secret);
    for (bool lawful = true; lawful && !position_outcome(&position).ending;) {
        uint8_t buffer[VIEW_SIZE];
        struct sight sight = {&daily_game, 0, position_view(&position, 0, false, buffer)};
        struct move move = ai_move(&sight, LEVEL_HARD, &rng);
        lawful = !position_apply(&position, 0, &move);
    }
    return position.moves[0];
}

/* A few milliseconds, once a day, are not worth a thread. */
static int par_of(struct people *people, int day)
{
    if (people->par.day != day)
        people->par = (struct par){day, shots_of_hard(day)};
    return people->par.shots;
}

enum err daily_tell(const struct player *player, const struct match *match)
{
    if (match->record.game != &daily_game || match->row.players[0] != player->id)
        return ERR_NONE;
    int day = match->row.origin.id;
    struct message message = {
        .type = MSG_DAILY,
        .daily = {day, match->row.summary.id, .par = par_of(player->people, day)},
    };
    daily_score(&message.daily, &match->position);
    enum err err =
        store_daily_streak(player->people->store, player->id, day, &message.daily.streak);
    if (!err)
        conn_send(player->conn, &message);
    return err;
}

struct today daily_today(const struct player *player)
{
    struct store *store = player->people->store;
    struct game_row row;
    int day = today(), id;
    if (!has_game(player->conn->abilities, &daily_game))
        return (struct today){0};
    if (store_find_daily(store, player->id, day, &id) || !id ||
        store_load_game(store, id, &row, NULL))
        return (struct today){.day = day};
    enum ending ending = row.summary.outcome.ending;
    if (!ending)
        return (struct today){day, .state = TODAY_BEGUN};
    return (struct today){day, ending == ENDING_SUNK ? TODAY_SUNK : TODAY_GIVEN_UP,
                          MIN(row.summary.moves, CELLS)};
}

bool daily_would_spoil(const struct player *player, const struct game_row *row)
{
    return row->origin.kind == ORIGIN_DAILY && row->origin.id == today() &&
           daily_today(player).state < TODAY_SUNK;
}

static enum err start(struct player *player, int day, bool replace)
{
    struct secret secret = daily_secret(day);
    struct match_plan plan = {
        .game = &daily_game,
        .seats[1].level = LEVEL_HARD,
        .origin = {ORIGIN_DAILY, day},
        .rated = true,
        .secret = &secret,
    };
    return solo_start(plan, player, replace);
}

enum err handle_daily(struct player *player, UNUSED const struct request *request)
{
    if (!has_game(player->conn->abilities, &daily_game))
        return ERR_NEEDS_NEWER;
    int day = today(), id;
    enum err err = store_find_daily(player->people->store, player->id, day, &id);
    if (err)
        return err;
    if (!id) /* and one that was left unfinished on an earlier day is given up */
        return start(player, day, true);

    struct match *match;
    err = match_open(player->people->matches, id, &match);
    if (err)
        return err;
    err = match->record.outcome.ending ? daily_tell(player, match) : start(player, day, false);
    match_release(match);
    return err;
}
