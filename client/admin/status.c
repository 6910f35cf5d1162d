#include "client/admin/status.h"

#include "client/show/json.h"
#include "client/text/times.h"
#include "common/sys/system.h"

enum { HOUR = 60 * 60, DAY = 24 * HOUR }; /* in seconds */

static bool read_status(void *data, const struct message *message)
{
    struct status *status = data;
    if (message->type == MSG_STATUS)
        *status = message->status;
    return message->type == MSG_STATUS;
}

static struct phrase uptime_words(int seconds)
{
    int hours = seconds / HOUR, days = seconds / DAY;
    if (hours < 2)
        return span_words((int64_t)seconds * SECOND);
    if (days < 2)
        return phrase_of(ngettext("%d hour", "%d hours", hours), hours);
    return phrase_of(ngettext("%d day", "%d days", days), days);
}

static const char *saving_words(enum err trouble)
{
    switch (trouble) {
    case ERR_NONE:
        return _("It is saving.");
    case ERR_STORAGE_BUSY:
        return _("It cannot save: another program is writing to its database.");
    case ERR_STORAGE_FULL:
        return _("It cannot save: its disk is full.");
    case ERR_STORAGE_DAMAGED:
        return _("It cannot save: its database is damaged.");
    case ERR_STORAGE_GONE:
        return _("It cannot save: its database has been moved, deleted or replaced.");
    default:
        return _("It cannot save; its log says why.");
    }
}

static struct phrase status_words(const struct status *status, const char *label)
{
    struct phrase words = phrase_of(_("navald %s has been running at %s for %s."), status->version,
                                    label, uptime_words(status->uptime).text);
    phrase_line(&words,
                ngettext("%d player is connected.", "%d players are connected.", status->players),
                status->players);
    phrase_join(&words, " ",
                ngettext("%d game is being played.", "%d games are being played.", status->games),
                status->games);
    phrase_line(&words, "%s", saving_words(status->trouble));
    return words;
}

bool status_print(struct inquiry *inquiry, const struct options *options)
{
    struct status status = {0};
    if (!inquiry_ask(inquiry, (struct request){.type = REQ_STATUS}, read_status, &status))
        return false;
    if (!*status.version)
        return inquiry_reject(inquiry);

    if (options->json)
        json_emit(stdout, "status",
                  json_pack("{ss si si si sb ss}", "version", status.version, "uptime",
                            status.uptime, "players", status.players, "games", status.games,
                            "saving", !status.trouble, "message", saving_words(status.trouble)));
    else
        puts(status_words(&status, options->target.label).text);
    return !status.trouble;
}
