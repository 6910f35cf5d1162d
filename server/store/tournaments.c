/* Standings are not stored: they are the sum of the games' points, so the two cannot disagree. */
#include "server/store/tournaments.h"

#include <time.h>

#include "server/store/db.h"

#define OF_TOURNAMENT "origin = 1 AND origin_id = ?"
_Static_assert(ORIGIN_PLAYERS == 0 && ORIGIN_TOURNAMENT == 1, "as in the queries and the schema");

static void save_entry(struct store *store, int tournament, const struct entry *entry)
{
    DB_RUN(store,
           "REPLACE INTO entrants (tournament, player, pause, barred_until) VALUES (?, ?, ?, ?)",
           INT(tournament), INT(entry->player), INT(entry->pause), INT(entry->barred_until));
}

enum err store_add_tournament(struct store *store, struct tournament_row *row,
                              const struct entry *entries, int count)
{
    db_begin(store);
    DB_RUN(store,
           "INSERT INTO tournaments (lobby, game, seconds, increment, started, ends)"
           " VALUES (?, ?, ?, ?, ?, ?)",
           TEXT(row->lobby), TEXT(row->game->name), INT(row->clock.seconds),
           INT(row->clock.increment), INT(time(NULL)), INT(row->ends));
    row->id = (int)sqlite3_last_insert_rowid(store->sqlite);
    for (int i = 0; i < count; i++)
        save_entry(store, row->id, &entries[i]);
    return db_done(store);
}

enum err store_save_entry(struct store *store, int tournament, const struct entry *entry)
{
    save_entry(store, tournament, entry);
    return db_done(store);
}

void tournaments_count(struct store *store, const struct game_row *row)
{
    const struct game_score *scores = row->scores;
    DB_RUN(store, "UPDATE games SET points0 = ?, points1 = ? WHERE id = ?", INT(scores[0].points),
           INT(scores[1].points), INT(row->summary.id));
    for (int seat = 0; seat < SEATS; seat++)
        save_entry(store, row->summary.tournament,
                   &(struct entry){row->players[seat], .pause = scores[seat].pause,
                                   .barred_until = scores[seat].barred_until});
}

enum err store_end_tournament(struct store *store, int id)
{
    db_begin(store);
    DB_RUN(store, "UPDATE tournaments SET ended = ? WHERE id = ?", INT(time(NULL)), INT(id));
    DB_RUN(store,
           "UPDATE games SET origin = 0, origin_id = 0 WHERE " OF_TOURNAMENT " AND ended IS NULL",
           INT(id));
    return db_done(store);
}

static bool read_tournament(struct store *store, int id, struct tournament_row *row)
{
    bool found = false;
    DB_QUERY(store,
             "SELECT lobby, game, seconds, increment, ends, ended NOT NULL"
             " FROM tournaments WHERE id = ?",
             INT(id));
    while (db_row(store)) {
        char game[WORD_SIZE];
        found = true;
        row->id = id;
        DB_TEXT(store, 0, row->lobby);
        DB_TEXT(store, 1, game);
        row->game = game_find(game);
        row->clock = (struct clock){db_int(store, 2), db_int(store, 3)};
        row->ends = db_time(store, 4);
        row->over = db_int(store, 5);
        if (!row->game || !clock_is_lawful(row->clock))
            db_fail(store, "a tournament is damaged");
    }
    return found;
}

static void read_entries(struct store *store, int id, struct tournament_reader reader)
{
    DB_QUERY(store,
             "SELECT player, name, pause, barred_until"
             " FROM entrants JOIN players ON players.id = player WHERE tournament = ?",
             INT(id));
    while (db_row(store)) {
        struct entry entry = {db_int(store, 0), .pause = db_bounded(store, 2, PAUSE_OTHER - 1),
                              .barred_until = db_time(store, 3)};
        DB_TEXT(store, 1, entry.name);
        if (!reader.entry(reader.data, &entry))
            db_fail(store, "a tournament's entry is damaged");
    }
}

static void read_results(struct store *store, int id, struct tournament_reader reader)
{
    DB_QUERY(store,
             "SELECT player0, player1, points0, points1, ending, winner FROM games"
             " WHERE " OF_TOURNAMENT " ORDER BY id",
             INT(id));
    while (db_row(store)) {
        struct result result = {
            .outcome = {db_bounded(store, 4, ENDING_COUNT - 1), db_bounded(store, 5, NOBODY)}};
        for (int seat = 0; seat < SEATS; seat++) {
            result.players[seat] = db_int(store, seat);
            result.points[seat] = db_bounded(store, 2 + seat, POINTS_FOR_WIN);
        }
        if (!reader.result(reader.data, &result))
            db_fail(store, "a tournament's game is damaged");
    }
}

enum err store_load_tournament(struct store *store, int id, struct tournament_row *row,
                               struct tournament_reader reader)
{
    bool found = read_tournament(store, id, row);
    read_entries(store, id, reader);
    read_results(store, id, reader);
    enum err err = db_done(store);
    return err || found ? err : ERR_NO_TOURNAMENT;
}

enum err store_latest_tournament(struct store *store, const char *lobby, int *id)
{
    if (lobby)
        DB_QUERY(store, "SELECT max(id) FROM tournaments WHERE lobby = ?", TEXT(lobby));
    else
        DB_QUERY(store, "SELECT max(id) FROM tournaments");
    *id = db_answer(store);
    return db_done(store);
}

enum err store_next_open_tournament(struct store *store, int after, int *id)
{
    DB_QUERY(store, "SELECT min(id) FROM tournaments WHERE id > ? AND ended IS NULL", INT(after));
    *id = db_answer(store);
    return db_done(store);
}

enum err store_next_timed_game(struct store *store, int after, int *id)
{
    DB_QUERY(store,
             "SELECT min(id) FROM games INDEXED BY games_timed"
             " WHERE id > ? AND ended IS NULL AND seconds NOT NULL",
             INT(after));
    *id = db_answer(store);
    return db_done(store);
}

enum err store_save_playtime(struct store *store, const struct playtime_row *row)
{
    DB_RUN(store, "REPLACE INTO playtime (id, time, noted, boot, uptime) VALUES (1, ?, ?, ?, ?)",
           INT(row->time), INT(row->date), TEXT(row->uptime.boot), INT(row->uptime.seconds));
    return db_done(store);
}

enum err store_load_playtime(struct store *store, struct playtime_row *row)
{
    *row = (struct playtime_row){0};
    DB_QUERY(store, "SELECT time, noted, boot, uptime FROM playtime WHERE id = 1");
    while (db_row(store)) {
        row->time = db_time(store, 0);
        row->date = db_int64(store, 1);
        DB_TEXT(store, 2, row->uptime.boot);
        row->uptime.seconds = db_int64(store, 3);
    }
    return db_done(store);
}
