#include "server/store/upkeep.h"

#include "server/store/db.h"
#include "server/store/disk.h"
#include "server/store/standings.h"

enum err store_load_switches(struct store *store, struct switches *switches)
{
    DB_QUERY(store, "SELECT 'quiet' IN switches, 'locked' IN switches");
    while (db_row(store))
        *switches = (struct switches){db_int(store, 0), db_int(store, 1)};
    return db_done(store);
}

enum err store_save_switches(struct store *store, struct switches switches)
{
    db_begin(store);
    DB_RUN(store, "DELETE FROM switches");
    DB_RUN(store, "INSERT INTO switches SELECT 'quiet' WHERE ? UNION SELECT 'locked' WHERE ?",
           INT(switches.quiet), INT(switches.locked));
    return db_done(store);
}

#define SANCTIONED " FROM players WHERE muted OR id IN (SELECT player FROM bans)"

enum err store_sanctions(struct store *store, int rows, struct sanctions *sanctions)
{
    DB_QUERY(store, "SELECT count(*)" SANCTIONED);
    sanctions->total = db_answer(store);

    DB_QUERY(store,
             "SELECT name, id IN (SELECT player FROM bans), muted != 0" SANCTIONED
             " ORDER BY folded LIMIT ? OFFSET ?",
             INT(MIN(rows, SANCTION_ROWS)), INT(sanctions->first));
    while (db_row(store)) {
        struct sanction *row = &sanctions->rows[sanctions->count++];
        DB_TEXT(store, 0, row->name);
        row->banned = db_int(store, 1);
        row->muted = db_int(store, 2);
    }
    return db_done(store);
}

enum err store_erase(struct store *store, int player)
{
    db_begin(store);
    /* No name that can be typed begins with a space. */
    DB_RUN(store,
           "UPDATE players SET name = '" ERASED_NAME "', folded = ' ' || id, key = NULL,"
           " looks = NULL, muted = 0, last_game = NULL WHERE id = ?",
           INT(player));
    DB_RUN(store, "DELETE FROM bans WHERE player = ? AND key IS NULL", INT(player));
    DB_RUN(store, "DELETE FROM ignores WHERE ? IN (player, other)", INT(player));
    DB_RUN(store, "DELETE FROM standings WHERE player = ?", INT(player));
    standings_recount(store);
    /* Emptied rather than deleted, so that no game's number is ever given to another. */
    DB_RUN(store,
           "UPDATE games SET game = '', level = -1, started = 0, ended = NULL, record = x'',"
           " origin = 0, origin_id = 0 WHERE player0 = ? AND ended NOT NULL AND player1 IS NULL",
           INT(player));
    enum err err = db_done(store);
    if (!err)
        disk_wipe_log(store->disk);
    return err;
}

enum err store_unban_erased(struct store *store)
{
    DB_RUN(store,
           "DELETE FROM bans WHERE player IN (SELECT id FROM players WHERE folded GLOB ' *')");
    return db_done(store);
}

enum err store_find_unfinished(struct store *store, int player, int *id)
{
    DB_QUERY(store,
             "SELECT id FROM games WHERE player0 = ?1 AND ended IS NULL AND level > 0 UNION ALL"
             " SELECT id FROM games WHERE ?1 IN (player0, player1) AND ended IS NULL AND level = 0"
             " LIMIT 1",
             INT(player));
    *id = db_answer(store);
    return db_done(store);
}

#define FINISHED_AFTER "SELECT id, ended FROM games WHERE ended NOT NULL AND id > ?1"
#define A_PAGE " ORDER BY id LIMIT ?2"
#define OF_KEY " IN (SELECT id FROM players WHERE key = ?3)"
#define IN_SEAT(seat) \
    "SELECT * FROM (" FINISHED_AFTER " AND " seat " NOT NULL AND " seat OF_KEY A_PAGE ")"

/* Each has an index, so that none reads through all the games. */
static void query_results(struct store *store, struct results_wanted wanted)
{
    struct value after = INT(wanted.after), rows = INT(PAGE_ROWS);
    struct value key = TEXT(wanted.key ? wanted.key->text : "");
    if (wanted.tournament)
        DB_QUERY(store,
                 FINISHED_AFTER " AND origin = 1 AND origin_id = ?4"
                                " AND (?5 OR player0" OF_KEY " OR player1" OF_KEY ")" A_PAGE,
                 after, rows, key, INT(wanted.tournament), INT(!wanted.key));
    else if (wanted.key)
        DB_QUERY(store, IN_SEAT("player0") " UNION " IN_SEAT("player1") A_PAGE, after, rows, key);
    else
        DB_QUERY(store, FINISHED_AFTER A_PAGE, after, rows);
}

enum err store_results(struct store *store, struct results_wanted wanted, struct results *results)
{
    query_results(store, wanted);
    results->count = 0;
    while (db_row(store))
        results->rows[results->count++] =
            (struct finished){.summary.id = db_int(store, 0), .ended = db_time(store, 1)};

    enum err err = db_done(store);
    for (int i = 0; !err && i < results->count; i++) {
        struct game_row row;
        err = store_load_game(store, results->rows[i].summary.id, &row, NULL);
        if (!err)
            results->rows[i].summary = row.summary;
    }
    return err;
}
