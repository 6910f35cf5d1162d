#include "server/people/chat.h"

#include "server/people/lobby.h"

enum {
    HEARERS_A_MESSAGE = 20, /* what a speaker is charged for a large audience */
    BURST = SECOND / 8,     /* well within what a hearer may have unread */
};

/* The speaker always hears their own line, and before its answer. */
static void deliver(const struct player *from, const struct player *to, struct broadcast *line)
{
    enum audience audience = line->message->chat.audience;
    if (!to || (audience == TO_LOBBY && player_activity(to) == PLAYING))
        return;
    if (to == from)
        conn_send(to->conn, line->message);
    else if (audience == TO_ALL || !player_ignores(to, from))
        conn_broadcast(to->conn, line);
}

/* The time that a line keeps its audience: for each of them to read, or for us to send to all. */
static int64_t line_cost(const char *text, int hearers)
{
    int64_t reading = (int64_t)(strlen(text) + NAME_SIZE) * SECOND / 1024 / CHAT_KIB_A_SECOND;
    return MAX(reading, (int64_t)hearers * SECOND / CHAT_HEARERS_A_SECOND);
}

/*
 * Books the line's turn, and postpones it until then. An address pays double, so that whatever it
 * says it leaves half of the time to others. That is not asked of players, whose moves would wait.
 */
static enum err await_turn(struct conn *conn, struct budget *audience, bool playing, int64_t cost)
{
    if (conn->has_waited || !audience)
        return ERR_NONE;
    bool by_address = !playing && conns_limit_addresses(conn->all);
    int64_t wait = budget_wait(audience, BURST);
    int64_t own_wait = by_address ? budget_wait(&conn->address->chat, BURST) : 0;
    wait = MAX(wait, own_wait);
    if (wait > (int64_t)CHAT_WAIT_SECONDS * SECOND)
        return ERR_TOO_MUCH_CHAT;

    budget_spend(audience, cost);
    if (by_address)
        budget_spend(&conn->address->chat, 2 * cost);
    return wait ? conn_postpone(conn, wait) : ERR_NONE;
}

/* `budget` may be NULL. */
static enum err speak(struct player *from, enum audience audience, const struct map *hearers,
                      struct budget *budget, const char *text)
{
    if (!*text)
        return ERR_USAGE;
    enum err err =
        await_turn(from->conn, budget, audience == TO_TABLE, line_cost(text, hearers->count));
    if (err)
        return err;

    struct message message = {.type = MSG_CHAT, .chat.audience = audience};
    struct broadcast line = {&message, .is_chat = true};
    TEXT_COPY(message.chat.from, from->name.shown);
    TEXT_COPY(message.chat.text, text);
    for (int seat = 0; audience == TO_TABLE && seat < SEATS; seat++)
        deliver(from, player_of(from->at.match->seated[seat]), &line);
    for (int i = 0; i < hearers->count; i++)
        deliver(from, map_at(hearers, i), &line);
    conn_charge(from->conn, hearers->count / HEARERS_A_MESSAGE);
    return ERR_NONE;
}

enum err handle_say(struct player *player, const struct request *request)
{
    if (player->muted)
        return ERR_MUTED;
    if (player->people->switches.quiet && !player->is_operator)
        return ERR_QUIET;
    struct match *match = player->at.match;
    if (!match)
        return speak(player, TO_LOBBY, &player->lobby->members, &player->lobby->chat,
                     request->text);
    return speak(player, player->at.seat == WATCHER ? TO_WATCHERS : TO_TABLE, &match->watchers,
                 &match->chat[player->at.seat], request->text);
}

enum err handle_announce(struct player *player, const struct request *request)
{
    return speak(player, TO_ALL, &player->people->players, NULL, request->text);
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
