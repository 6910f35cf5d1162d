#include "server/play/match.h"

#include <limits.h>
#include <stdlib.h>
#include <time.h>

#include "server/base/log.h"
#include "server/people/challenge.h"
#include "server/people/lobby.h"
#include "server/play/computer.h"

static struct match *match_new(struct server *server, const struct game_row *row,
                               const struct record *record)
{
    struct match *match = xalloc(sizeof *match);
    match->server = server;
    match->row = *row;
    match->record = *record;
    match->holds = 1;
    record_replay(record, INT_MAX, &match->position);
    clocks_init(match);
    map_add(&server->matches, id_key(&match->row.summary.id), match);
    return match;
}

enum err match_open(struct server *server, int id, struct match **match)
{
    *match = map_find(&server->matches, id_key(&id));
    if (*match) {
        (*match)->holds++;
        return ERR_NONE;
    }

    struct game_row row;
    struct record record;
    enum err err = store_load_game(server->store, id, &row, &record);
    if (!err)
        *match = match_new(server, &row, &record);
    return err;
}

static void free_if_unused(struct match *match)
{
    if (match->holds > 0 || match->players[0] || match->players[1] || match->watchers.count > 0)
        return;
    map_remove(&match->server->matches, id_key(&match->row.summary.id));
    clocks_free(match);
    timer_free(match->retry);
    free(match);
}

void match_release(struct match *match)
{
    match->holds--;
    free_if_unused(match);
}

struct view view_of(const struct position *position, int id, int viewer, bool ended,
                    uint8_t buffer[VIEW_SIZE])
{
    struct view view = {.id = id, .over = ended};
    for (int seat = 0; seat < SEATS; seat++) {
        view.moves[seat] = position->moves[seat];
        view.may_move[seat] = !ended && position_may_move(position, seat);
    }
    view.state = position_view(position, ended && viewer == WATCHER ? 0 : viewer, ended, buffer);
    return view;
}

/* Always a whole view, never a difference, so resuming and watching need nothing of their own. */
static void send_view(const struct match *match, const struct player *player, int seat)
{
    uint8_t buffer[VIEW_SIZE];
    struct message message = {.type = MSG_VIEW};
    message.view = view_of(&match->position, match->row.summary.id, seat,
                           match->record.outcome.ending, buffer);
    conn_send(player->conn, &message);
}

static void send_start(const struct match *match, const struct player *player, int seat,
                       bool resumed)
{
    struct message message = {.type = MSG_START, .start = {match->row.summary, .resumed = resumed}};
    message.start.summary.seat = seat;
    message.start.newcomer =
        !resumed && seat != WATCHER &&
        !store_has_finished(match->server->store, player->id, match->record.game);
    conn_send(player->conn, &message);
    send_view(match, player, seat);
}

static void send_end(const struct match *match, const struct player *player, int seat)
{
    const struct game_row *row = &match->row;
    struct message message = {.type = MSG_END,
                              .end = {row->summary.id, .outcome = row->summary.outcome}};
    for (int each = 0; each < SEATS; each++)
        message.end.score[each] = game_row_score(row, each);
    if (seat != WATCHER) {
        message.end.old_rating = row->old_ratings[seat];
        message.end.new_rating = row->new_ratings[seat];
    }
    conn_send(player->conn, &message);
}

void match_send_result(const struct match *match, const struct player *player)
{
    int seat = game_row_seat(&match->row, player->id);
    send_start(match, player, seat, seat != WATCHER);
    send_end(match, player, seat);
}

/* The seats and then the watchers, by number. NULL for an empty seat. */
static struct player *present(const struct match *match, int index)
{
    return index < SEATS ? match->players[index] : map_at(&match->watchers, index - SEATS);
}

static int places(const struct match *match)
{
    return SEATS + match->watchers.count;
}

void match_notify(const struct match *match, enum notice_kind kind, int seat, int seconds)
{
    for (int i = 0; i < places(match); i++)
        if (i != seat || kind == NOTICE_OVERDUE)
            player_notify(present(match, i), kind, match->row.summary.names[seat],
                          match->record.game, seconds);
}

static void sit(struct match *match, struct player *player, int seat)
{
    match_exit(player);
    player->match = match;
    player->seat = seat;
    if (seat == WATCHER) {
        map_add(&match->watchers, id_key(&player->id), player);
    } else {
        match->players[seat] = player;
        lobby_stop_waiting(player);
    }
    player_changed(player);
}

static void rise(struct match *match, struct player *player)
{
    if (player->seat == WATCHER)
        map_remove(&match->watchers, id_key(&player->id));
    else
        match->players[player->seat] = NULL;
    player->match = NULL;
    player_changed(player);
}

void match_enter(struct match *match, struct player *player)
{
    int seat = game_row_seat(&match->row, player->id);
    sit(match, player, seat);
    send_start(match, player, seat, seat != WATCHER);
    if (seat != WATCHER) {
        challenges_end(player);
        match_notify(match, NOTICE_BACK, seat, 0);
        clocks_returned(match, seat);
        computer_prompt(match);
    }
    clocks_describe(match, player);
}

