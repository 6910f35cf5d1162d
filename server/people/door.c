#include "server/people/door.h"

#include <errno.h>
#include <stdlib.h>

#include "common/looks.h"
#include "common/sys/files.h"
#include "server/base/log.h"

bool door_read_password(struct doorway *door, const char *path)
{
    enum { SIZE_MOST = 1 << 16 };
    char *text = file_read_text(path, SIZE_MOST), password[TEXT_SIZE];
    if (!text && errno == EILSEQ)
        return log_failure("the password file %s is not UTF-8 text; save it as that", path);
    if (!text)
        return log_failure("cannot read the password file %s (%s); check its path and permissions",
                           path, strerror(errno));
    text[strcspn(text, "\r\n")] = '\0';
    bool found = text_tidy(password, sizeof password, text) && *password;
    free(text);
    if (!found)
        return log_failure("the first line of %s is no password; write one there, in UTF-8 and of "
                           "at most %d bytes",
                           path, TEXT_SIZE - 1);
    SHA256((const uint8_t *)password, strlen(password), door->password_hash);
    door->has_password = true;
    return true;
}

/* Hashes are compared, so that not even the length shows in the time taken. */
static bool is_password(const struct doorway *door, const char *guess)
{
    char password[TEXT_SIZE];
    uint8_t hash[SHA256_DIGEST_LENGTH];
    return text_tidy(password, sizeof password, guess) &&
           SHA256((const uint8_t *)password, strlen(password), hash) &&
           CRYPTO_memcmp(hash, door->password_hash, sizeof hash) == 0;
}

bool door_is_operator(const struct doorway *door, const struct fingerprint *key)
{
    for (int i = 0; i < door->operator_count; i++)
        if (fingerprint_equal(&door->operators[i], key))
            return true;
    return false;
}

bool door_trusts(const struct doorway *door, const struct conn *conn)
{
    return conn->attached || door_is_operator(door, &conn->key);
}

struct fingerprint door_key_to_hold(const struct doorway *door, const struct fingerprint *key)
{
    return door_is_operator(door, key) ? (struct fingerprint){""} : *key;
}

enum err door_check_new_name(struct people *people, const struct name *name)
{
    if (people->door.alone)
        return ERR_NONE;
    return looks_reserved(name->shown) ? ERR_NAME_MISLEADS : store_check_looks(people->store, name);
}

/* Those who guess must leave room at their address for those who need no password. */
static bool may_wait(const struct conn *conn)
{
    int waiting = conn->address->postponed, most = conn->all->most_per_address;
    return waiting < GUESSES_WAITING && (!most || waiting < most / 2);
}

enum err door_check_password(const struct doorway *door, struct conn *conn, const char *guess)
{
    if (!door->has_password || door_trusts(door, conn))
        return ERR_NONE;
    if (!*guess)
        return ERR_PASSWORD_NEEDED;
    int64_t wait = budget_wait(&conn->address->guesses, 0);
    if (wait)
        return may_wait(conn) ? conn_postpone(conn, wait) : ERR_BUSY;
    if (is_password(door, guess))
        return ERR_NONE;
    budget_spend(&conn->address->guesses, WRONG_GUESS_SECONDS * SECOND);
    return ERR_WRONG_PASSWORD;
}

enum err door_check_lock(struct people *people, const struct conn *conn)
{
    if (!people->switches.locked || door_trusts(&people->door, conn))
        return ERR_NONE;
    int names = 0;
    enum err err = store_count_names(people->store, &conn->key, &names);
    return !err && names == 0 ? ERR_LOCKED : err;
}

enum err door_check_nameless(struct people *people, struct conn *conn, const char *guess)
{
    if (conn->player || door_trusts(&people->door, conn))
        return ERR_NONE;
    int names = 0;
    enum err err = store_check_ban(people->store, 0, &conn->key);
    if (!err)
        err = store_count_names(people->store, &conn->key, &names);
    return !err && names == 0 ? door_check_password(&people->door, conn, guess) : err;
}
