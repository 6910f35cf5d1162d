#include "server/people/presence.h"

#include <stdlib.h>

#include "common/sys/channel.h"
#include "server/base/log.h"
#include "server/people/challenge.h"
#include "server/people/daily.h"
#include "server/people/door.h"
#include "server/people/lobby.h"
#include "server/people/moves.h"

struct player *player_new(struct people *people, struct conn *conn, const struct name *name,
                          const struct account *account)
{
    struct player *player = xalloc(sizeof *player);
    *player = (struct player){
        .at.person = account->id,
        .people = people,
        .conn = conn,
        .id = account->id,
        .name = *name,
        .is_operator = door_is_operator(&people->door, &conn->key),
        .muted = account->muted,
        .last_game = account->last_game,
        .ignored_count = account->ignored_count,
    };
    TEXT_COPY(player->name.shown, account->name);
    memcpy(player->ratings, account->ratings, sizeof player->ratings);
    memcpy(player->ignored, account->ignored, sizeof player->ignored);
    struct fingerprint key = door_key_to_hold(&people->door, &conn->key);
    if (!player->muted)
        store_key_is_muted(people->store, &key, &player->muted);

    map_add(&people->players, text_key(player->name.folded), player);
    conn->player = player;
    return player;
}

void player_free(struct player *player)
{
    if (!player)
        return;
    if (!player->people->matches->stopping)
        log_event("%s leaves", player->name.shown);
    if (player->told_game && !channel_has_answered(player->conn->channel, player->told_ping))
        store_set_untold(player->people->store, player->id, player->told_game);
    moves_forget(player);
    challenges_end(player);
    match_exit(&player->at);
    lobby_exit(player);
    map_remove(&player->people->players, text_key(player->name.folded));
    player->conn->player = NULL;
    free(player);
}

void player_dismiss(struct player *player, enum err reason)
{
    conn_close(player->conn, reason);
    player_free(player);
}

void presence_send(struct attendee *attendee, struct message *message)
{
    struct player *player = player_of(attendee);
    conn_send(player->conn, message);
    /* Unless they have just spoken, their link may be dead. They are then told on their return. */
    bool spoke = player->conn->asking || player->conn->deferred;
    if (message->type == MSG_END && player_activity(player) == PLAYING && !spoke) {
        player->told_game = message->end.id;
        player->told_ping = channel_ping(player->conn->channel);
    }
}

void presence_changed(struct attendee *attendee)
{
    struct player *player = player_of(attendee);
    if (player_activity(player) == PLAYING) {
        lobby_stop_waiting(player);
        challenges_end(player);
    }
    activity_changed(player);
}

void presence_ended(const struct match *match)
{
    for (int seat = 0; seat < SEATS; seat++) {
        struct player *player = player_of(match->seated[seat]);
        if (!player)
            continue;
        player->last_game = match->row.summary.id;
        player->had_watchers = match->watchers.count > 0;
        daily_tell(player, match);
        if (match->row.new_ratings[seat])
            player->ratings[game_index(match->record.game)] = match->row.new_ratings[seat];
    }
    for (int i = 0; i < match->watchers.count; i++)
        player_of(map_at(&match->watchers, i))->watched_game = match->row.summary.id;
}
