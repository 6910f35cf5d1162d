#include "client/session/trust.h"

#include <errno.h>
#include <string.h>

#include "common/sys/files.h"

static struct phrase known_path(const char *folder)
{
    return phrase_of("%s/" KNOWN_FILE, folder);
}

bool known_usable(struct known known, const char *folder, struct phrase *why)
{
    const char *cause = file_failure();
    if (known.result == KNOWN_DAMAGED)
        phrase_add(
            why, _("Line %d of %s is not a server and its fingerprint; mend or remove that line."),
            known.line, known_path(folder).text);
    else if (known.result == KNOWN_NEWER)
        phrase_add(why, _("%s is from a newer naval; upgrade, or move the file away."),
                   known_path(folder).text);
    else if (known.result == KNOWN_FAILED && (errno == EILSEQ || errno == EFBIG))
        phrase_add(why, _("Cannot read %s (%s); mend it, or remove it."), known_path(folder).text,
                   cause);
    else if (known.result == KNOWN_FAILED)
        phrase_add(why, _("Cannot use %s (%s); check its permissions and the free space."),
                   known_path(folder).text, cause);
    return known.result <= KNOWN_FOUND;
}

bool trust_remember(const char *folder, const char *label, const struct fingerprint *key,
                    struct phrase *why)
{
    return known_usable(known_change(folder, label, key), folder, why);
}

static void refuse_changed_key(const char *folder, const char *label,
                               const struct fingerprint *peer, int line, struct failure *failure)
{
    failure_say(
        failure, ERR_KEY_CHANGED,
        _("The key of %s has changed to %s, and no longer matches line %d of %s; if its host "
          "confirms that, type `naval forget %s` and connect again."),
        label, peer->text, line, known_path(folder).text,
        strchr(label, '[') ? phrase_of("'%s'", label).text : label);
    failure->may_trust = true;
}

bool trust_check(const char *folder, const struct destination *destination,
                 const struct fingerprint *peer, struct phrase *remark, struct failure *failure)
{
    const struct fingerprint *demanded = &destination->demanded;
    const char *label = destination->target.label;
    if (destination->kind != REMOTE_SERVER)
        return true;
    if (*demanded->text && !fingerprint_equal(demanded, peer)) {
        failure_say(
            failure, ERR_KEY_CHANGED,
            _("The key of %s is %s, not the one given with --fingerprint; check both with its host."),
            label, peer->text);
        return false;
    }

    struct known known = known_find(folder, label);
    if (known.result == KNOWN_FOUND && fingerprint_equal(&known.key, peer))
        return true;
    /* Servers that ask for one title are told apart by number, in the order in which they start. */
    if (target_is_title(&destination->target) && known_has_key(folder, peer))
        return true;
    if (known.result == KNOWN_FOUND && !*demanded->text) {
        refuse_changed_key(folder, label, peer, known.line, failure);
        return false;
    }
    if (!known_usable(known, folder, &failure->why) ||
        !trust_remember(folder, label, peer, &failure->why)) {
        failure->err = ERR_CANNOT_START;
        return false;
    }
    phrase_add(remark,
               known.result == KNOWN_FOUND
                   ? _("The key of %s has changed to the one given with --fingerprint: %s")
                   : _("This is your first time at %s. Its key, now remembered, is %s"),
               label, peer->text);
    return true;
}
