/* Running totals and ratings, so that no list ever has to add up the games. */
#include "server/store/standings.h"

#include <math.h>
#include <string.h>

#include "server/store/db.h"
#include "server/store/rating.h"

#define SELECT_STANDING                                             \
    "SELECT name, game, level, practice, wins, losses, draws,"      \
    "  round(rating), round(deviation), run, longest_run, quickest" \
    " FROM standings JOIN players ON players.id = player"

void standings_recount(struct store *store)
{
    memset(store->ranked, 0, sizeof store->ranked);
}

static struct rating load_rating(struct store *store, int player, const char *game)
{
    struct rating rating = RATING_OF_NEWCOMER;
    bool newcomer = true;
    DB_QUERY(store,
             "SELECT rating, deviation, volatility FROM standings"
             " WHERE player = ? AND game = ? AND level = 0 AND practice = 0 AND +rating NOT NULL",
             INT(player), TEXT(game));
    for (; db_row(store); newcomer = false)
        rating = rating_bounded(
            (struct rating){db_real(store, 0), db_real(store, 1), db_real(store, 2)});
    if (newcomer)
        standings_recount(store);
    return rating;
}

static struct bests read_bests(struct store *store, int column)
{
    return (struct bests){db_bounded(store, column, INT32_MAX - 1),
                          db_bounded(store, column + 1, INT32_MAX - 1),
                          db_bounded(store, column + 2, UINT16_MAX)};
}

static void improve_bests(struct store *store, struct game_row *row, int winner)
{
    const struct summary *summary = &row->summary;
    DB_QUERY(store,
             "SELECT run, longest_run, quickest FROM standings"
             " WHERE player = ? AND game = ? AND level = ? AND practice = ?",
             INT(row->players[winner]), TEXT(summary->game), INT(summary->level),
             INT(row->practice));
    while (db_row(store))
        row->old_bests = read_bests(store, 0);

    struct bests *bests = &row->new_bests;
    *bests = row->old_bests;
    bests->run++;
    bests->longest_run = MAX(bests->longest_run, bests->run);
    /* The seats take turns, but for the daily fleet's. */
    int moves = row->origin.kind == ORIGIN_DAILY ? summary->moves : (summary->moves + 1) / 2;
    if (ending_is_outright(summary->outcome.ending) &&
        (!bests->quickest || moves < bests->quickest))
        bests->quickest = moves;
}

static void count_result(struct store *store, struct game_row *row, int seat)
{
    const struct summary *summary = &row->summary;
    int winner = summary->outcome.winner;
    if (seat == winner)
        improve_bests(store, row, seat);
    struct bests bests = seat == winner ? row->new_bests : (struct bests){0};
    DB_RUN(store,
           "INSERT INTO standings"
           " (player, game, level, practice, wins, losses, draws, run, longest_run, quickest)"
           " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT DO UPDATE"
           " SET wins = wins + ?5, losses = losses + ?6, draws = draws + ?7, run = ?8,"
           "  longest_run = iif(?5, ?9, longest_run), quickest = iif(?5, ?10, quickest)",
           INT(row->players[seat]), TEXT(summary->game), INT(summary->level), INT(row->practice),
           INT(winner == seat), INT(winner == other_seat(seat)), INT(winner == NOBODY),
           INT(bests.run), INT(bests.longest_run), INT(bests.quickest));
}

static int shown(struct rating rating)
{
    return (int)round(rating.value);
}

static void rate(struct store *store, struct game_row *row)
{
    const char *game = row->summary.game;
    int winner = row->summary.outcome.winner;
    struct rating before[SEATS];
    for (int seat = 0; seat < SEATS; seat++)
        before[seat] = load_rating(store, row->players[seat], game);

    for (int seat = 0; seat < SEATS; seat++) {
        struct rated_game played = {before[other_seat(seat)],
                                    winner == NOBODY ? 0.5 : winner == seat};
        struct rating after = rating_update(before[seat], &played, 1);
        row->old_ratings[seat] = shown(before[seat]);
        row->new_ratings[seat] = shown(after);
        DB_RUN(store,
               "UPDATE standings SET rating = ?, deviation = ?, volatility = ?"
               " WHERE player = ? AND game = ? AND level = 0 AND practice = 0",
               REAL(after.value), REAL(after.deviation), REAL(after.volatility),
               INT(row->players[seat]), TEXT(game));
    }
}

void standings_count(struct store *store, struct game_row *row)
{
    for (int seat = 0; seat < SEATS && row->players[seat]; seat++)
        count_result(store, row, seat);
    if (!row->summary.level && !row->practice)
        rate(store, row);
}

int standings_total(struct store *store, int player)
{
    DB_QUERY(store, "SELECT sum(wins + losses + draws) FROM standings WHERE player = ?",
             INT(player));
    return db_answer(store);
}

static void read_standings(struct store *store, struct page *page)
{
    while (db_row(store)) {
        struct standing *standing = &page->standings[page->count++];
        DB_TEXT(store, 0, standing->name);
        DB_TEXT(store, 1, standing->game);
        standing->level = db_bounded(store, 2, LEVEL_COUNT - 1);
        standing->practice = db_int(store, 3);
        standing->wins = db_int(store, 4);
        standing->losses = db_int(store, 5);
        standing->draws = db_int(store, 6);
        standing->rating = db_bounded(store, 7, UINT16_MAX);
        standing->deviation = db_bounded(store, 8, UINT16_MAX);
        standing->bests = read_bests(store, 9);
    }
}

enum err store_stats(struct store *store, int player, struct page *page)
{
    DB_QUERY(store, SELECT_STANDING " WHERE player = ? ORDER BY game, level, practice LIMIT ?",
             INT(player), INT(PAGE_ROWS - page->count));
    read_standings(store, page);
    page->total = page->count;
    return db_done(store);
}

enum err store_top(struct store *store, const struct game *game, int rows, struct page *page)
{
    int *ranked = &store->ranked[game_index(game)];
    if (!*ranked) {
        DB_QUERY(store, "SELECT count(*) FROM standings WHERE game = ? AND rating NOT NULL",
                 TEXT(game->name));
        *ranked = db_answer(store);
    }
    page->total += *ranked;
    DB_QUERY(store,
             SELECT_STANDING " WHERE game = ? AND rating NOT NULL"
                             " ORDER BY rating DESC LIMIT ? OFFSET ?",
             TEXT(game->name), INT(MIN(rows, PAGE_ROWS - page->count)), INT(page->first));
    read_standings(store, page);
    return db_done(store);
}

bool store_has_finished(struct store *store, int player, const struct game *game)
{
    DB_QUERY(store, "SELECT 1 FROM standings WHERE player = ? AND game = ? LIMIT 1", INT(player),
             TEXT(game->name));
    bool finished = db_answer(store);
    db_done(store);
    return finished;
}
