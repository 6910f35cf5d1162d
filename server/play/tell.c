#include "server/play/tell.h"

int match_places(const struct match *match)
{
    return SEATS + match->watchers.count;
}

struct attendee *match_attendee(const struct match *match, int place)
{
    return place < SEATS ? match->seated[place] : map_at(&match->watchers, place - SEATS);
}

/* Always a whole view, never a difference, so resuming and watching need nothing of their own. */
static void tell_view(const struct match *match, struct attendee *attendee, int seat)
{
    uint8_t buffer[VIEW_SIZE];
    struct message message; /* large, so only the part that is sent is filled in */
    message.type = MSG_VIEW;
    message.view = view_of(&match->position, match->row.summary.id, seat,
                           match->record.outcome.ending, buffer);
    if (match->timing->stamp)
        match->timing->stamp(match, &message.view);
    match->all->calls->send(attendee, &message);
}

/* First to whoever has been waiting for this. */
void tell_views(const struct match *match)
{
    int first = !position_may_move(&match->position, 0);
    for (int i = 0; i < match_places(match); i++) {
        struct attendee *attendee = match_attendee(match, i < SEATS ? i ^ first : i);
        if (attendee)
            tell_view(match, attendee, attendee->seat);
    }
}

void tell_start(const struct match *match, struct attendee *attendee, int seat, bool resumed)
{
    struct message message = {.type = MSG_START, .start = {match->row.summary, .resumed = resumed}};
    message.start.summary.seat = seat;
    message.start.newcomer =
        !resumed && seat != WATCHER &&
        !store_has_finished(match->all->store, attendee->person, match->record.game);
    match->all->calls->send(attendee, &message);
    tell_view(match, attendee, seat);
}

void tell_end(const struct match *match, struct attendee *attendee, int seat)
{
    const struct game_row *row = &match->row;
    struct message message = {.type = MSG_END,
                              .end = {row->summary.id, .outcome = row->summary.outcome}};
    for (int each = 0; each < SEATS; each++)
        message.end.score[each] = game_row_score(row, each);
    if (seat != WATCHER) {
        message.end.old_rating = row->old_ratings[seat];
        message.end.new_rating = row->new_ratings[seat];
    }
    if (seat == row->summary.outcome.winner) {
        message.end.old_bests = row->old_bests;
        message.end.new_bests = row->new_bests;
    }
    match->all->calls->send(attendee, &message);
}

void tell_result(const struct match *match, struct attendee *attendee)
{
    int seat = game_row_seat(&match->row, attendee->person);
    tell_start(match, attendee, seat, seat != WATCHER);
    tell_end(match, attendee, seat);
}

void tell_notice(const struct match *match, struct attendee *attendee, enum notice_kind kind,
                 int seat, int seconds)
{
    struct message message = {.type = MSG_NOTICE, .notice = {.kind = kind, .seconds = seconds}};
    TEXT_COPY(message.notice.name, match->row.summary.names[seat]);
    TEXT_COPY(message.notice.game, match->record.game->name);
    match->all->calls->send(attendee, &message);
}

void tell_all(const struct match *match, enum notice_kind kind, int seat, int seconds)
{
    for (int i = 0; i < match_places(match); i++) {
        struct attendee *attendee = match_attendee(match, i);
        if (attendee && (i != seat || kind == NOTICE_OVERDUE))
            tell_notice(match, attendee, kind, seat, seconds);
    }
}

void tell_of_leaving(struct match *match, int seat)
{
    if (!match->all->stopping)
        tell_all(match, NOTICE_AWAY, seat, 0);
}

void tell_who_is_away(const struct match *match, struct attendee *attendee)
{
    for (int seat = 0; seat < SEATS; seat++)
        if (match->seats[seat].person && !match->seated[seat])
            tell_notice(match, attendee, NOTICE_AWAY, seat, 0);
}

void tell_times(const struct match *match, struct times times)
{
    struct message message = {.type = MSG_TIME, .times = times};
    for (int i = 0; i < match_places(match); i++)
        if (match_attendee(match, i))
            match->all->calls->send(match_attendee(match, i), &message);
}
