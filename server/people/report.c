#include "server/people/report.h"

#include "server/people/door.h"
#include "server/store/tournaments.h"

enum err handle_status(struct people *people, struct conn *conn, const struct request *request)
{
    /* Whoever asks needs most to hear that the database fails, and the door consults it. */
    enum err err = door_check_nameless(people, conn, request->text);
    if (err_is_storage(err))
        err = door_check_password(&people->door, conn, request->text);
    if (err)
        return err;

    struct message message = {.type = MSG_STATUS};
    message.status = (struct status){
        .version = VERSION,
        .uptime = (int)((clock_now() - people->started) / SECOND),
        .players = people->players.count,
        .games = people->matches->by_id.count,
        .trouble = people->door.saving ? store_check(people->store) : ERR_STORAGE,
    };
    conn_send(conn, &message);
    return ERR_NONE;
}

enum err report_admit(struct people *people, struct conn *conn, const struct request *request)
{
    int latest = 0;
    enum err err = door_check_lock(people, conn);
    if (!err)
        err = door_check_nameless(people, conn, request->text);
    if (!err)
        err = store_latest_tournament(people->store, NULL, &latest);
    return !err && request->id > latest ? ERR_NO_TOURNAMENT : err;
}

enum err handle_results(struct people *people, struct conn *conn, const struct request *request)
{
    struct results_wanted wanted = {door_trusts(&people->door, conn) ? NULL : &conn->key,
                                    request->id, request->number};
    struct message message = {.type = MSG_RESULTS};
    struct results *results = &message.results;
    enum err err = report_admit(people, conn, request);
    for (int page = 0; !err && page < EXPORT_PAGES; page++) {
        err = store_results(people->store, wanted, results);
        if (!err)
            conn_send(conn, &message);
        if (results->count < PAGE_ROWS)
            break;
        wanted.after = results->rows[PAGE_ROWS - 1].summary.id;
        conn_charge(conn, 1);
    }
    return err;
}
