#include "client/session/failure.h"

#include <errno.h>
#include <string.h>

void failure_say(struct failure *failure, enum err err, const char *format, ...)
{
    *failure = (struct failure){.err = err};
    va_list arguments;
    va_start(arguments, format);
    phrase_vadd(&failure->why, format, arguments);
    va_end(arguments);
}

void failure_set(struct failure *failure, enum err err)
{
    failure_say(failure, err, "%s", _(err_sentence(err)));
}

struct phrase refusal_words(const struct refusal *refusal)
{
    enum err err = err_identify(refusal->code, refusal->sentence);
    return phrase_of("%s", err == ERR_OTHER && *refusal->sentence ? refusal->sentence
                                                                  : _(err_sentence(err)));
}

void failure_of_refusal(struct failure *failure, const struct refusal *refusal)
{
    enum err err = err_find(refusal->code);
    failure_say(failure, err, "%s", refusal_words(refusal).text);
    if (err == ERR_NAME_TAKEN)
        phrase_join(&failure->why, " ", _("Or choose another with --name."));
    if (err == ERR_PASSWORD_NEEDED || err == ERR_WRONG_PASSWORD)
        phrase_join(&failure->why, " ", _("Put it in NAVAL_PASSWORD."));
}

void failure_of_silence(struct failure *failure, const struct destination *destination,
                        enum channel_end how, int error)
{
    const struct target *target = &destination->target;
    if (destination->kind != REMOTE_SERVER)
        failure_say(failure, ERR_CANNOT_START,
                    _("navald stopped before it was ready; run it by itself to see why."));
    else if (error == ECONNREFUSED)
        failure_say(
            failure, ERR_UNREACHABLE,
            _("Nothing listens on port %d of %s; start navald or `naval host` there, or check the address and the port."),
            target->port, target->host);
    else if (error)
        failure_say(
            failure, ERR_UNREACHABLE,
            _("Cannot reach port %d of %s (%s); check the address, the network and that machine's firewall."),
            target->port, target->host, strerror(error));
    else if (how == CHANNEL_STRANGER)
        failure_say(
            failure, ERR_UNREACHABLE,
            _("What answers on port %d of %s is not a navald that this naval can speak to; check the port, or upgrade."),
            target->port, target->host);
    else
        failure_say(
            failure, ERR_UNREACHABLE,
            _("Port %d of %s hung up without a word; it may be full, or not navald, so check the port and try again."),
            target->port, target->host);
}

bool failure_may_pass(const struct failure *failure)
{
    enum err err = failure->err;
    return !err || err == ERR_SHUTDOWN || err == ERR_SERVER_FULL || err == ERR_ADDRESS_FULL ||
           err == ERR_TOO_SLOW || err == ERR_STORAGE;
}
