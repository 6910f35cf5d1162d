#include "server/people/moves.h"

/* A move names its game and its place in it, so one that is sent again cannot land twice. */
static enum err check(const struct waiting_move *waiting)
{
    const struct attendee *at = &waiting->player->at;
    if (player_activity(waiting->player) != PLAYING)
        return ERR_NO_GAME;
    if (waiting->game != at->match->row.summary.id ||
        waiting->number != at->match->position.moves[at->seat])
        return ERR_STALE_MOVE;
    return ERR_NONE;
}

void moves_make(struct people *people)
{
    struct offer offers[OFFERS_MOST];
    struct conn *movers[OFFERS_MOST];
    int count = 0;
    for (int i = 0; i < people->move_count; i++) {
        const struct waiting_move *waiting = &people->moves[i];
        const struct player *player = waiting->player;
        enum err err = check(waiting);
        if (err) {
            conn_answer(player->conn, err);
            continue;
        }
        movers[count] = player->conn;
        offers[count++] = (struct offer){player->at.match, player->at.seat, .move = waiting->move};
    }
    people->move_count = 0;

    match_move_all(offers, count);
    for (int i = 0; i < count; i++)
        conn_answer(movers[i], offers[i].err);
}

static void on_turn_ends(UNUSED int fd, UNUSED short what, void *people)
{
    moves_make(people);
}

enum err handle_move(struct player *player, const struct request *request)
{
    struct people *people = player->people;
    if (people->move_count == OFFERS_MOST)
        moves_make(people);
    if (people->move_count == 0 &&
        event_base_once(people->base, -1, EV_TIMEOUT, on_turn_ends, people, NULL) != 0)
        return ERR_BUSY;
    people->moves[people->move_count++] =
        (struct waiting_move){player, request->id, request->number, request->move};
    conn_defer(player->conn);
    return ERR_NONE;
}

void moves_forget(const struct player *player)
{
    struct people *people = player->people;
    for (int i = 0; i < people->move_count; i++)
        if (people->moves[i].player == player)
            people->moves[i] = people->moves[--people->move_count];
}
