#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "common/sys/charset.h"
#include "common/sys/language.h"
#include "common/sys/system.h"
#include "server/backup.h"
#include "server/server.h"

static void on_signal(int number, UNUSED short what, void *server)
{
    if (number == SIGHUP)
        server_reload(server);
    else
        server_stop(server);
}

static int back_up(const struct options *options)
{
    char *state = state_path(options->state);
    bool made = backup_make(state, options->backup);
    free(state);
    return made ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Events get the middle priority. The lowest is for news, and gives way every few calls. */
static struct event_base *base_with_leisure(void)
{
    enum { PRIORITIES = 3, CALLS_AT_LEISURE = 16 };
    struct event_config *config = allocated(event_config_new());
    event_config_set_max_dispatch_interval(config, NULL, CALLS_AT_LEISURE, PRIORITIES - 1);
    struct event_base *base = allocated(event_base_new_with_config(config));
    event_config_free(config);
    event_base_priority_init(base, PRIORITIES);
    return base;
}

int main(int argc, char **argv)
{
    language_start();
    charset_start();
    struct server server = {.options = options_parse(argc, argv)};

    umask(0077);
    /* A peer that has gone, and a file that may not grow, are errors to handle where they occur. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (server.options.backup)
        return back_up(&server.options);
    server.base = base_with_leisure();

    struct event *signals[] = {
        evsignal_new(server.base, SIGTERM, on_signal, &server),
        evsignal_new(server.base, SIGINT, on_signal, &server),
        evsignal_new(server.base, SIGHUP, on_signal, &server),
    };
    for (int i = 0; i < COUNT(signals); i++)
        event_add(allocated(signals[i]), NULL);

    bool started = server_start(&server);
    if (started)
        event_base_dispatch(server.base);

    bool whole = server_release(&server);
    for (int i = 0; i < COUNT(signals); i++)
        event_free(signals[i]);
    event_base_free(server.base);
    libevent_global_shutdown();
    return started && whole ? EXIT_SUCCESS : EXIT_FAILURE;
}
