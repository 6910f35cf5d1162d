#include "server/people/player.h"

#include <stdlib.h>

#include "common/sys/channel.h"
#include "server/base/log.h"
#include "server/people/challenge.h"
#include "server/people/lobby.h"
#include "server/play/match.h"

struct player *player_new(struct conn *conn, const struct name *name, const struct account *account)
{
    struct player *player = xalloc(sizeof *player);
    *player = (struct player){
        .server = conn->server,
        .conn = conn,
        .id = account->id,
        .name = *name,
        .is_operator = server_is_operator(conn->server, &conn->key),
        .muted = account->muted,
        .last_game = account->last_game,
        .ignored_count = account->ignored_count,
    };
    TEXT_COPY(player->name.shown, account->name);
    memcpy(player->ratings, account->ratings, sizeof player->ratings);
    memcpy(player->ignored, account->ignored, sizeof player->ignored);

    map_add(&conn->server->players, text_key(player->name.folded), player);
    conn->player = player;
    return player;
}

void player_free(struct player *player)
{
    if (!player)
        return;
    if (!player->server->stopping)
        log_event("%s leaves", player->name.shown);
    challenges_end(player);
    match_exit(player);
    lobby_exit(player);
    map_remove(&player->server->players, text_key(player->name.folded));
    player->conn->player = NULL;
    free(player);
}

enum err player_find(const struct server *server, const char *typed, struct player **player)
{
    struct name name;
    *player = name_parse(&name, typed) ? NULL : map_find(&server->players, text_key(name.folded));
    return *player ? ERR_NONE : ERR_NO_SUCH_PLAYER;
}

enum err account_find(const struct server *server, const char *typed, struct account *account)
{
    struct name name;
    if (name_parse(&name, typed))
        return ERR_NO_SUCH_PLAYER;
    enum err err = store_find_account(server->store, &name, account);
    return err || account->id ? err : ERR_NO_SUCH_PLAYER;
}

enum activity player_activity(const struct player *player)
{
    if (player->match && player->seat != WATCHER)
        return PLAYING;
    return player->awaited ? WAITING : player->match ? WATCHING : IDLE;
}

void player_describe(const struct player *player, struct person *person)
{
    *person = (struct person){.activity = player_activity(player), .rating_count = GAME_COUNT};
    TEXT_COPY(person->name, player->name.shown);
    if (person->activity != IDLE)
        TEXT_COPY(person->game,
                  player->awaited ? player->awaited->name : player->match->position.game->name);
    memcpy(person->ratings, player->ratings, sizeof person->ratings);
}

void player_changed(struct player *player)
{
    /* Only where someone else could be left waiting, so that an idle server sleeps. */
    enum activity activity = player_activity(player);
    channel_heartbeat(player->conn->channel,
                      !player->conn->attached && (activity == WAITING || activity == PLAYING));
    lobby_changed(player->lobby);
}

bool player_ignores(const struct player *player, const struct player *other)
{
    for (int i = 0; i < player->ignored_count; i++)
        if (player->ignored[i] == other->id)
            return true;
    return false;
}

void player_notify(const struct player *player, enum notice_kind kind, const char *name,
                   const struct game *game, int seconds)
{
    if (!player)
        return;
    struct message message = {.type = MSG_NOTICE, .notice = {.kind = kind, .seconds = seconds}};
    TEXT_COPY(message.notice.name, name);
    TEXT_COPY(message.notice.game, game ? game->name : "");
    conn_send(player->conn, &message);
}

void page_over(struct page *page, const struct map *map, const struct request *request)
{
    page->total = map->count;
    page->first = request->number;
    page->count = MAX(0, MIN(request->rows, page->total - page->first));
}
