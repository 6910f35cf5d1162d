#include "server/people/seat.h"

#include "server/net/tailor.h"
#include "server/play/untimed.h"

enum err handle_resign(struct player *player, const struct request *request)
{
    if (request->id != player->at.match->row.summary.id)
        return ERR_STALE_MOVE;
    return match_end(player->at.match,
                     (struct outcome){ENDING_RESIGNED, other_seat(player->at.seat)});
}

enum err handle_claim(struct player *player, UNUSED const struct request *request)
{
    return untimed_claim(player->at.match, player->at.seat);
}

enum err handle_leave(struct player *player, UNUSED const struct request *request)
{
    if (!player->at.match)
        return ERR_NO_GAME;
    if (player->at.seat != WATCHER) {
        if (!match_has_computer(player->at.match))
            return ERR_CANNOT_LEAVE;
        enum err err = store_set_current_game(player->people->store, player->id, 0);
        if (err)
            return err;
    }
    match_exit(&player->at);
    return ERR_NONE;
}

enum err handle_games(struct player *player, const struct request *request)
{
    struct message message = {.type = MSG_GAMES};
    struct page *page = &message.page;
    page_over(page, &player->people->matches->by_id, request);
    for (int i = 0; i < page->count; i++) {
        const struct match *match = map_at(&player->people->matches->by_id, page->first + i);
        page->games[i] = match->row.summary;
        page->games[i].seat = game_row_seat(&match->row, player->id);
    }
    conn_send(player->conn, &message);
    return ERR_NONE;
}

enum err handle_watch(struct player *player, const struct request *request)
{
    struct account account;
    enum err err = account_find(player->people, request->name, &account);
    if (err)
        return err;
    if (account.id == player->id)
        return ERR_YOURSELF;

    /* By way of the store, so that a player who is away just now can be named too. */
    struct match *match = match_find(player->people->matches, account.current_game);
    if (!match || game_row_seat(&match->row, player->id) != WATCHER)
        return ERR_NOT_PLAYING;
    if (!can_read_game(player->conn->abilities, &match->row.summary))
        return ERR_NEEDS_NEWER;
    if (match->row.origin.kind == ORIGIN_DAILY)
        return ERR_NO_WATCHING;
    match_enter(match, &player->at);
    return ERR_NONE;
}
