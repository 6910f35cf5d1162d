#include "server/people/greeting.h"

#include "server/base/log.h"
#include "server/net/address.h"
#include "server/people/lobby.h"
#include "server/people/player.h"
#include "server/play/match.h"

int64_t greeting_wait(const struct conn *conn, const struct request *hello)
{
    return *hello->text ? budget_wait(&conn->address->guesses, 0) : 0;
}

static bool is_trusted(const struct conn *conn)
{
    return conn->attached || server_is_operator(conn->server, &conn->key);
}

static enum err check_password(struct conn *conn, const char *guess)
{
    if (!conn->server->has_password || is_trusted(conn))
        return ERR_NONE;
    if (!*guess)
        return ERR_PASSWORD_NEEDED;
    if (server_password_is(conn->server, guess))
        return ERR_NONE;
    budget_spend(&conn->address->guesses, WRONG_GUESS_SECONDS * SECOND);
    return ERR_WRONG_PASSWORD;
}

static enum err claim_name(struct conn *conn, const struct name *name, struct account *account)
{
    struct server *server = conn->server;
    const int64_t cost = (int64_t)NEW_NAME_SECONDS * SECOND;
    int owned = 0;
    enum err err = store_count_names(server->store, &conn->key, &owned);
    if (err)
        return err;
    if (owned >= NAMES_PER_KEY ||
        budget_wait(&conn->address->names, (NEW_NAMES_AT_ONCE - 1) * cost))
        return ERR_TOO_MANY_NAMES;

    err = store_claim_name(server->store, name, &conn->key, account);
    if (!err && server->options.max_per_address && server->options.rate)
        budget_spend(&conn->address->names, cost);
    return err;
}

static enum err admit(struct conn *conn, const struct name *name, const char *password,
                      struct account *account)
{
    struct server *server = conn->server;
    enum err err = store_find_account(server->store, name, account);
    if (!err)
        err = store_check_ban(server->store, account->id,
                              is_trusted(conn) ? &(struct fingerprint){""} : &conn->key);
    if (err || fingerprint_equal(&account->key, &conn->key))
        return err;

    err = check_password(conn, password);
    if (err)
        return err;
    /* Solo games are their folder's owner's, whatever has become of the key. */
    if (*account->key.text && !server->options.alone)
        return ERR_NAME_TAKEN;
    return claim_name(conn, name, account);
}

static void send_welcome(const struct player *player)
{
    const struct server *server = player->server;
    struct message message = {.type = MSG_WELCOME};
    struct welcome *welcome = &message.welcome;
    TEXT_COPY(welcome->name, player->name.shown);
    TEXT_COPY(welcome->lobby, player->lobby->name.shown);
    for (; welcome->game_count < GAME_COUNT; welcome->game_count++)
        TEXT_COPY(welcome->games[welcome->game_count], games[welcome->game_count]->name);
    welcome->is_operator = player->is_operator;
    welcome->saving = server->lock >= 0;
    if (player->is_operator)
        TEXT_COPY(welcome->address, server->address);
    conn_send(player->conn, &message);
}

/* For a client that was sitting at this game when its link broke, and may have missed its end. */
static void return_to_match(struct player *player, int id)
{
    struct match *match;
    if (match_open(player->server, id, &match))
        return;
    if (match->record.outcome.ending)
        match_send_result(match, player);
    else
        match_enter(match, player);
    match_release(match);
}

/* For the game that the database says the player is in. */
static void take_up_current_game(struct player *player, int id, const struct request *hello)
{
    struct match *match;
    if (match_open(player->server, id, &match))
        return;

    bool ended = match->record.outcome.ending;
    if (ended && id != hello->id) {
        struct message message = {.type = MSG_MISSED, .missed = match->row.summary};
        message.missed.seat = game_row_seat(&match->row, player->id);
        conn_send(player->conn, &message);
    }
    if (ended)
        store_set_current_game(player->server->store, player->id, 0);
    else if (hello->resume || !match->row.summary.level)
        match_enter(match, player);
    match_release(match);
}

static void take_up_where_left(struct player *player, const struct request *hello, int current)
{
    struct game_row row;
    if (hello->id && !store_load_game(player->server->store, hello->id, &row, NULL)) {
        bool watching = game_row_seat(&row, player->id) == WATCHER;
        if (row.summary.outcome.ending || (watching && !current))
            return_to_match(player, hello->id);
    }
    if (current)
        take_up_current_game(player, current, hello);
    if (*hello->game && player_activity(player) != PLAYING)
        handle_play(player, hello);
}

enum err greet(struct conn *conn, const struct request *hello)
{
    struct server *server = conn->server;
    struct name name;
    struct account account;
    enum err err = name_parse(&name, hello->name);
    if (!err)
        err = admit(conn, &name, hello->text, &account);
    if (err)
        return err;

    /* A client that is back may find its own dead connection, which it need not ask to replace. */
    struct player *twin = map_find(&server->players, text_key(name.folded));
    conn->run = hello->run;
    if (twin && !hello->force && (!conn->run || conn->run != twin->conn->run))
        return ERR_NAME_IN_USE;
    if (twin)
        conn_dismiss(twin->conn, ERR_REPLACED);

    struct player *player = player_new(conn, &name, &account);
    log_event("%s arrives from %s", player->name.shown, conn->address->text);
    if (lobby_enter(player, hello->lobby))
        lobby_enter(player, MAIN_LOBBY);
    send_welcome(player);
    lobby_describe(player);
    take_up_where_left(player, hello, account.current_game);
    return ERR_NONE;
}
