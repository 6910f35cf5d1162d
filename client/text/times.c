#include "client/text/times.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/sys/system.h"

#define SECOND_NAMES "s sec secs second seconds seg segs segundo segundos"
#define MINUTE_NAMES "m min mins minute minutes minuto minutos"

enum { MINUTE = 60, PAST_EVERY_LIMIT = 1000000 };

/* A number of `unit` seconds, unless it names its own unit. Returns what follows it, or NULL. */
static const char *take_time(const char *text, int unit, int *seconds)
{
    text = text_skip_spaces(text);
    if (!strspn(text, "0123456789"))
        return NULL;
    char *end;
    long number = strtol(text, &end, 10);

    struct word word;
    const char *rest = text_skip_spaces(end), *after = word_take(&word, rest);
    bool in_seconds = word_among(word.text, SECOND_NAMES);
    if (*rest != '+' && (in_seconds || word_among(word.text, MINUTE_NAMES))) {
        unit = in_seconds ? 1 : MINUTE;
        rest = text_skip_spaces(after);
    }
    *seconds = (int)MIN(number, PAST_EVERY_LIMIT) * unit;
    return rest;
}

enum err clock_read(const char *typed, struct clock *clock, struct phrase *why)
{
    struct clock read;
    const char *rest = take_time(typed, MINUTE, &read.seconds);
    rest = rest && *rest == '+' ? take_time(rest + 1, 1, &read.increment) : NULL;
    if (!rest || *skip_separators(rest))
        return refuse(why, ERR_BAD_CLOCK, "%s", _(err_sentence(ERR_BAD_CLOCK)));
    if (!clock_is_lawful(read))
        return refuse(why, ERR_BAD_CLOCK,
                      _("A clock has from %d seconds to %d minutes, and adds at most %d seconds a "
                        "move. For example: 3+2, or 45s+1."),
                      CLOCK_SECONDS_LEAST, CLOCK_MINUTES_MOST, CLOCK_INCREMENT_MOST);
    *clock = read;
    return ERR_NONE;
}

enum err length_read(const char *typed, int *seconds, struct clock *clock, struct phrase *why)
{
    const char *rest = take_time(typed, MINUTE, seconds);
    if (rest && (!*rest || (strchr(",;", *rest) && strchr(rest, ' '))))
        rest = skip_separators(rest);
    if (!rest || (*rest && !strspn(rest, "0123456789")))
        return refuse(why, ERR_BAD_LENGTH, "%s", _(err_sentence(ERR_BAD_LENGTH)));
    if (!length_is_lawful(*seconds))
        return refuse(why, ERR_BAD_LENGTH,
                      _("A tournament lasts from %d seconds to %d minutes. For example: "
                        "`tournament naval 40`."),
                      LENGTH_SECONDS_LEAST, LENGTH_MINUTES_MOST);
    return *rest ? clock_read(rest, clock, why) : ERR_NONE;
}

struct word clock_word(struct clock clock)
{
    struct word word;
    bool whole = clock.seconds % MINUTE == 0;
    snprintf(word.text, sizeof word.text, "%d%s+%d", whole ? clock.seconds / MINUTE : clock.seconds,
             whole ? "" : "s", clock.increment);
    return word;
}

struct word time_word(int64_t microseconds)
{
    struct word word;
    int seconds = (int)((MAX(microseconds, 0) + SECOND - 1) / SECOND), minutes = seconds / MINUTE;
    if (minutes < 60)
        snprintf(word.text, sizeof word.text, "%d:%02d", minutes, seconds % MINUTE);
    else
        snprintf(word.text, sizeof word.text, "%d:%02d:%02d", minutes / 60, minutes % 60,
                 seconds % MINUTE);
    return word;
}

struct phrase span_words(int64_t microseconds)
{
    int seconds = (int)((MAX(microseconds, 0) + SECOND / 2) / SECOND);
    if (seconds < 2 * MINUTE)
        return phrase_of(ngettext("%d second", "%d seconds", seconds), seconds);
    int minutes = seconds / MINUTE + (seconds % MINUTE >= MINUTE / 2);
    return phrase_of(ngettext("%d minute", "%d minutes", minutes), minutes);
}

int64_t time_to_tick(int64_t microseconds)
{
    return microseconds > 0 ? (microseconds - 1) % SECOND + 1 : 0;
}
