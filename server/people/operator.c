#include "server/people/operator.h"

#include "server/base/log.h"
#include "server/people/door.h"
#include "server/people/presence.h"

struct subject {
    struct account account;
    struct player *player; /* NULL if not connected */
};

static enum err find_subject(const struct player *by, const char *typed, struct subject *subject)
{
    enum err err = account_find(by->people, typed, &subject->account);
    player_find(by->people, typed, &subject->player);
    return !err && subject->player == by ? ERR_YOURSELF : err;
}

/* The same, for what disconnects them, which nobody may do to the host. */
static enum err find_removable(const struct player *by, const char *typed, struct subject *subject)
{
    enum err err = find_subject(by, typed, subject);
    return !err && subject->player && subject->player->conn->attached ? ERR_PROTECTED : err;
}

static enum err done(const struct player *by, const char *verb, const struct subject *subject)
{
    log_event("%s %s %s", by->name.shown, verb, subject->account.name);
    return ERR_NONE;
}

enum err handle_kick(struct player *player, const struct request *request)
{
    struct subject subject;
    enum err err = find_removable(player, request->name, &subject);
    if (err)
        return err;
    if (!subject.player)
        return ERR_PLAYER_GONE;
    player_dismiss(subject.player, ERR_KICKED);
    return done(player, "kicks", &subject);
}

enum err handle_ban(struct player *player, const struct request *request)
{
    struct people *people = player->people;
    struct subject subject;
    enum err err = find_removable(player, request->name, &subject);
    if (err)
        return err;

    struct fingerprint key = door_key_to_hold(&people->door, &subject.account.key);
    err = store_ban(people->store, subject.account.id, &key);
    if (err)
        return err;

    /* Backwards, since a dismissal moves the last player into the gap. */
    for (int i = people->players.count - 1; i >= 0; i--) {
        struct player *each = map_at(&people->players, i);
        if (each->id == subject.account.id || fingerprint_equal(&each->conn->key, &key))
            player_dismiss(each, ERR_BANNED);
    }
    return done(player, "bans", &subject);
}

enum err handle_unban(struct player *player, const struct request *request)
{
    struct subject subject;
    enum err err = find_subject(player, request->name, &subject);
    if (err == ERR_NO_SUCH_PLAYER && strcmp(request->name, ERASED_NAME) == 0) {
        TEXT_COPY(subject.account.name, "the erased");
        err = store_unban_erased(player->people->store);
    } else if (!err) {
        err = store_unban(player->people->store, subject.account.id);
    }
    return err ? err : done(player, "unbans", &subject);
}

enum err handle_mute(struct player *player, const struct request *request)
{
    struct people *people = player->people;
    bool muting = request->type == REQ_MUTE;
    struct subject subject;
    enum err err = find_subject(player, request->name, &subject);
    if (err)
        return err;
    struct fingerprint key = door_key_to_hold(&people->door, &subject.account.key);
    err = store_set_muted(people->store, subject.account.id, &key, muting);
    if (err)
        return err;

    for (int i = 0; i < people->players.count; i++) {
        struct player *each = map_at(&people->players, i);
        if (each == subject.player || fingerprint_equal(&each->conn->key, &key)) {
            each->muted = muting;
            player_notify(each, muting ? NOTICE_MUTED : NOTICE_UNMUTED, player);
        }
    }
    return done(player, muting ? "mutes" : "unmutes", &subject);
}

enum err handle_release(struct player *player, const struct request *request)
{
    struct subject subject;
    enum err err = find_removable(player, request->name, &subject);
    if (err)
        return err;

    err = store_release_name(player->people->store, subject.account.id);
    if (err)
        return err;
    if (subject.player)
        player_dismiss(subject.player, ERR_RELEASED);
    return done(player, "releases", &subject);
}

static void unname_in_matches(const struct map *matches, int person)
{
    for (int i = 0; i < matches->count; i++) {
        struct game_row *row = &((struct match *)map_at(matches, i))->row;
        int seat = game_row_seat(row, person);
        if (seat != WATCHER)
            TEXT_COPY(row->summary.names[seat], ERASED_NAME);
    }
}

/* False if there is none, or if it cannot be ended now: it is then lost by absence, or never played
 * again. */
static bool resign_a_game(struct people *people, int person)
{
    struct match *match;
    int id;
    if (store_find_unfinished(people->store, person, &id) || !id ||
        match_open(people->matches, id, &match))
        return false;
    int winner = game_row_seat(&match->row, person) == 0 ? 1 : 0;
    enum err err = match_end(match, (struct outcome){ENDING_RESIGNED, winner});
    match_release(match);
    return !err;
}

enum err operator_erase(struct player *player, const char *name, int *erased)
{
    struct people *people = player->people;
    struct subject subject;
    enum err err = find_removable(player, name, &subject);
    if (!err)
        err = store_erase(people->store, subject.account.id);
    if (err)
        return err;

    *erased = subject.account.id;
    unname_in_matches(&people->matches->by_id, *erased);
    while (resign_a_game(people, *erased))
        continue;
    if (subject.player)
        player_dismiss(subject.player, ERR_ERASED);
    store_erase(people->store, *erased); /* again, for what those endings have counted */
    return done(player, "erases", &subject);
}

enum err handle_bans(struct player *player, const struct request *request)
{
    struct switches switches = player->people->switches;
    struct message message = {
        .type = MSG_BANS,
        .bans = {.quiet = switches.quiet, .locked = switches.locked, .first = request->number},
    };
    enum err err = store_sanctions(player->people->store, request->rows, &message.bans);
    if (!err)
        conn_send(player->conn, &message);
    return err;
}

void operator_load_switches(struct people *people)
{
    store_load_switches(people->store, &people->switches);
    if (people->switches.quiet)
        log_event("chat is off until an operator types \"quiet off\"");
    if (people->switches.locked)
        log_event("new keys are kept out until an operator types \"unlock\"");
}

static enum err set_switches(const struct player *by, struct switches switches, const char *deed)
{
    enum err err = store_save_switches(by->people->store, switches);
    if (err)
        return err;
    by->people->switches = switches;
    log_event("%s %s", by->name.shown, deed);
    return ERR_NONE;
}

enum err handle_quiet(struct player *player, const struct request *request)
{
    const struct people *people = player->people;
    struct switches switches = people->switches;
    if (switches.quiet == request->force)
        return ERR_NONE;
    switches.quiet = request->force;
    enum err err =
        set_switches(player, switches, switches.quiet ? "turns chat off" : "turns chat on");

    for (int i = 0; !err && i < people->players.count; i++) {
        const struct player *each = map_at(&people->players, i);
        if (each != player)
            player_notify(each, switches.quiet ? NOTICE_QUIET : NOTICE_UNQUIET, player);
    }
    return err;
}

enum err handle_lock(struct player *player, const struct request *request)
{
    struct switches switches = player->people->switches;
    switches.locked = request->type == REQ_LOCK;
    return set_switches(player, switches, switches.locked ? "locks the door" : "unlocks the door");
}
