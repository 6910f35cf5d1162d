#include "client/show/daily.h"

#include <time.h>

#include "client/term/screen.h"

enum { MARKS_A_GROUP = 10, MARKS_A_LINE = 30 };

static struct word date_word(int day)
{
    struct word date = {""};
    struct tm fields;
    if (gmtime_r(&(time_t){(time_t)day * DAY_SECONDS}, &fields))
        strftime(date.text, sizeof date.text, "%F", &fields);
    return date;
}

static void add_score(const struct daily *daily, struct phrase *lines)
{
    struct phrase score = phrase_of(
        daily->sunk ? ngettext("%d shot", "%d shots", daily->shots) : _("not sunk"), daily->shots);
    phrase_line(lines, _("naval daily %s"), date_word(daily->day).text);
    phrase_line(lines, _("%s, par %d"), score.text, daily->par);
    if (daily->streak > 1)
        phrase_join(lines, ", ", _("%d days running"), daily->streak);
}

static void add_marks(const struct daily *daily, bool ascii, struct phrase *lines)
{
    static const char *const marks[] = {[SHOT_WATER] = "~", [SHOT_HIT] = "●", [SHOT_SUNK] = "■"};
    for (int i = 0; i < daily->shots; i++) {
        const char *mark = marks[daily->results[i]];
        if (i % MARKS_A_GROUP == 0)
            phrase_add(lines, i % MARKS_A_LINE == 0 ? "\n" : " ");
        phrase_styled(lines, daily->results[i] == SHOT_WATER ? STYLE_GREEN : STYLE_HIT, "%s",
                      ascii ? in_ascii(mark).text : mark);
    }
}

static struct phrase against_par(const struct daily *daily)
{
    int lead = daily->par - daily->shots;
    if (!daily->sunk)
        return phrase_of(_("That was your try for the day."));
    if (lead == 0)
        return phrase_of(_("That is just what the hard computer needed."));
    return lead > 0 ? phrase_of(ngettext("You took %d shot fewer than the hard computer.",
                                         "You took %d shots fewer than the hard computer.", lead),
                                lead)
                    : phrase_of(ngettext("You took %d shot more than the hard computer.",
                                         "You took %d shots more than the hard computer.", -lead),
                                -lead);
}

void daily_tell_score(const struct show *show, struct phrase *lines)
{
    const struct daily *daily = &show->model->daily;
    phrase_line(lines, "%s", against_par(daily).text);
    phrase_join(lines, " ", _("To share:"));
    add_score(daily, lines);
    if (screen_layout(show->screen) != LAYOUT_PLAIN)
        add_marks(daily, screen_look(show->screen) == LOOK_ASCII, lines);
    phrase_line(lines, _("A new fleet comes tomorrow."));
    if (daily->shots > 0)
        phrase_join(lines, " ", _("Type `review %d` to hear the coach."), daily->id);
}

json_t *daily_json(const struct daily *daily)
{
    struct phrase shared = {0};
    add_score(daily, &shared);
    add_marks(daily, false, &shared);
    return json_pack("{si ss so? si si so}", "id", daily->id, "date", date_word(daily->day).text,
                     "shots", daily->sunk ? json_integer(daily->shots) : NULL, "par", daily->par,
                     "streak", daily->streak, "message",
                     json_string(phrase_flatten(shared.text).text));
}
