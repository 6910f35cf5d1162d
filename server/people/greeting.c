#include "server/people/greeting.h"

#include "server/base/log.h"
#include "server/net/tailor.h"
#include "server/people/daily.h"
#include "server/people/door.h"
#include "server/people/lobby.h"
#include "server/people/pairing.h"
#include "server/people/presence.h"
#include "server/people/waiting.h"
#include "server/play/tell.h"

static enum err claim_name(struct people *people, struct conn *conn, const struct name *name,
                           struct account *account)
{
    const int64_t cost = (int64_t)NEW_NAME_SECONDS * SECOND;
    int owned = 0;
    enum err err = store_count_names(people->store, &conn->key, &owned);
    if (err)
        return err;
    if (owned >= NAMES_PER_KEY ||
        budget_wait(&conn->address->names, (NEW_NAMES_AT_ONCE - 1) * cost))
        return ERR_TOO_MANY_NAMES;

    err = store_claim_name(people->store, name, &conn->key, account);
    if (!err && conns_limit_addresses(conn->all))
        budget_spend(&conn->address->names, cost);
    return err;
}

static enum err admit(struct people *people, struct conn *conn, const struct name *name,
                      const char *password, struct account *account)
{
    struct fingerprint bannable =
        door_trusts(&people->door, conn) ? (struct fingerprint){""} : conn->key;
    enum err err = store_find_account(people->store, name, account);
    if (!err)
        err = store_check_ban(people->store, account->id, &bannable);
    if (err || fingerprint_equal(&account->key, &conn->key))
        return err;

    err = door_check_lock(people, conn);
    if (!err)
        err = door_check_password(&people->door, conn, password);
    if (!err && !account->id)
        err = door_check_new_name(people, name);
    if (err)
        return err;
    /* Solo games are their folder's owner's, whatever has become of the key. */
    if (*account->key.text && !people->door.alone)
        return ERR_NAME_TAKEN;
    return claim_name(people, conn, name, account);
}

static void send_welcome(const struct player *player)
{
    const struct doorway *door = &player->people->door;
    struct message message = {.type = MSG_WELCOME};
    struct welcome *welcome = &message.welcome;
    TEXT_COPY(welcome->name, player->name.shown);
    TEXT_COPY(welcome->lobby, player->lobby->name.shown);
    for (; welcome->game_count < GAME_COUNT; welcome->game_count++)
        TEXT_COPY(welcome->games[welcome->game_count], games[welcome->game_count]->name);
    welcome->is_operator = player->is_operator;
    welcome->saving = door->saving;
    welcome->features = OUR_ABILITIES.features;
    welcome->today = daily_today(player);
    for (int i = 0, id; i < GAME_COUNT && !player->is_script; i++)
        if (!store_find_kept_game(player->people->store, player->id, games[i], &id) && id)
            text_copy(welcome->kept[welcome->kept_count++], WORD_SIZE, games[i]->name);
    if (player->is_operator)
        TEXT_COPY(welcome->address, door->address);
    conn_send(player->conn, &message);
}

/* Its end, if they have missed that; or more of it, if they were watching and have no game now. */
static bool may_return(const struct player *player, const struct game_row *row, bool has_own_game)
{
    bool watching = game_row_seat(row, player->id) == WATCHER;
    if (!can_read_game(player->conn->abilities, &row->summary) ||
        (watching && row->origin.kind == ORIGIN_DAILY))
        return false;
    return row->summary.outcome.ending || (watching && !has_own_game);
}

/* For the game that the client says it was at when its link broke. */
static void return_to_match(struct player *player, int id, bool has_own_game)
{
    struct game_row row;
    struct match *match;
    if (store_load_game(player->people->store, id, &row, NULL) ||
        !may_return(player, &row, has_own_game) || match_open(player->people->matches, id, &match))
        return;
    if (match->record.outcome.ending) {
        daily_tell(player, match);
        tell_result(match, &player->at);
    } else {
        match_enter(match, &player->at);
    }
    match_release(match);
}

/* For the game that the database says the player is in. */
static void take_up_current_game(struct player *player, int id, const struct request *hello)
{
    struct match *match;
    if (pairing_open_own(player, id, &match))
        return;

    bool ended = match->record.outcome.ending;
    if (ended && id != hello->id) {
        struct message message = {.type = MSG_MISSED, .missed = match->row.summary};
        message.missed.seat = game_row_seat(&match->row, player->id);
        conn_send(player->conn, &message);
    }
    if (ended)
        store_set_current_game(player->people->store, player->id, 0);
    else if ((hello->resume || !match_has_computer(match)) &&
             can_read_game(player->conn->abilities, &match->row.summary))
        match_enter(match, &player->at);
    match_release(match);
}

static void take_up_where_left(struct player *player, const struct request *hello, int current)
{
    if (hello->id)
        return_to_match(player, hello->id, current != 0);
    if (current)
        take_up_current_game(player, current, hello);
    if (*hello->game && player_activity(player) != PLAYING)
        handle_play(player, hello);
}

/* A game between people cannot be set aside, so its player must come back able to play it. */
static enum err check_current_game(struct people *people, const struct conn *conn, int id)
{
    struct game_row row;
    if (!id || store_load_game(people->store, id, &row, NULL))
        return ERR_NONE;
    bool waits = !row.summary.outcome.ending && !row.summary.level;
    return waits && !can_read_game(conn->abilities, &row.summary) ? ERR_NEEDS_NEWER : ERR_NONE;
}

enum err handle_hello(struct people *people, struct conn *conn, const struct request *hello)
{
    struct name name;
    struct account account;
    conn->abilities = hello->abilities;
    enum err err = name_parse(&name, hello->name);
    if (!err)
        err = admit(people, conn, &name, hello->text, &account);
    if (!err)
        err = check_current_game(people, conn, account.current_game);
    if (err)
        return err;

    /* A client that is back may find its own dead connection, which it need not ask to replace. */
    struct player *twin = map_find(&people->players, text_key(name.folded));
    if (twin && !hello->force && (!hello->run || hello->run != twin->run))
        return ERR_NAME_IN_USE;
    if (twin) {
        player_dismiss(twin, ERR_REPLACED);
        struct account now; /* with any end that the twin had not read */
        if (!store_find_account(people->store, &name, &now))
            account = now;
    }

    struct player *player = player_new(people, conn, &name, &account);
    player->run = hello->run;
    player->is_script = hello->script;
    log_event("%s arrives from %s", player->name.shown, conn->address->text);
    if (lobby_enter(player, hello->lobby))
        lobby_enter(player, MAIN_LOBBY);
    send_welcome(player);
    lobby_describe(player);
    take_up_where_left(player, hello, account.current_game);
    return ERR_NONE;
}
