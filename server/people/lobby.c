#include "server/people/lobby.h"

#include <stdlib.h>

#include "server/people/challenge.h"
#include "server/play/match.h"

/* A fuller lobby has more to tell and more to tell it to, so it is told less often. */
static int64_t time_between_news(const struct lobby *lobby)
{
    int64_t members = lobby->members.count;
    return SECOND / 2 + MIN(members, LOBBY_NAMED_UP_TO) * 100 * MILLISECOND +
           members * 5 * MILLISECOND;
}

static void write_roster(const struct lobby *lobby, struct roster *roster)
{
    TEXT_COPY(roster->name, lobby->name.shown);
    roster->total = lobby->members.count;
    if (roster->total <= LOBBY_NAMED_UP_TO) {
        for (; roster->count < roster->total; roster->count++)
            player_describe(map_at(&lobby->members, roster->count), &roster->people[roster->count]);
        return;
    }
    for (int i = 0; i < GAME_COUNT; i++)
        if (lobby->waiting[i])
            player_describe(lobby->waiting[i], &roster->people[roster->count++]);
}

void lobby_describe(const struct player *player)
{
    struct message message = {.type = MSG_LOBBY, .lobby = {.count = 0}};
    write_roster(player->lobby, &message.lobby);
    conn_send(player->conn, &message);
}

static void on_news(UNUSED int fd, UNUSED short what, void *data)
{
    struct lobby *lobby = data;
    struct message message = {.type = MSG_LOBBY, .lobby = {.count = 0}};
    uint8_t buffer[MESSAGE_SIZE];
    write_roster(lobby, &message.lobby);
    struct bytes frame = message_encode(&message, buffer);
    for (int i = 0; i < lobby->members.count; i++) {
        const struct player *member = map_at(&lobby->members, i);
        if (player_activity(member) != PLAYING)
            conn_send_frame(member->conn, frame);
    }
    budget_spend(&lobby->budget, time_between_news(lobby));
}

void lobby_changed(struct lobby *lobby)
{
    if (!evtimer_pending(lobby->news, NULL))
        timer_start(lobby->news, budget_wait(&lobby->budget, SECOND));
}

enum err lobby_enter(struct player *player, const char *typed)
{
    struct server *server = player->server;
    struct name name;
    enum err err = name_parse(&name, typed);
    if (err)
        return err;

    struct lobby *lobby = map_find(&server->lobbies, text_key(name.folded));
    if (lobby && lobby == player->lobby)
        return ERR_NONE;
    if (!lobby) {
        bool is_main = strcmp(name.folded, MAIN_LOBBY) == 0;
        if (server->lobbies.count >= LOBBIES_MOST && !is_main)
            return ERR_TOO_MANY_LOBBIES;
        if (is_main)
            TEXT_COPY(name.shown, MAIN_LOBBY);
        lobby = xalloc(sizeof *lobby);
        lobby->name = name;
        lobby->news = timer_new(server->base, on_news, lobby);
        map_add(&server->lobbies, text_key(lobby->name.folded), lobby);
    }

    if (player->lobby)
        lobby_exit(player);
    player->lobby = lobby;
    map_add(&lobby->members, id_key(&player->id), player);
    lobby_changed(lobby);
    return ERR_NONE;
}

void lobby_exit(struct player *player)
{
    struct lobby *lobby = player->lobby;
    lobby_stop_waiting(player);
    map_remove(&lobby->members, id_key(&player->id));
    player->lobby = NULL;
    if (lobby->members.count > 0) {
        lobby_changed(lobby);
        return;
    }
    map_remove(&player->server->lobbies, text_key(lobby->name.folded));
    timer_free(lobby->news);
    free(lobby);
}

void lobby_stop_waiting(struct player *player)
{
    if (!player->awaited)
        return;
    player->lobby->waiting[game_index(player->awaited)] = NULL;
    player->awaited = NULL;
    player_changed(player);
}

enum err handle_who(struct player *player, const struct request *request)
{
    struct message message = {.type = MSG_WHO};
    struct page *page = &message.page;
    page_over(page, &player->lobby->members, request);
    for (int i = 0; i < page->count; i++)
        player_describe(map_at(&player->lobby->members, page->first + i), &page->people[i]);
    conn_send(player->conn, &message);
    return ERR_NONE;
}

enum err handle_lobbies(struct player *player, const struct request *request)
{
    struct message message = {.type = MSG_LOBBIES};
    struct page *page = &message.page;
    page_over(page, &player->server->lobbies, request);
    for (int i = 0; i < page->count; i++) {
        const struct lobby *lobby = map_at(&player->server->lobbies, page->first + i);
        TEXT_COPY(page->lobbies[i].name, lobby->name.shown);
        page->lobbies[i].people = lobby->members.count;
    }
    conn_send(player->conn, &message);
    return ERR_NONE;
}

enum err handle_join(struct player *player, const struct request *request)
{
    enum err err = lobby_enter(player, request->lobby);
    if (!err)
        lobby_describe(player);
    return err;
}

static void send_waiting(const struct player *player, const struct game *game)
{
    struct message message = {.type = MSG_WAITING};
    TEXT_COPY(message.waiting, game->name);
    conn_send(player->conn, &message);
}

enum err handle_play(struct player *player, const struct request *request)
{
    const struct game *game = game_find(request->game);
    if (!game)
        return ERR_UNKNOWN_GAME;

    send_waiting(player, game);
    struct player **place = &player->lobby->waiting[game_index(game)];
    if (*place && *place != player)
        return match_start_by_lot(*place, player, game);

    lobby_stop_waiting(player);
    *place = player;
    player->awaited = game;
    player_changed(player);
    return ERR_NONE;
}

enum err handle_cancel(struct player *player, UNUSED const struct request *request)
{
    if (!player->awaited && !player->challenge.target)
        return ERR_NOT_WAITING;
    lobby_stop_waiting(player);
    challenge_withdraw(player);
    return ERR_NONE;
}
