#include "server/people/challenge.h"

#include "server/people/daily.h"
#include "server/people/pairing.h"

/* Someone who has just begun a game needs no word of the challenges that this ended. */
static void tell(const struct player *player, enum notice_kind kind, const struct player *about,
                 struct wish wish)
{
    if (player_activity(player) != PLAYING && !player_ignores(player, about))
        player_notify_wish(player, kind, about, wish);
}

static void forget(struct player *challenger)
{
    map_remove(&challenger->challenge.target->challengers, id_key(&challenger->id));
    challenger->challenge = (struct challenge){0};
}

static void turn_down(struct player *challenger, enum notice_kind why)
{
    tell(challenger, why, challenger->challenge.target, challenger->challenge.wish);
    forget(challenger);
}

void challenge_withdraw(struct player *player)
{
    if (!player->challenge.target)
        return;
    tell(player->challenge.target, NOTICE_WITHDRAWN, player, player->challenge.wish);
    forget(player);
}

void challenges_end(struct player *player)
{
    challenge_withdraw(player);
    while (player->challengers.count > 0)
        turn_down(map_at(&player->challengers, 0), NOTICE_UNAVAILABLE);
}

/* The wins of each seat in a run of rematches, counting the game in this row. */
static void carry_score(const struct game_row *row, int score[SEATS], bool swapped)
{
    for (int seat = 0; seat < SEATS; seat++)
        score[swapped ? other_seat(seat) : seat] = game_row_score(row, seat);
}

/* They are told, not seated: only their client knows whether they are still looking. */
static void call_watchers(const struct player *player, int game)
{
    const struct map *players = &player->people->players;
    for (int i = 0; player->had_watchers && i < players->count; i++) {
        const struct player *each = map_at(players, i);
        if (each->watched_game == game && !each->is_script)
            player_notify(each, NOTICE_PLAYS_AGAIN, player);
    }
}

static enum err begin(struct player *challenger, struct challenge challenge)
{
    struct match_plan plan = {challenge.wish.game, .clock = challenge.wish.clock, .rated = true};
    if (!challenge.rematch_of)
        return pairing_start_by_lot(plan, challenger, challenge.target);

    struct game_row before;
    enum err err = store_load_game(challenger->people->store, challenge.rematch_of, &before, NULL);
    if (err)
        return err;
    carry_score(&before, plan.score, true);
    err = game_row_seat(&before, challenger->id) == 0
              ? pairing_start(plan, challenge.target, challenger)
              : pairing_start(plan, challenger, challenge.target);
    if (!err)
        call_watchers(challenger->had_watchers ? challenger : challenge.target, before.summary.id);
    return err;
}

static enum err ask(struct player *player, struct challenge challenge)
{
    struct player *target = challenge.target;
    if (target == player)
        return ERR_YOURSELF;
    if (!player_can_play(target, challenge.wish))
        return ERR_THEY_NEED_NEWER;
    if (player_activity(target) == PLAYING)
        return ERR_PLAYER_BUSY;

    /* Two who ask each other for the same game have agreed. */
    if (target->challenge.target == player && wish_equal(target->challenge.wish, challenge.wish))
        return challenge.rematch_of ? begin(player, challenge) : begin(target, target->challenge);

    if (player->challenge.target != target || !wish_equal(player->challenge.wish, challenge.wish)) {
        challenge_withdraw(player);
        player->challenge = challenge;
        map_add(&target->challengers, id_key(&player->id), player);
        tell(target, challenge.rematch_of ? NOTICE_REMATCH : NOTICE_CHALLENGE, player,
             challenge.wish);
    }
    player_notify_wish(player, NOTICE_ASKED, target, challenge.wish);
    return ERR_NONE;
}

enum err handle_challenge(struct player *player, const struct request *request)
{
    struct challenge challenge = {.wish.clock = request->clock};
    enum err err = player_find_wish(player, request->game, &challenge.wish);
    if (!err)
        err = player_find(player->people, request->name, &challenge.target);
    return err ? err : ask(player, challenge);
}

static enum err rematch_computer(struct player *player, const struct game_row *last,
                                 const struct game *game, bool replace)
{
    struct match_plan plan = {game, .seats[1].level = last->summary.level, .rated = true};
    carry_score(last, plan.score, false);
    enum err err = solo_start(plan, player, replace);
    if (!err)
        call_watchers(player, last->summary.id);
    return err;
}

static enum err rematch_person(struct player *player, const struct game_row *last, struct wish wish)
{
    struct challenge challenge = {.wish = wish, .rematch_of = last->summary.id};
    const char *opponent = last->summary.names[last->players[0] == player->id];
    if (player_find(player->people, opponent, &challenge.target))
        return ERR_PLAYER_GONE;
    return ask(player, challenge);
}

enum err handle_rematch(struct player *player, const struct request *request)
{
    struct game_row last;
    if (!player->last_game)
        return ERR_NONE_FINISHED;
    enum err err = store_load_game(player->people->store, player->last_game, &last, NULL);
    if (err)
        return err;
    if (last.origin.kind == ORIGIN_DAILY)
        return handle_daily(player, request);

    struct wish wish = {.clock = last.summary.clock};
    err = player_find_wish(player, last.summary.game, &wish);
    if (err)
        return err;
    return last.summary.level ? rematch_computer(player, &last, wish.game, request->force)
                              : rematch_person(player, &last, wish);
}

/* The one who is named or, with no name, the only one. */
static enum err find_challenger(const struct player *player, const char *typed,
                                struct player **found)
{
    if (*typed) {
        bool asking =
            !player_find(player->people, typed, found) && (*found)->challenge.target == player;
        return asking ? ERR_NONE : ERR_NO_CHALLENGE;
    }

    *found = NULL;
    for (int i = 0; i < player->challengers.count; i++) {
        struct player *challenger = map_at(&player->challengers, i);
        if (player_ignores(player, challenger))
            continue;
        if (*found)
            return ERR_WHICH_CHALLENGE;
        *found = challenger;
    }
    return *found ? ERR_NONE : ERR_NO_CHALLENGE;
}

enum err handle_accept(struct player *player, const struct request *request)
{
    struct player *challenger;
    enum err err = find_challenger(player, request->name, &challenger);
    if (err)
        return err;
    /* The offer may have changed while its answer was on the way. */
    struct wish seen = {game_find(request->game), request->clock};
    if (*request->game && !wish_equal(challenger->challenge.wish, seen))
        return ERR_NO_CHALLENGE;
    return begin(challenger, challenger->challenge);
}

enum err handle_decline(struct player *player, const struct request *request)
{
    struct player *challenger;
    enum err err = find_challenger(player, request->name, &challenger);
    if (!err)
        turn_down(challenger, NOTICE_DECLINED);
    return err;
}
