/* What a match tells those who attend it. */
#pragma once

#include "common/view.h"
#include "server/play/match.h"

/* The seats and then the watchers, by number. NULL for an empty seat. */
int match_places(const struct match *match);
struct attendee *match_attendee(const struct match *match, int place);

/* START, and the first view. */
void tell_start(const struct match *match, struct attendee *attendee, int seat, bool resumed);
void tell_end(const struct match *match, struct attendee *attendee, int seat);

/* How a finished game ended, as if they had been there. */
void tell_result(const struct match *match, struct attendee *attendee);

void tell_views(const struct match *match);

/* A notice about one seat: to one attendee; or to all, that seat's too only if it is overdue. */
void tell_notice(const struct match *match, struct attendee *attendee, enum notice_kind kind,
                 int seat, int seconds);
void tell_all(const struct match *match, enum notice_kind kind, int seat, int seconds);

/* For a timing under which being away has no limit of its own. */
void tell_of_leaving(struct match *match, int seat);
void tell_who_is_away(const struct match *match, struct attendee *attendee);

void tell_times(const struct match *match, struct times times);
