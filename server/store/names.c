/* Who owns each name, and what has been decided about them. */
#include "common/looks.h"
#include "server/store/db.h"

static void load_ratings(struct store *store, struct account *account)
{
    DB_QUERY(store,
             "SELECT game, round(rating) FROM standings"
             " WHERE player = ? AND rating NOT NULL",
             INT(account->id));
    while (db_row(store)) {
        char name[WORD_SIZE];
        DB_TEXT(store, 0, name);
        const struct game *game = game_find(name);
        if (game)
            account->ratings[game_index(game)] = db_bounded(store, 1, UINT16_MAX);
    }
}

static void load_ignored(struct store *store, struct account *account)
{
    DB_QUERY(store, "SELECT other FROM ignores WHERE player = ? LIMIT ?", INT(account->id),
             INT(IGNORED_MOST));
    while (db_row(store))
        account->ignored[account->ignored_count++] = db_int(store, 0);
}

enum err store_find_account(struct store *store, const struct name *name, struct account *account)
{
    *account = (struct account){0};
    DB_QUERY(store,
             "SELECT id, name, key, muted, current_game, last_game, folded = ?1 FROM players"
             " WHERE id = (SELECT id FROM players WHERE folded = ?1)",
             TEXT(name->folded));
    while (db_row(store)) {
        account->id = db_int(store, 0);
        DB_TEXT(store, 1, account->name);
        DB_TEXT(store, 2, account->key.text);
        account->muted = db_int(store, 3);
        account->current_game = db_int(store, 4);
        account->last_game = db_int(store, 5);
        if (!db_int(store, 6))
            db_fail(store, "a name leads to another's account");
    }
    if (account->id) {
        load_ratings(store, account);
        load_ignored(store, account);
    }
    return db_done(store);
}

enum err store_check_looks(struct store *store, const struct name *name)
{
    bool misleads = false;
    DB_QUERY(store, "SELECT name FROM players WHERE looks = looks(?) AND folded != ?",
             TEXT(name->shown), TEXT(name->folded));
    while (db_row(store)) {
        char other[NAME_SIZE];
        DB_TEXT(store, 0, other);
        misleads |= looks_alike(name->shown, other);
    }
    enum err err = db_done(store);
    return misleads ? ERR_NAME_MISLEADS : err;
}

enum err store_claim_name(struct store *store, const struct name *name,
                          const struct fingerprint *key, struct account *account)
{
    DB_RUN(store,
           "INSERT INTO players (folded, name, key, looks) VALUES (?1, ?2, ?3, looks(?2))"
           " ON CONFLICT (folded) DO UPDATE SET name = ?2, key = ?3, looks = looks(?2)",
           TEXT(name->folded), TEXT(name->shown), TEXT(key->text));
    if (!account->id)
        account->id = (int)sqlite3_last_insert_rowid(store->sqlite);
    TEXT_COPY(account->name, name->shown);
    account->key = *key;
    return db_done(store);
}

enum err store_count_names(struct store *store, const struct fingerprint *key, int *count)
{
    DB_QUERY(store, "SELECT count(*) FROM players WHERE key = ?", TEXT(key->text));
    *count = db_answer(store);
    return db_done(store);
}

enum err store_release_name(struct store *store, int player)
{
    DB_RUN(store, "UPDATE players SET key = NULL WHERE id = ?", INT(player));
    return db_done(store);
}

enum err store_set_untold(struct store *store, int player, int game)
{
    DB_RUN(store, "UPDATE players SET current_game = ? WHERE id = ? AND current_game IS NULL",
           INT(game), INT(player));
    return db_done(store);
}

enum err store_set_current_game(struct store *store, int player, int game)
{
    DB_RUN(store, "UPDATE players SET current_game = ? WHERE id = ?", ID(game), INT(player));
    return db_done(store);
}

enum err store_set_muted(struct store *store, int player, const struct fingerprint *key, bool muted)
{
    DB_RUN(store, "UPDATE players SET muted = ? WHERE id = ? OR key = ?", INT(muted), INT(player),
           TEXT(key->text));
    return db_done(store);
}

enum err store_key_is_muted(struct store *store, const struct fingerprint *key, bool *muted)
{
    DB_QUERY(store, "SELECT count(*) FROM players WHERE key = ? AND muted", TEXT(key->text));
    *muted = db_answer(store);
    return db_done(store);
}

enum err store_set_ignored(struct store *store, int player, int other, bool ignored)
{
    if (ignored)
        DB_RUN(store, "REPLACE INTO ignores VALUES (?, ?)", INT(player), INT(other));
    else
        DB_RUN(store, "DELETE FROM ignores WHERE player = ? AND other = ?", INT(player),
               INT(other));
    return db_done(store);
}

enum err store_ban(struct store *store, int player, const struct fingerprint *key)
{
    DB_RUN(store,
           "INSERT INTO bans VALUES (?, nullif(?, ''))"
           " ON CONFLICT DO UPDATE SET key = coalesce(excluded.key, key)",
           INT(player), TEXT(key->text));
    return db_done(store);
}

enum err store_unban(struct store *store, int player)
{
    db_begin(store);
    DB_RUN(store, "DELETE FROM bans WHERE player = ?", INT(player));
    DB_RUN(store, "UPDATE bans SET key = NULL WHERE key = (SELECT key FROM players WHERE id = ?)",
           INT(player));
    return db_done(store);
}

enum err store_check_ban(struct store *store, int player, const struct fingerprint *key)
{
    DB_QUERY(store, "SELECT 1 FROM bans WHERE player = ? OR key = ? LIMIT 1", INT(player),
             TEXT(key->text));
    bool banned = db_answer(store);
    enum err err = db_done(store);
    return banned ? ERR_BANNED : err;
}
