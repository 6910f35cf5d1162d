#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "common/sys/language.h"
#include "common/sys/system.h"
#include "server/server.h"
#include "server/store/store.h"

static void on_signal(UNUSED int number, UNUSED short what, void *server)
{
    server_stop(server);
}

int main(int argc, char **argv)
{
    struct server server = {.options = options_parse(argc, argv)};

    language_start();
    umask(0077);
    /* A peer that has gone, and a file that may not grow, are errors to handle where they occur. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    server.base = allocated(event_base_new());

    struct event *signals[] = {
        evsignal_new(server.base, SIGTERM, on_signal, &server),
        evsignal_new(server.base, SIGINT, on_signal, &server),
    };
    for (int i = 0; i < COUNT(signals); i++)
        event_add(allocated(signals[i]), NULL);

    bool started = server_start(&server);
    if (started) {
        store_join_loop(server.store, server.base);
        event_base_dispatch(server.base);
    }

    server_release(&server);
    for (int i = 0; i < COUNT(signals); i++)
        event_free(signals[i]);
    base_free(server.base);
    libevent_global_shutdown();
    return started ? EXIT_SUCCESS : EXIT_FAILURE;
}
