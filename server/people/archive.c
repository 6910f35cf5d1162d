#include "server/people/archive.h"

#include "common/view.h"
#include "server/net/tailor.h"
#include "server/people/daily.h"
#include "server/people/pairing.h"

enum err archive_load(const struct player *player, int id, struct summary *summary,
                      struct record *record)
{
    if (!id && !player->last_game)
        return ERR_NONE_FINISHED;

    struct game_row row;
    enum err err =
        store_load_game(player->people->store, id ? id : player->last_game, &row, record);
    if (err)
        return err;
    if (!record->outcome.ending)
        return ERR_NO_SUCH_RECORD;
    if (!can_read_game(player->conn->abilities, &row.summary))
        return ERR_NEEDS_NEWER;
    if (daily_would_spoil(player, &row))
        return ERR_NO_WATCHING;
    *summary = row.summary;
    summary->seat = game_row_seat(&row, player->id);
    return ERR_NONE;
}

enum err handle_history(struct player *player, const struct request *request)
{
    struct message message = {.type = MSG_HISTORY, .page.first = request->number};
    enum err err = store_history(player->people->store, player->id, request->rows, &message.page);
    if (!err)
        conn_send(player->conn, &message);
    return err;
}

enum err handle_top(struct player *player, const struct request *request)
{
    const struct game *only = NULL;
    enum err err = *request->game ? player_find_game(player, request->game, &only) : ERR_NONE;

    struct message message = {.type = MSG_TOP, .page.first = only ? request->number : 0};
    int rows = only ? request->rows : MAX(1, request->rows / GAME_COUNT);
    for (int i = 0; !err && i < GAME_COUNT; i++)
        if (!only || only == games[i])
            err = store_top(player->people->store, games[i], rows, &message.page);
    if (!err)
        conn_send(player->conn, &message);
    return err;
}

enum err handle_replay(struct player *player, const struct request *request)
{
    struct message message = {.type = MSG_REPLAY};
    struct replay *replay = &message.replay;
    struct record record;
    enum err err = archive_load(player, request->id, &replay->summary, &record);
    if (err)
        return err;

    struct position position;
    uint8_t buffer[VIEW_SIZE];
    record_replay(&record, request->number, &position);
    replay->view = view_of(&position, replay->summary.id, replay->summary.seat, true, buffer);
    conn_send(player->conn, &message);
    return ERR_NONE;
}
