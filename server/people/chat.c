#include "server/people/chat.h"

#include "server/people/lobby.h"

enum { HEARERS_A_MESSAGE = 20 }; /* what a speaker is charged for a large audience */

static void deliver(const struct player *from, const struct player *to, struct message *message)
{
    enum audience audience = message->chat.audience;
    if (!to || (audience == TO_LOBBY && player_activity(to) == PLAYING))
        return;
    if (audience == TO_ALL || !player_ignores(to, from))
        conn_send(to->conn, message);
}

static enum err speak(struct player *from, enum audience audience, const struct map *hearers,
                      const char *text)
{
    if (!*text)
        return ERR_USAGE;
    struct message message = {.type = MSG_CHAT, .chat.audience = audience};
    TEXT_COPY(message.chat.from, from->name.shown);
    TEXT_COPY(message.chat.text, text);

    for (int seat = 0; audience == TO_TABLE && seat < SEATS; seat++)
        deliver(from, player_of(from->at.match->seated[seat]), &message);
    for (int i = 0; i < hearers->count; i++)
        deliver(from, map_at(hearers, i), &message);
    conn_charge(from->conn, hearers->count / HEARERS_A_MESSAGE);
    return ERR_NONE;
}

enum err handle_say(struct player *player, const struct request *request)
{
    if (player->muted)
        return ERR_MUTED;
    if (!player->at.match)
        return speak(player, TO_LOBBY, &player->lobby->members, request->text);
    return speak(player, player->at.seat == WATCHER ? TO_WATCHERS : TO_TABLE,
                 &player->at.match->watchers, request->text);
}

enum err handle_announce(struct player *player, const struct request *request)
{
    return speak(player, TO_ALL, &player->people->players, request->text);
}

enum err handle_ignore(struct player *player, const struct request *request)
{
    bool ignoring = request->type == REQ_IGNORE;
    struct account other;
    enum err err = account_find(player->people, request->name, &other);
    if (err)
        return err;
    if (other.id == player->id)
        return ERR_YOURSELF;

    int place = 0;
    while (place < player->ignored_count && player->ignored[place] != other.id)
        place++;
    if (ignoring == (place < player->ignored_count))
        return ERR_NONE;
    if (ignoring && place == IGNORED_MOST)
        return ERR_TOO_MANY_IGNORED;

    err = store_set_ignored(player->people->store, player->id, other.id, ignoring);
    if (err)
        return err;
    if (ignoring)
        player->ignored[player->ignored_count++] = other.id;
    else
        player->ignored[place] = player->ignored[--player->ignored_count];
    return ERR_NONE;
}
