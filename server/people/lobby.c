#include "server/people/lobby.h"

#include <stdlib.h>

#include "common/sys/channel.h"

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
    for (; roster->count < MIN(lobby->waiting.count, PAGE_ROWS); roster->count++)
        player_describe(map_at(&lobby->waiting, roster->count), &roster->people[roster->count]);
}

void lobby_describe(const struct player *player)
{
    struct message message = {.type = MSG_LOBBY, .lobby.count = 0};
    write_roster(player->lobby, &message.lobby);
    conn_send(player->conn, &message);
}

static void on_news(UNUSED int fd, UNUSED short what, void *data)
{
    struct lobby *lobby = data;
    struct message message = {.type = MSG_LOBBY, .lobby.count = 0};
    struct broadcast news = {.message = &message};
    write_roster(lobby, &message.lobby);
    for (int i = 0; i < lobby->members.count; i++) {
        const struct player *member = map_at(&lobby->members, i);
        if (player_activity(member) != PLAYING)
            conn_broadcast(member->conn, &news);
    }
    budget_spend(&lobby->budget, time_between_news(lobby));
}

/* Changes that come close together make one message. */
static void lobby_changed(struct lobby *lobby)
{
    if (!evtimer_pending(lobby->news, NULL))
        timer_start(lobby->news, budget_wait(&lobby->budget, SECOND));
}

void activity_changed(struct player *player)
{
    /* Only where someone else could be left waiting, so that an idle server sleeps. */
    enum activity activity = player_activity(player);
    channel_heartbeat(player->conn->channel,
                      !player->conn->attached && (activity == WAITING || activity == PLAYING));
    lobby_changed(player->lobby);
}

enum err lobby_enter(struct player *player, const char *typed)
{
    struct people *people = player->people;
    struct name name;
    enum err err = name_parse(&name, typed);
    if (err)
        return err;

    struct lobby *lobby = map_find(&people->lobbies, text_key(name.folded));
    if (lobby && lobby == player->lobby)
        return ERR_NONE;
    if (!lobby) {
        bool is_main = strcmp(name.folded, MAIN_LOBBY) == 0;
        if (people->lobbies.count >= LOBBIES_MOST && !is_main)
            return ERR_TOO_MANY_LOBBIES;
        if (is_main)
            TEXT_COPY(name.shown, MAIN_LOBBY);
        lobby = xalloc(sizeof *lobby);
        lobby->name = name;
        lobby->news = timer_new(people->base, on_news, lobby);
        map_add(&people->lobbies, text_key(lobby->name.folded), lobby);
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
    map_remove(&player->people->lobbies, text_key(lobby->name.folded));
    timer_free(lobby->news);
    free(lobby);
}

static struct bytes wish_key(const struct wish *wish)
{
    return (struct bytes){(const uint8_t *)wish, sizeof *wish};
}

struct player *lobby_find_waiter(const struct lobby *lobby, struct wish wish)
{
    return map_find(&lobby->waiting, wish_key(&wish));
}

void lobby_wait(struct player *player, struct wish wish)
{
    lobby_stop_waiting(player);
    player->awaited = wish;
    map_add(&player->lobby->waiting, wish_key(&player->awaited), player);
    activity_changed(player);
}

void lobby_stop_waiting(struct player *player)
{
    if (!player->awaited.game)
        return;
    map_remove(&player->lobby->waiting, wish_key(&player->awaited));
    player->awaited = (struct wish){0};
    activity_changed(player);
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
    page_over(page, &player->people->lobbies, request);
    for (int i = 0; i < page->count; i++) {
        const struct lobby *lobby = map_at(&player->people->lobbies, page->first + i);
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
