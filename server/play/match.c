#include "server/play/match.h"

#include <limits.h>
#include <stdlib.h>
#include <time.h>

#include "server/base/log.h"
#include "server/play/computer.h"
#include "server/play/tell.h"

#define TIMING(match, call, ...) \
    ((match)->timing->call ? (match)->timing->call(match, ##__VA_ARGS__) : (void)0)

static struct match *match_new(struct matches *all, const struct game_row *row,
                               const struct record *record)
{
    struct match *match = xalloc(sizeof *match);
    match->all = all;
    match->row = *row;
    match->record = *record;
    for (int seat = 0; seat < SEATS; seat++)
        match->seats[seat] =
            (struct seat){row->players[seat], row->players[seat] ? LEVEL_NONE : row->summary.level};
    match->holds = 1;
    record_replay(record, INT_MAX, &match->position);
    map_add(&all->by_id, id_key(&match->row.summary.id), match);
    match->timing = all->calls->timing_for(row);
    TIMING(match, open);
    return match;
}

struct match *match_find(const struct matches *all, int id)
{
    return map_find(&all->by_id, id_key(&id));
}

enum err match_open(struct matches *all, int id, struct match **match)
{
    *match = match_find(all, id);
    if (*match) {
        match_hold(*match);
        return ERR_NONE;
    }

    struct game_row row;
    struct record record;
    enum err err = store_load_game(all->store, id, &row, &record);
    if (!err)
        *match = match_new(all, &row, &record);
    return err;
}

void match_hold(struct match *match)
{
    match->holds++;
}

void match_release(struct match *match)
{
    if (--match->holds > 0 || match->seated[0] || match->seated[1] || match->watchers.count > 0)
        return;
    map_remove(&match->all->by_id, id_key(&match->row.summary.id));
    TIMING(match, close);
    computer_free(match->computer);
    free(match);
}

static void sit(struct match *match, struct attendee *attendee, int seat)
{
    match_exit(attendee);
    attendee->match = match;
    attendee->seat = seat;
    if (seat == WATCHER)
        map_add(&match->watchers, id_key(&attendee->person), attendee);
    else
        match->seated[seat] = attendee;
}

static void rise(struct match *match, struct attendee *attendee)
{
    if (attendee->seat == WATCHER)
        map_remove(&match->watchers, id_key(&attendee->person));
    else
        match->seated[attendee->seat] = NULL;
    attendee->match = NULL;
    match->all->calls->changed(attendee);
}

void match_enter(struct match *match, struct attendee *attendee)
{
    int seat = game_row_seat(&match->row, attendee->person);
    match_hold(match); /* they may be its last watcher already */
    sit(match, attendee, seat);
    match->all->calls->changed(attendee);
    tell_start(match, attendee, seat, seat != WATCHER);
    if (seat != WATCHER) {
        tell_all(match, NOTICE_BACK, seat, 0);
        TIMING(match, returned, seat);
        computer_prompt(match);
    }
    TIMING(match, describe, attendee);
    match_release(match);
}

void match_exit(struct attendee *attendee)
{
    struct match *match = attendee->match;
    if (!match)
        return;
    match_hold(match);
    rise(match, attendee);
    if (attendee->seat != WATCHER)
        TIMING(match, left, attendee->seat);
    match_release(match);
}

static struct game_row row_for(const struct match_plan *plan)
{
    struct game_row row = {
        .summary = {.seat = WATCHER,
                    .level = plan->seats[1].level,
                    .outcome = {ENDING_NONE, NOBODY},
                    .started = time(NULL),
                    .clock = plan->clock,
                    .tournament = origin_tournament(plan->origin)},
        .origin = plan->origin,
        .practice = !plan->rated,
    };
    TEXT_COPY(row.summary.game, plan->game->name);
    for (int seat = 0; seat < SEATS; seat++) {
        row.players[seat] = plan->seats[seat].person;
        TEXT_COPY(row.summary.names[seat], row.players[seat] ? plan->names[seat] : COMPUTER_NAME);
        row.score[seat] = plan->score[seat];
    }
    return row;
}

static void seat_everyone(struct match *match, struct attendee *const attendees[SEATS])
{
    for (int seat = 0; seat < SEATS; seat++)
        if (attendees[seat])
            sit(match, attendees[seat], seat);
    TIMING(match, began);
    for (int seat = 0; seat < SEATS; seat++) {
        if (attendees[seat]) {
            match->all->calls->changed(attendees[seat]);
            tell_start(match, attendees[seat], seat, false);
        }
    }
}

static void log_end(const struct summary *summary)
{
    int winner = summary->outcome.winner, first = winner == NOBODY ? 0 : winner;
    log_event("game %d ends: %s, %s %s %s", summary->id, ending_name(summary->outcome.ending),
              summary->names[first], winner == NOBODY ? "draws with" : "beats",
              summary->names[other_seat(first)]);
}

static void disband(struct match *match)
{
    log_end(&match->row.summary);
    match_hold(match);
    TIMING(match, ended);
    tell_views(match);
    match->all->calls->ended(match->all->owner, match);
    for (int i = match_places(match) - 1; i >= 0; i--) {
        struct attendee *attendee = match_attendee(match, i);
        if (attendee) {
            tell_end(match, attendee, attendee->seat);
            rise(match, attendee);
        }
    }
    match_release(match);
}

static enum err add_in_place_of(struct match *kept, struct game_row *row,
                                const struct record *record)
{
    struct game_row old_row = kept->row;
    struct record old_record = kept->record;
    old_row.summary.outcome = old_record.outcome = (struct outcome){ENDING_RESIGNED, 1};
    enum err err = store_replace_game(kept->all->store, &old_row, &old_record, row, record);
    if (err)
        return err;
    kept->row = old_row;
    kept->record = old_record;
    disband(kept);
    return ERR_NONE;
}

enum err match_start(struct matches *all, const struct match_plan *plan,
                     struct attendee *const attendees[SEATS])
{
    struct game_row row = row_for(plan);
    struct secret secret;
    struct record record;
    random_fill(&secret, sizeof secret);
    record_start(&record, plan->game, plan->secret ? plan->secret : &secret);
    const struct timing *timing = all->calls->timing_for(&row);
    if (timing->prepare)
        timing->prepare(all, plan->game, &row);
    enum err err = plan->replaced ? add_in_place_of(plan->replaced, &row, &record)
                                  : store_add_game(all->store, &row, &record);
    if (err)
        return err;
    if (match_find(all, row.summary.id)) /* the table has lost a game that is being played */
        return ERR_STORAGE_DAMAGED;

    log_event("game %d begins: %s, %s against %s", row.summary.id, row.summary.game,
              row.summary.names[0], row.summary.names[1]);
    struct match *match = match_new(all, &row, &record);
    seat_everyone(match, attendees);
    computer_prompt(match);
    match_release(match);
    return ERR_NONE;
}

/* Nothing is proved by a game that one never moved in, or that both have walked away from. */
static bool was_contested(const struct position *last, struct outcome outcome)
{
    return last->moves[0] > 0 && last->moves[1] > 0 &&
           (outcome.ending != ENDING_ABANDONED || outcome.winner != NOBODY);
}

/* What a match is to become. It is stored before anyone is told, so as to outlive a crash. */
struct change {
    struct offer *offer; /* NULL for an end that no move brings */
    struct position position;
    struct game_row row;
    struct record record;
};

static void adopt(struct match *match, const struct change *change)
{
    match->position = change->position;
    match->row = change->row;
    record_copy(&match->record, &change->record);
}

static enum err finish(struct match *match, struct change *change)
{
    struct game_row *row = &change->row;
    row->summary.outcome = change->record.outcome;
    if (!match_has_computer(match))
        row->practice |= !was_contested(&change->position, change->record.outcome);
    if (match->all->calls->ending)
        match->all->calls->ending(match->all->owner, match, row);

    const bool told[SEATS] = {match->seated[0], match->seated[1]};
    enum err err = store_finish_game(match->all->store, row, &change->record, told);
    if (err)
        return err;
    adopt(match, change);
    disband(match);
    return ERR_NONE;
}

static void refuse(struct offer *offer, enum err err)
{
    offer->err = err;
    TIMING(offer->match, not_stored, offer->seat);
}

/* True if the change is still to be stored. A move that is unlawful, or the last, is done with. */
static bool propose(struct offer *offer, struct change *change)
{
    struct match *match = offer->match;
    change->offer = offer;
    change->position = match->position;
    offer->err = position_apply(&change->position, offer->seat, &offer->move);
    if (offer->err)
        return false;

    change->row = match->row;
    change->row.summary.moves = change->position.moves[0] + change->position.moves[1];
    TIMING(match, moving, offer->seat, &change->row);
    record_copy(&change->record, &match->record);
    record_add(&change->record, (struct step){offer->seat, offer->move});
    change->record.outcome = position_outcome(&change->position);
    if (!change->record.outcome.ending)
        return true;

    enum err err = finish(match, change);
    if (err)
        refuse(offer, err);
    return false;
}

static bool other_may_move(const struct offer *offer)
{
    return position_may_move(&offer->match->position, other_seat(offer->seat));
}

static void play_on(const struct change *change)
{
    struct match *match = change->offer->match;
    bool both_could_move = other_may_move(change->offer);
    adopt(match, change);
    TIMING(match, moved, change->offer->seat, both_could_move);
    tell_views(match);
    computer_prompt(match);
}

static void store_alone(const struct change *change)
{
    enum err err = store_save_game(change->offer->match->all->store, &change->row, &change->record);
    if (err)
        refuse(change->offer, err);
    else
        play_on(change);
}

/* After a failure each is tried alone, or one damaged game would stop the others. */
static void store_together(const struct change changes[], int count)
{
    struct running_game running[OFFERS_MOST];
    for (int i = 0; i < count; i++)
        running[i] = (struct running_game){&changes[i].row, &changes[i].record};
    bool stored = count > 1 && !store_save_games(changes->offer->match->all->store, running, count);
    for (int i = 0; i < count; i++) {
        if (stored)
            play_on(&changes[i]);
        else
            store_alone(&changes[i]);
    }
}

enum err match_move(struct match *match, int seat, const struct move *move)
{
    struct offer offer = {match, seat, .move = *move};
    struct change change;
    if (propose(&offer, &change))
        store_alone(&change);
    return offer.err;
}

void match_move_all(struct offer offers[], int count)
{
    struct change changes[OFFERS_MOST];
    int proposed = 0;
    for (int i = 0; i < count; i++)
        match_hold(offers[i].match);
    for (int i = 0; i < count; i++) {
        if (!propose(&offers[i], &changes[proposed]))
            continue;
        if (other_may_move(&offers[i])) /* and theirs must build on this one */
            store_alone(&changes[proposed]);
        else
            proposed++;
    }
    store_together(changes, proposed);
    for (int i = 0; i < count; i++)
        match_release(offers[i].match);
}

enum err match_end(struct match *match, struct outcome outcome)
{
    struct change change = {NULL, match->position, match->row, match->record};
    change.record.outcome = outcome;
    return finish(match, &change);
}
