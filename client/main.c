#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/admin/export.h"
#include "client/admin/status.h"
#include "client/match/match.h"
#include "client/run.h"
#include "client/session/trust.h"
#include "client/show/json.h"
#include "common/sys/files.h"
#include "common/sys/system.h"

static int fail(const struct phrase *why)
{
    complain(why->text);
    return EXIT_FAILURE;
}

static int list_servers(const struct options *options)
{
    struct found found;
    struct phrase why = {0};
    if (!discover(&found, &why))
        return fail(&why);
    if (options->json)
        json_print_found(&found);
    else
        puts(phrase_flatten(found_words(&found).text).text);
    return EXIT_SUCCESS;
}

static int forget(const char *folder, const char *label)
{
    struct phrase why = {0};
    struct known known = known_change(folder, label, NULL);
    if (known.result == KNOWN_NOT)
        phrase_add(&why, _("No key is remembered for %s; %s/%s lists the servers that have one."),
                   label, folder, KNOWN_FILE);
    if (!known_usable(known, folder, &why) || known.result == KNOWN_NOT)
        return fail(&why);
    puts(phrase_of(_("The key of %s is forgotten."), label).text);
    return EXIT_SUCCESS;
}

static SSL_CTX *load_key(const char *folder, struct phrase *why)
{
    struct phrase path = phrase_of("%s/key.pem", folder);
    SSL_CTX *tls = tls_new(TLS_CLIENT, path.text);
    if (!tls && errno == EBADMSG)
        phrase_add(why,
                   _("%s holds no usable key; restore it from a backup, or remove it and ask "
                     "each server's operator to release your name."),
                   path.text);
    else if (!tls)
        phrase_add(why, _("Cannot use %s (%s); check its permissions and the free space."),
                   path.text, strerror(errno));
    return tls;
}

static int inquire(const struct client *client)
{
    const struct options *options = &client->options;
    struct inquiry *inquiry = inquiry_new(options, client->folder, client->tls);
    bool well = (options->action == ACTION_STATUS ? status_print : export_print)(inquiry, options);
    return inquiry_finish(inquiry) && well ? EXIT_SUCCESS : EXIT_FAILURE;
}

static bool open_folder(const char *folder, struct phrase *why)
{
    umask(0077);
    if (folder_make(folder))
        return true;
    phrase_add(
        why,
        _("Cannot use the state folder %s (%s); make it writable, or point XDG_STATE_HOME elsewhere."),
        folder, strerror(errno));
    return false;
}

/* Each action gets only what it needs: bots, for one, would inherit the folder's umask. */
static int act(struct client *client)
{
    const struct options *options = &client->options;
    struct phrase why = {0};
    if (options->action == ACTION_DISCOVER)
        return list_servers(options);
    if (options->action == ACTION_MATCH)
        return match_run(options);

    if (!open_folder(client->folder, &why))
        return fail(&why);
    if (options->action == ACTION_FORGET)
        return forget(client->folder, options->target.label);

    client->tls = load_key(client->folder, &why);
    if (!client->tls)
        return fail(&why);
    if (options->action == ACTION_STATUS || options->action == ACTION_EXPORT)
        return inquire(client);
    if (options->action != ACTION_KEY)
        return client_run(client);
    puts(tls_own_fingerprint(client->tls).text);
    return EXIT_SUCCESS;
}

/* Or a socket would take the place of one that was closed, and be read or written as it. */
static void fill_standard_descriptors(void)
{
    int fd;
    while ((fd = open("/dev/null", O_RDWR)) >= 0 && fd <= STDERR_FILENO)
        continue;
    if (fd >= 0)
        close(fd);
}

int main(int argc, char **argv)
{
    fill_standard_descriptors();
    signal(SIGPIPE, SIG_IGN);

    struct client *client = xalloc(sizeof *client);
    client->options = options_parse(argc, argv);
    char *folder = state_folder("naval");
    client->folder = folder;
    int status = act(client);
    SSL_CTX_free(client->tls);
    free(folder);
    free(client);
    return status;
}