void match_exit(struct player *player)
{
    struct match *match = player->match;
    if (!match)
        return;
    rise(match, player);
    if (player->seat != WATCHER)
        clocks_left(match, player->seat);
    free_if_unused(match);
}

static struct game_row row_for(const struct pairing *pairing)
{
    struct player *const *players = pairing->players;
    struct game_row row = {
        .summary = {.seat = WATCHER,
                    .level = pairing->level,
                    .outcome = {ENDING_NONE, NOBODY},
                    .started = time(NULL)},
        /* Otherwise anyone could climb by beating themselves. */
        .practice = players[1] && fingerprint_equal(&players[0]->conn->key, &players[1]->conn->key),
    };
    TEXT_COPY(row.summary.game, pairing->game->name);
    for (int seat = 0; seat < SEATS; seat++) {
        TEXT_COPY(row.summary.names[seat],
                  players[seat] ? players[seat]->name.shown : COMPUTER_NAME);
        row.players[seat] = players[seat] ? players[seat]->id : 0;
        row.score[seat] = pairing->score[seat];
    }
    return row;
}

enum err match_start(const struct pairing *pairing)
{
    struct server *server = pairing->players[0]->server;
    struct game_row row = row_for(pairing);
    struct secret secret;
    struct record record;
    random_fill(&secret, sizeof secret);
    record_start(&record, pairing->game, &secret);
    enum err err = store_add_game(server->store, &row, &record);
    if (err)
        return err;

    struct match *match = match_new(server, &row, &record);
    int people = pairing->level ? 1 : SEATS;
    for (int seat = 0; seat < people; seat++)
        sit(match, pairing->players[seat], seat);
    for (int seat = 0; seat < people; seat++) {
        challenges_end(pairing->players[seat]);
        send_start(match, pairing->players[seat], seat, false);
    }
    log_event("game %d begins: %s, %s against %s", row.summary.id, row.summary.game,
              row.summary.names[0], row.summary.names[1]);
    clocks_restart_move(match);
    match_release(match);
    return ERR_NONE;
}

enum err match_start_by_lot(struct player *one, struct player *other, const struct game *game)
{
    bool heads = random_seed() & 1;
    return match_start(
        &(struct pairing){game, .players = {heads ? one : other, heads ? other : one}});
}

/* First to whoever has been waiting for this. */
static void send_views(const struct match *match)
{
    int first = !position_may_move(&match->position, 0);
    for (int i = 0; i < places(match); i++) {
        const struct player *player = present(match, i < SEATS ? i ^ first : i);
        if (player)
            send_view(match, player, player->seat);
    }
}

static void disband(struct match *match)
{
    const struct game_row *row = &match->row;
    log_event("game %d ends: %s", row->summary.id, ending_name(row->summary.outcome.ending));
    for (int i = places(match) - 1; i >= 0; i--) {
        struct player *player = present(match, i);
        if (!player)
            continue;
        if (i < SEATS)
            player->last_game = row->summary.id;
        if (i < SEATS && row->new_ratings[i])
            player->ratings[game_index(match->record.game)] = row->new_ratings[i];
        send_end(match, player, player->seat);
        rise(match, player);
    }
    free_if_unused(match);
}

/* Stored before anyone is told: what a player has seen must outlive a crash. */
static enum err advance(struct match *match, const struct position *next,
                        const struct record *record)
{
    struct store *store = match->server->store;
    struct game_row row = match->row;
    row.summary.moves = next->moves[0] + next->moves[1];
    row.summary.outcome = record->outcome;
    row.practice |= record->outcome.ending == ENDING_ABANDONED && record->outcome.winner == NOBODY;

    const bool told[SEATS] = {match->players[0], match->players[1]};
    enum err err = record->outcome.ending ? store_finish_game(store, &row, record, told)
                                          : store_save_game(store, &row, record);
    if (err)
        return err;

    match->row = row;
    match->position = *next;
    match->record = *record;
    send_views(match);
    if (record->outcome.ending)
        disband(match);
    return ERR_NONE;
}

enum err match_move(struct match *match, int seat, const struct move *move)
{
    bool both_may_move = position_may_move(&match->position, other_seat(seat));
    struct position next = match->position;
    enum err err = position_apply(&next, seat, move);
    if (err)
        return err;

    struct record record = match->record;
    record_add(&record, (struct step){seat, *move});
    record.outcome = position_outcome(&next);
    err = advance(match, &next, &record);
    if (err || record.outcome.ending)
        return err;

    /* One fleet coming in gives the other no more time. */
    if (!both_may_move)
        clocks_restart_move(match);
    computer_prompt(match);
    return ERR_NONE;
}

enum err match_end(struct match *match, struct outcome outcome)
{
    struct position last = match->position;
    struct record record = match->record;
    record.outcome = outcome;
    return advance(match, &last, &record);
}
