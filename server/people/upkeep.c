#include "server/people/upkeep.h"

#include "server/base/log.h"
#include "server/people/player.h"

void upkeep_load(struct people *people)
{
    store_load_switches(people->store, &people->switches);
    if (people->switches.quiet)
        log_event("chat is off until an operator types \"quiet off\"");
    if (people->switches.locked)
        log_event("new keys are kept out until an operator types \"unlock\"");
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
        if (each != player && has_feature(each->conn->abilities.features, FEATURE_UPKEEP))
            player_notify(each, switches.quiet ? NOTICE_QUIET : NOTICE_UNQUIET, player->name.shown,
                          (struct wish){0});
    }
    return err;
}

enum err handle_lock(struct player *player, const struct request *request)
{
    struct switches switches = player->people->switches;
    switches.locked = request->type == REQ_LOCK;
    return set_switches(player, switches, switches.locked ? "locks the door" : "unlocks the door");
}
