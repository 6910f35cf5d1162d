#include "client/session/trust.h"

#include <errno.h>
#include <string.h>

#include "client/command/input.h"

static struct phrase known_path(const char *folder)
{
    return phrase_of("%s/" KNOWN_FILE, folder);
}

bool known_usable(struct known known, const char *folder, struct phrase *why)
{
    const char *cause = strerror(errno);
    if (known.result == KNOWN_DAMAGED)
        phrase_add(
            why, _("Line %d of %s is not a server and its fingerprint; mend or remove that line."),
            known.line, known_path(folder).text);
    else if (known.result == KNOWN_NEWER)
        phrase_add(why, _("%s is from a newer naval; upgrade, or move the file away."),
                   known_path(folder).text);
    else if (known.result == KNOWN_FAILED)
        phrase_add(why, _("Cannot use %s (%s); check its permissions and the free space."),
                   known_path(folder).text, cause);
    return known.result <= KNOWN_FOUND;
}

static bool usable(struct client *client, struct known known)
{
    struct phrase why = {0};
    if (known_usable(known, client->folder, &why))
        return true;
    client_fail(client, ERR_CANNOT_START, "%s", why.text);
    return false;
}

static bool remember(struct client *client)
{
    return usable(client, known_change(client->folder, client->options.target.label,
                                       &client->model.server_key));
}

bool trust_check(struct client *client, const struct fingerprint *peer)
{
    const struct fingerprint *demanded = &client->options.fingerprint;
    const char *label = client->options.target.label;
    client->model.server_key = *peer;
    if (client->options.action != ACTION_CONNECT)
        return true;
    if (*demanded->text && !fingerprint_equal(demanded, peer)) {
        client_fail(
            client, ERR_KEY_CHANGED,
            _("The key of %s is %s, not the one given with --fingerprint; check both with its host."),
            label, peer->text);
        return false;
    }

    struct known known = known_find(client->folder, label);
    if (!usable(client, known))
        return false;
    if (known.result == KNOWN_FOUND && fingerprint_equal(&known.key, peer))
        return true;
    if (known.result == KNOWN_FOUND && !*demanded->text) {
        client->login.key_changed = true;
        client->login.key_line = known.line;
        return false;
    }
    if (!remember(client))
        return false;
    client_remark(client,
                  known.result == KNOWN_FOUND
                      ? _("The key of %s has changed to the one given with --fingerprint: %s")
                      : _("This is your first time at %s. Its key, now remembered, is %s"),
                  label, peer->text);
    return true;
}

static void refuse_key(struct client *client)
{
    const char *label = client->options.target.label;
    client_fail(
        client, ERR_KEY_CHANGED,
        _("The key of %s has changed to %s, and no longer matches line %d of %s; if its host "
          "confirms that, type `naval forget %s` and connect again."),
        label, client->model.server_key.text, client->login.key_line,
        known_path(client->folder).text,
        strchr(label, '[') ? phrase_of("'%s'", label).text : label);
}

static void take_verdict(struct client *client, const char *line)
{
    client->model.board.mode = BOARD_NONE; /* its number may be another game's there */
    if (!word_is_yes(line))
        refuse_key(client);
    else if (remember(client))
        login_start(client);
}

void trust_ask(struct client *client)
{
    client->login.key_changed = false;
    if (!client->interactive) {
        refuse_key(client);
        return;
    }
    input_discard(client->input); /* what was typed ahead is no answer to this */
    client_remark(client,
                  _("The key of %s has changed. Its server may have been set up afresh, or someone "
                    "may be posing as it. Ask its host whether navald shows this key:"),
                  client->options.target.label);
    client_remark(client, "%s", client->model.server_key.text);
    client_ask(client, take_verdict,
               phrase_of(_("Trust the new key? Type `yes`, or press Enter to refuse it.")).text);
}
