#include "server/store/schema.h"

static const char version_1[] =
    "CREATE TABLE players ("
    "  id INTEGER PRIMARY KEY,"
    "  folded TEXT NOT NULL UNIQUE,"
    "  name TEXT NOT NULL,"
    "  key TEXT," /* NULL once released */
    "  muted INTEGER NOT NULL DEFAULT 0,"
    "  current_game INTEGER,"
    "  last_game INTEGER);"
    "CREATE INDEX players_by_key ON players (key);"

    "CREATE TABLE bans (player INTEGER PRIMARY KEY REFERENCES players, key TEXT);"
    "CREATE INDEX bans_by_key ON bans (key);"

    "CREATE TABLE ignores ("
    "  player INTEGER REFERENCES players,"
    "  other INTEGER REFERENCES players,"
    "  PRIMARY KEY (player, other)) WITHOUT ROWID;"

    "CREATE TABLE games ("
    "  id INTEGER PRIMARY KEY,"
    "  game TEXT NOT NULL,"
    "  level INTEGER NOT NULL,"
    "  player0 INTEGER NOT NULL REFERENCES players,"
    "  player1 INTEGER REFERENCES players," /* NULL for the computer */
    "  score0 INTEGER NOT NULL, score1 INTEGER NOT NULL,"
    "  practice INTEGER NOT NULL,"
    "  started INTEGER NOT NULL, deserted INTEGER, ended INTEGER," /* seconds since 1970 */
    "  ending INTEGER NOT NULL DEFAULT 0,"
    "  winner INTEGER NOT NULL DEFAULT 2,"
    "  old_rating0 INTEGER, old_rating1 INTEGER, new_rating0 INTEGER, new_rating1 INTEGER,"
    "  moves INTEGER NOT NULL DEFAULT 0,"
    "  record BLOB NOT NULL);"
    "CREATE INDEX games_finished0 ON games (player0) WHERE ended NOT NULL;"
    "CREATE INDEX games_finished1 ON games (player1) WHERE ended NOT NULL AND player1 NOT NULL;"
    "CREATE UNIQUE INDEX games_kept ON games (player0, game) WHERE ended IS NULL AND level > 0;"
    "CREATE INDEX games_running ON games (deserted) WHERE ended IS NULL AND level = 0;"

    "CREATE TABLE standings ("
    "  player INTEGER REFERENCES players, game TEXT, level INTEGER, practice INTEGER,"
    "  wins INTEGER NOT NULL, losses INTEGER NOT NULL, draws INTEGER NOT NULL,"
    "  rating REAL, deviation REAL, volatility REAL,"
    "  PRIMARY KEY (player, game, level, practice)) WITHOUT ROWID;"
    "CREATE INDEX standings_by_rating ON standings (game, rating) WHERE rating NOT NULL;";

static const char version_2[] =
    /* What operators have switched on. */
    "CREATE TABLE switches (name TEXT PRIMARY KEY) WITHOUT ROWID;"

    /* The key by which names that look alike are found. */
    "ALTER TABLE players ADD looks TEXT; UPDATE players SET looks = looks(name);"
    "CREATE INDEX players_by_looks ON players (looks);"

    /* Ratings gain their bounds, and `deserted` turns from a date into the hours waited. */
    "UPDATE standings SET rating = min(max(rating, 100), 4000),"
    " deviation = min(coalesce(deviation, 350), 350),"
    " volatility = min(coalesce(volatility, 0.1), 0.1) WHERE rating NOT NULL;"
    "UPDATE games SET deserted = 0 WHERE deserted NOT NULL;"

    "ALTER TABLE games ADD origin INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE games ADD origin_id INTEGER NOT NULL DEFAULT 0;"

    /* Clocks and tournaments. Times that are not dates are microseconds of playtime. */
    "CREATE TABLE playtime ("
    "  id INTEGER PRIMARY KEY, time INTEGER NOT NULL,"
    "  noted INTEGER NOT NULL, boot TEXT NOT NULL, uptime INTEGER NOT NULL);"
    "ALTER TABLE games ADD seconds INTEGER; ALTER TABLE games ADD increment INTEGER;"
    "ALTER TABLE games ADD left0 INTEGER; ALTER TABLE games ADD left1 INTEGER;"
    "ALTER TABLE games ADD since INTEGER;"
    "ALTER TABLE games ADD points0 INTEGER; ALTER TABLE games ADD points1 INTEGER;"
    "CREATE INDEX games_timed ON games (id) WHERE ended IS NULL AND seconds NOT NULL;"
    "CREATE INDEX games_by_tournament ON games (origin_id) WHERE origin = 1;"
    "CREATE TABLE tournaments ("
    "  id INTEGER PRIMARY KEY,"
    "  lobby TEXT NOT NULL,"
    "  game TEXT NOT NULL, seconds INTEGER NOT NULL, increment INTEGER NOT NULL,"
    "  ends INTEGER NOT NULL,"
    "  started INTEGER NOT NULL, ended INTEGER);"
    "CREATE INDEX tournaments_by_lobby ON tournaments (lobby);"
    "CREATE TABLE entrants ("
    "  tournament INTEGER REFERENCES tournaments, player INTEGER REFERENCES players,"
    "  pause INTEGER NOT NULL, barred_until INTEGER NOT NULL,"
    "  PRIMARY KEY (tournament, player)) WITHOUT ROWID;"

    "CREATE UNIQUE INDEX games_daily ON games (player0, origin_id) WHERE game = 'daily';"

    /* Each seat's moves as a review grades them; NULL until asked for. */
    "ALTER TABLE games ADD quality0 INTEGER;"
    "ALTER TABLE games ADD quality1 INTEGER;"

    /* Bests, from the games so far. Wins with as many setbacks after them are one run. */
    "ALTER TABLE standings ADD run INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE standings ADD longest_run INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE standings ADD quickest INTEGER NOT NULL DEFAULT 0;"
    "WITH seats (seat) AS (VALUES (0), (1)),"
    " results AS ("
    "  SELECT iif(seat, player1, player0) AS player, game, level, practice, ended, id,"
    "   winner = seat AS won, iif(winner = seat AND ending IN (1, 2), (moves + 1) / 2, NULL) AS took"
    "  FROM games, seats WHERE ended NOT NULL),"
    " marked AS ("
    "  SELECT *, sum(NOT won) OVER ("
    "   PARTITION BY player, game, level, practice ORDER BY ended DESC, id DESC) AS setbacks"
    "  FROM results),"
    " runs AS ("
    "  SELECT player, game, level, practice, setbacks, sum(won) AS length, min(took) AS took"
    "  FROM marked GROUP BY 1, 2, 3, 4, 5),"
    " bests AS ("
    "  SELECT player, game, level, practice, max(iif(setbacks, 0, length)) AS latest,"
    "   max(length) AS longest, coalesce(min(took), 0) AS took"
    "  FROM runs GROUP BY 1, 2, 3, 4)"
    "UPDATE standings SET run = latest, longest_run = longest, quickest = took FROM bests"
    " WHERE (bests.player, bests.game, bests.level, bests.practice) ="
    "  (standings.player, standings.game, standings.level, standings.practice);";

const char *const schema_steps[SCHEMA_VERSION] = {version_1, version_2};
