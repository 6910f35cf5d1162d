#include "server/people/pairing.h"

#include "server/base/log.h"

enum err player_find_game(const struct player *player, const char *name, const struct game **game)
{
    *game = game_find(name);
    if (!*game)
        return ERR_UNKNOWN_GAME;
    return has_game(player->conn->abilities, *game) ? ERR_NONE : ERR_NEEDS_NEWER;
}

bool player_can_play(const struct player *player, struct wish wish)
{
    struct abilities abilities = player->conn->abilities;
    return has_game(abilities, wish.game) &&
           (!wish.clock.seconds || has_feature(abilities.features, FEATURE_CLOCKS));
}

enum err player_find_wish(const struct player *player, const char *game, struct wish *wish)
{
    enum err err = player_find_game(player, game, &wish->game);
    return !err && !player_can_play(player, *wish) ? ERR_NEEDS_NEWER : err;
}

enum err pairing_start(struct match_plan plan, struct player *first, struct player *second)
{
    struct player *players[SEATS] = {first, second};
    struct attendee *attendees[SEATS] = {0};
    for (int seat = 0; seat < (second ? SEATS : 1); seat++) {
        plan.seats[seat] = (struct seat){.person = players[seat]->id};
        plan.names[seat] = players[seat]->name.shown;
        attendees[seat] = &players[seat]->at;
    }
    /* Otherwise anyone could climb by beating themselves. */
    if (second && fingerprint_equal(&first->conn->key, &second->conn->key))
        plan.rated = false;
    return match_start(first->people->matches, &plan, attendees);
}

enum err pairing_start_by_lot(struct match_plan plan, struct player *one, struct player *other)
{
    return random_seed() & 1 ? pairing_start(plan, one, other) : pairing_start(plan, other, one);
}

static enum err resume(struct match *kept, struct player *player, enum level level)
{
    if (level && level != kept->seats[1].level)
        return ERR_OTHER_LEVEL;
    enum err err = store_set_current_game(player->people->store, player->id, kept->row.summary.id);
    if (!err)
        match_enter(kept, &player->at);
    return err;
}

enum err pairing_open_own(struct player *player, int id, struct match **match)
{
    enum err err = match_open(player->people->matches, id, match);
    if (!err && game_row_seat(&(*match)->row, player->id) == WATCHER) {
        match_release(*match);
        return ERR_STORAGE_DAMAGED;
    }
    if (err != ERR_STORAGE_DAMAGED)
        return err;
    err = store_set_aside(player->people->store, player->id, id);
    if (err)
        return err;
    log_trouble("game %d of %s is damaged, and has been set aside", id, player->name.shown);
    player_notify(player, NOTICE_DAMAGED, player);
    return ERR_NO_SUCH_RECORD;
}

static enum err begin_solo(struct match_plan plan, struct player *player, struct match *replaced)
{
    if (!plan.seats[1].level)
        plan.seats[1].level = LEVEL_NORMAL;
    plan.replaced = replaced;
    enum err err = pairing_start(plan, player, NULL);
    if (!err && replaced)
        player->last_game = replaced->row.summary.id;
    return err;
}

enum err solo_start(struct match_plan plan, struct player *player, bool replace)
{
    int id;
    struct match *kept;
    enum err err = store_find_kept_game(player->people->store, player->id, plan.game, &id);
    if (!err)
        err = id ? pairing_open_own(player, id, &kept) : ERR_NO_SUCH_RECORD;
    if (err)
        return err == ERR_NO_SUCH_RECORD ? begin_solo(plan, player, NULL) : err;

    err = replace ? begin_solo(plan, player, kept) : resume(kept, player, plan.seats[1].level);
    match_release(kept);
    return err;
}

enum err handle_solo(struct player *player, const struct request *request)
{
    struct match_plan plan = {.seats[1].level = request->level, .rated = true};
    enum err err = player_find_game(player, request->game, &plan.game);
    return err ? err : solo_start(plan, player, request->force);
}
