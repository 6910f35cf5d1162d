/* Games, running and finished. */
#include <time.h>

#include "server/store/db.h"
#include "server/store/standings.h"
#include "server/store/tournaments.h"

#define SELECT_GAME                                                                    \
    "SELECT games.id, game, level, started, moves, ending, winner, practice,"          \
    "  player0, player1, first.name, iif(level, '" COMPUTER_NAME                       \
    "', second.name), score0, score1,"                                                 \
    "  old_rating0, old_rating1, new_rating0, new_rating1, record, origin, origin_id," \
    "  seconds, increment, left0, left1, since, ended"                                 \
    " FROM games LEFT JOIN players first ON first.id = player0"                        \
    " LEFT JOIN players second ON second.id = player1"

enum { RECORD_COLUMN = 18, ENDED_COLUMN = 26 };

static void read_game(struct store *store, struct game_row *row)
{
    *row = (struct game_row){.summary.seat = WATCHER};
    struct summary *summary = &row->summary;
    summary->id = db_int(store, 0);
    DB_TEXT(store, 1, summary->game);
    summary->level = db_bounded(store, 2, LEVEL_COUNT - 1);
    summary->started = MAX(db_int64(store, 3), 0);
    summary->moves = db_bounded(store, 4, UINT16_MAX);
    summary->outcome.ending = db_bounded(store, 5, ENDING_COUNT - 1);
    summary->outcome.winner = db_bounded(store, 6, NOBODY);
    row->practice = db_int(store, 7);
    row->origin = (struct origin){db_bounded(store, 19, ORIGIN_COUNT - 1), db_int(store, 20)};
    summary->tournament = origin_tournament(row->origin);
    summary->clock = (struct clock){db_int(store, 21), db_int(store, 22)};
    if ((summary->clock.seconds || summary->clock.increment) && !clock_is_lawful(summary->clock))
        db_fail(store, "a game's clock is damaged");
    row->times = (struct game_times){{db_time(store, 23), db_time(store, 24)}, db_time(store, 25)};
    for (int seat = 0; seat < SEATS; seat++) {
        row->players[seat] = db_int(store, 8 + seat);
        DB_TEXT(store, 10 + seat, summary->names[seat]);
        row->score[seat] = db_bounded(store, 12 + seat, INT32_MAX - 1);
        row->old_ratings[seat] = db_bounded(store, 14 + seat, UINT16_MAX);
        row->new_ratings[seat] = db_bounded(store, 16 + seat, UINT16_MAX);
    }
}

int game_row_seat(const struct game_row *row, int player)
{
    return row->players[0] == player ? 0 : row->players[1] == player ? 1 : WATCHER;
}

int game_row_score(const struct game_row *row, int seat)
{
    return row->score[seat] + (row->summary.outcome.winner == seat);
}

static void add_game(struct store *store, struct game_row *row, const struct record *record)
{
    uint8_t buffer[RECORD_SIZE];
    DB_RUN(store,
           "INSERT INTO games"
           " (game, level, player0, player1, score0, score1, practice, started, record, origin,"
           "  origin_id, seconds, increment, left0, left1, since)"
           " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
           TEXT(row->summary.game), INT(row->summary.level), ID(row->players[0]),
           ID(row->players[1]), INT(row->score[0]), INT(row->score[1]), INT(row->practice),
           INT(row->summary.started), BLOB(record_encode(record, buffer)), INT(row->origin.kind),
           INT(row->origin.id), ID(row->summary.clock.seconds), ID(row->summary.clock.increment),
           INT(row->times.left[0]), INT(row->times.left[1]), INT(row->times.since));
    row->summary.id = (int)sqlite3_last_insert_rowid(store->sqlite);
    for (int seat = 0; seat < SEATS; seat++)
        DB_RUN(store, "UPDATE players SET current_game = ? WHERE id = ?", INT(row->summary.id),
               INT(row->players[seat]));
}

enum err store_add_game(struct store *store, struct game_row *row, const struct record *record)
{
    db_begin(store);
    add_game(store, row, record);
    return db_done(store);
}

/* A damaged page may read as any values at all. `record` may be NULL. */
static bool is_sound(struct store *store, const struct game_row *row, struct record *record)
{
    const struct summary *summary = &row->summary;
    const struct game *game = game_find_any(summary->game);
    bool ended = sqlite3_column_type(store->current, ENDED_COLUMN) != SQLITE_NULL;
    if (!game || !row->players[0] || row->players[0] == row->players[1] ||
        !summary->level == !row->players[1] || ended != (summary->outcome.ending != ENDING_NONE) ||
        !*summary->names[0] || !*summary->names[1])
        return false;
    return !record || (record_decode(record, db_blob(store, RECORD_COLUMN)) &&
                       record->game == game && record->outcome.ending == summary->outcome.ending &&
                       record->outcome.winner == summary->outcome.winner);
}

enum err store_load_game(struct store *store, int id, struct game_row *row, struct record *record)
{
    bool found = false;
    DB_QUERY(store, SELECT_GAME " WHERE games.id = ? AND game != ''", INT(id));
    while (db_row(store)) {
        found = true;
        read_game(store, row);
        if (row->summary.id != id || !is_sound(store, row, record))
            db_fail(store, "a game's record is damaged");
    }
    enum err err = db_done(store);
    return err || found ? err : ERR_NO_SUCH_RECORD;
}

