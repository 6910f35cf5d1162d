#include "server/people/player.h"

enum err player_find(const struct people *people, const char *typed, struct player **player)
{
    struct name name;
    *player = name_parse(&name, typed) ? NULL : map_find(&people->players, text_key(name.folded));
    return *player ? ERR_NONE : ERR_NO_SUCH_PLAYER;
}

enum err account_find(const struct people *people, const char *typed, struct account *account)
{
    struct name name;
    if (name_parse(&name, typed))
        return ERR_NO_SUCH_PLAYER;
    enum err err = store_find_account(people->store, &name, account);
    return !err && !account->id ? ERR_NO_SUCH_PLAYER : err;
}

enum activity player_activity(const struct player *player)
{
    if (player->at.match && player->at.seat != WATCHER)
        return PLAYING;
    if (player->awaited.game)
        return WAITING;
    return player->at.match ? WATCHING : IDLE;
}

void player_describe(const struct player *player, struct person *person)
{
    *person = (struct person){.activity = player_activity(player),
                              .rating_count = GAME_COUNT,
                              .clock = player->awaited.clock};
    TEXT_COPY(person->name, player->name.shown);
    if (person->activity != IDLE)
        TEXT_COPY(person->game, player->awaited.game ? player->awaited.game->name
                                                     : player->at.match->position.game->name);
    memcpy(person->ratings, player->ratings, sizeof person->ratings);
}

bool player_ignores(const struct player *player, const struct player *other)
{
    for (int i = 0; i < player->ignored_count; i++)
        if (player->ignored[i] == other->id)
            return true;
    return false;
}

void player_notify_wish(const struct player *player, enum notice_kind kind,
                        const struct player *about, struct wish wish)
{
    struct message message = {.type = MSG_NOTICE, .notice = {.kind = kind, .clock = wish.clock}};
    TEXT_COPY(message.notice.name, about->name.shown);
    TEXT_COPY(message.notice.game, wish.game ? wish.game->name : "");
    conn_send(player->conn, &message);
}

void player_notify(const struct player *player, enum notice_kind kind, const struct player *about)
{
    player_notify_wish(player, kind, about, (struct wish){0});
}

void page_over(struct page *page, const struct map *map, const struct request *request)
{
    page->total = map->count;
    page->first = request->number;
    page->count = MAX(0, MIN(request->rows, page->total - page->first));
}
