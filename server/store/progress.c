#include "server/store/progress.h"

#include "server/store/db.h"

/* How far back a trend looks, so that its cost is bounded. */
enum { TREND_REACH = 5 * TREND_GAMES, LEAST_MOVES = 6 };

enum err store_trend(struct store *store, int player, struct trend *trend)
{
    trend->count = 0;
    DB_QUERY(store,
             "SELECT * FROM ("
             "  SELECT id, game, coalesce(iif(player0 = ?1, quality0, quality1), ?2) FROM games"
             "  WHERE id IN ("
             "    SELECT id FROM games WHERE player0 = ?1 AND ended NOT NULL UNION ALL"
             "    SELECT id FROM games WHERE player1 = ?1 AND ended NOT NULL"
             "    ORDER BY id DESC LIMIT ?3)"
             "  AND moves >= ?4 AND NOT (practice AND level) ORDER BY id DESC LIMIT ?5)"
             " ORDER BY id",
             INT(player), INT(QUALITY_UNKNOWN), INT(TREND_REACH), INT(LEAST_MOVES),
             INT(TREND_GAMES));
    while (db_row(store)) {
        struct graded_game *graded = &trend->games[trend->count++];
        graded->id = db_int(store, 0);
        DB_TEXT(store, 1, graded->game);
        graded->quality = db_bounded(store, 2, QUALITY_NONE);
    }
    return db_done(store);
}

enum err store_set_quality(struct store *store, int game, int seat, int quality)
{
    DB_RUN(store,
           "UPDATE games SET quality0 = iif(?2, quality0, ?3), quality1 = iif(?2, ?3, quality1)"
           " WHERE id = ?1",
           INT(game), INT(seat), INT(quality));
    return db_done(store);
}

enum err store_find_daily(struct store *store, int player, int day, int *id)
{
    DB_QUERY(store, "SELECT id FROM games WHERE game = 'daily' AND player0 = ? AND origin_id = ?",
             INT(player), INT(day));
    *id = db_answer(store);
    return db_done(store);
}

enum err store_daily_streak(struct store *store, int player, int day, int *streak)
{
    DB_QUERY(store,
             "WITH RECURSIVE tried (day) AS (VALUES (?2) UNION ALL"
             "  SELECT day - 1 FROM tried CROSS JOIN games"
             "  WHERE game = 'daily' AND player0 = ?1 AND origin_id = day AND ending = ?3)"
             " SELECT count(*) - 1 FROM tried",
             INT(player), INT(day), INT(ENDING_SUNK));
    *streak = db_answer(store);
    return db_done(store);
}