static void save_game(struct store *store, const struct game_row *row, const struct record *record)
{
    uint8_t buffer[RECORD_SIZE];
    DB_RUN(store,
           "UPDATE games SET practice = ?, moves = ?, record = ?, left0 = ?, left1 = ?, since = ?"
           " WHERE id = ?",
           INT(row->practice), INT(row->summary.moves), BLOB(record_encode(record, buffer)),
           INT(row->times.left[0]), INT(row->times.left[1]), INT(row->times.since),
           INT(row->summary.id));
}

enum err store_save_game(struct store *store, const struct game_row *row,
                         const struct record *record)
{
    save_game(store, row, record);
    return db_done(store);
}

enum err store_save_games(struct store *store, const struct running_game running[], int count)
{
    db_begin(store);
    for (int i = 0; i < count; i++)
        save_game(store, running[i].row, running[i].record);
    return db_done(store);
}

static void finish_game(struct store *store, struct game_row *row, const struct record *record,
                        const bool told[SEATS])
{
    const struct summary *summary = &row->summary;
    save_game(store, row, record);
    standings_count(store, row);
    if (summary->tournament)
        tournaments_count(store, row);
    DB_RUN(store,
           "UPDATE games SET ended = ?, ending = ?, winner = ?, deserted = NULL,"
           " old_rating0 = ?, old_rating1 = ?, new_rating0 = ?, new_rating1 = ? WHERE id = ?",
           INT(time(NULL)), INT(summary->outcome.ending), INT(summary->outcome.winner),
           ID(row->old_ratings[0]), ID(row->old_ratings[1]), ID(row->new_ratings[0]),
           ID(row->new_ratings[1]), INT(summary->id));
    for (int seat = 0; seat < SEATS; seat++)
        DB_RUN(store,
               "UPDATE players SET last_game = ?1, current_game = nullif(current_game, ?2)"
               " WHERE id = ?3",
               INT(summary->id), INT(told[seat] ? summary->id : 0), INT(row->players[seat]));
}

enum err store_finish_game(struct store *store, struct game_row *row, const struct record *record,
                           const bool told[SEATS])
{
    db_begin(store);
    finish_game(store, row, record, told);
    return db_done(store);
}

enum err store_replace_game(struct store *store, struct game_row *old_row,
                            const struct record *old_record, struct game_row *row,
                            const struct record *record)
{
    db_begin(store);
    finish_game(store, old_row, old_record, (bool[SEATS]){false});
    add_game(store, row, record);
    return db_done(store);
}

/* With a level below 0 and no end, it is in none of the lists of games. */
enum err store_set_aside(struct store *store, int player, int id)
{
    db_begin(store);
    DB_RUN(store,
           "UPDATE games SET level = -1, ended = NULL, seconds = NULL, origin = 0, origin_id = -id"
           " WHERE id = ? AND (ended IS NULL OR ending = 0)",
           INT(id));
    DB_RUN(store, "UPDATE players SET current_game = NULL WHERE id = ? AND current_game = ?",
           INT(player), INT(id));
    return db_done(store);
}

enum err store_find_kept_game(struct store *store, int player, const struct game *game, int *id)
{
    DB_QUERY(store,
             "SELECT id FROM games WHERE player0 = ? AND game = ? AND ended IS NULL AND level > 0",
             INT(player), TEXT(game->name));
    *id = db_answer(store);
    return db_done(store);
}

enum err store_visit_solo_games(struct store *store, int player, const struct game *game,
                                enum level level, int most, record_visitor *visit, void *context)
{
    DB_QUERY(store,
             "SELECT record FROM games"
             " WHERE player0 = ? AND ended NOT NULL AND game = ? AND level = ?"
             " ORDER BY id DESC LIMIT ?",
             INT(player), TEXT(game->name), INT(level), INT(most));
    while (db_row(store)) {
        struct record record;
        if (record_decode(&record, db_blob(store, 0)) && record.game == game)
            visit(context, &record);
    }
    return db_done(store);
}

enum err store_set_deserted(struct store *store, int id, bool deserted)
{
    DB_RUN(store, "UPDATE games SET deserted = iif(?, 0, NULL) WHERE id = ?", INT(deserted),
           INT(id));
    return db_done(store);
}

#define RUNNING " WHERE ended IS NULL AND level = 0"

enum err store_desert_all(struct store *store)
{
    DB_RUN(store, "UPDATE games SET deserted = 0" RUNNING " AND deserted IS NULL");
    return db_done(store);
}

enum err store_age_deserted(struct store *store)
{
    DB_RUN(store, "UPDATE games SET deserted = deserted + 1" RUNNING " AND deserted NOT NULL");
    return db_done(store);
}

enum err store_find_deserted(struct store *store, int hours, int *id)
{
    DB_QUERY(store, "SELECT id FROM games" RUNNING " AND deserted >= ? LIMIT 1", INT(hours));
    *id = db_answer(store);
    return db_done(store);
}

enum err store_history(struct store *store, int player, int rows, struct page *page)
{
    page->total = standings_total(store, player);
    /* The two indexes are merged as they are read, so only the page's own games are touched. */
    DB_QUERY(store,
             SELECT_GAME " WHERE games.id IN ("
                         "  SELECT id FROM games WHERE player0 = ?1 AND ended NOT NULL UNION ALL"
                         "  SELECT id FROM games WHERE player1 = ?1 AND ended NOT NULL"
                         "  ORDER BY id DESC LIMIT ?2 OFFSET ?3)"
                         " ORDER BY games.id DESC",
             INT(player), INT(MIN(rows, PAGE_ROWS - page->count)), INT(page->first));
    while (db_row(store)) {
        struct game_row row;
        read_game(store, &row);
        row.summary.seat = game_row_seat(&row, player);
        page->games[page->count++] = row.summary;
    }
    return db_done(store);
}
