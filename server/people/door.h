/* Who may come in: the password, the lock, and the keys that neither holds back. */
#pragma once

#include "server/people/people.h"

enum {
    WRONG_GUESS_SECONDS = 1,
    GUESSES_WAITING = 40, /* from one address; and never more than half of its connections */
};

/* From the file's first line. Says why if it fails, and the password is then as it was. */
bool door_read_password(struct doorway *door, const char *path);

bool door_is_operator(const struct doorway *door, const struct fingerprint *key);

/* The host's own connection, or an operator's. */
bool door_trusts(const struct doorway *door, const struct conn *conn);

/* The key that a ban or a mute should hold: none where a class shares an operator's account. */
struct fingerprint door_key_to_hold(const struct doorway *door, const struct fingerprint *key);

/* Refuses a name, not used before, that would pass for another or for the program's own. */
enum err door_check_new_name(struct people *people, const struct name *name);

/* After a wrong password, the next from that address waits: its request is postponed. */
enum err door_check_password(const struct doorway *door, struct conn *conn, const char *guess);

/* While the door is locked, refuses a key that owns no name. */
enum err door_check_lock(struct people *people, const struct conn *conn);

/* For a request that gives no name. A key that owns one needs no password. */
enum err door_check_nameless(struct people *people, struct conn *conn, const char *guess);
