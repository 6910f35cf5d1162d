#include "server/server.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/sys/files.h"
#include "common/sys/system.h"
#include "server/base/log.h"
#include "server/base/think.h"
#include "server/net/announce.h"
#include "server/net/invite.h"
#include "server/net/listen.h"
#include "server/people/door.h"
#include "server/people/presence.h"
#include "server/play/deserted.h"
#include "server/play/playtime.h"
#include "server/play/timed.h"
#include "server/request.h"
#include "server/tournament/director.h"

/* For the database, the listeners, and the connections that are being refused. */
enum { SPARE_DESCRIPTORS = 32 + REFUSALS_MOST };

static bool load_state(struct server *server, const char *key, const char *database)
{
    server->tls = tls_new(TLS_SERVER, key);
    if (!server->tls && errno == EBADMSG)
        return log_failure("%s holds no usable key; restore it from a backup, or move it away to "
                           "make a new one, which every player will be warned of",
                           key);
    if (!server->tls)
        return log_failure("cannot use the key %s (%s); check its permissions and the free space",
                           key, strerror(errno));
    server->store = store_open(database);
    return server->store != NULL;
}

static bool open_folder(struct server *server, const char *folder)
{
    if (folder_make(folder))
        server->lock = folder_lock(folder, false);
    if (server->lock < 0 && errno != EWOULDBLOCK)
        return log_failure("cannot use the state folder %s (%s); make it writable, or choose "
                           "another with --state",
                           folder, strerror(errno));
    if (server->lock < 0 && server->options.alone)
        return load_state(server, NULL, NULL);
    if (server->lock < 0)
        return log_failure("another navald is using %s; stop it, or choose another folder with "
                           "--state",
                           folder);

    char *key = xformat("%s/key.pem", folder), *database = xformat("%s/navald.db", folder);
    bool loaded = load_state(server, key, database);
    free(key);
    free(database);
    return loaded;
}

static bool open_state(struct server *server)
{
    const char *chosen = server->options.state ? server->options.state : getenv("STATE_DIRECTORY");
    char *folder = chosen && *chosen ? xformat("%s", chosen) : state_folder("navald");
    bool opened = open_folder(server, folder);
    free(folder);
    return opened;
}

static void fit_connections_to_descriptors(struct conns *conns)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);

    rlim_t room = limit.rlim_max - MIN(SPARE_DESCRIPTORS, limit.rlim_max / 2);
    if (room < (rlim_t)conns->most) {
        conns->most = (int)room;
        log_event("the limit on open files leaves room for %d connections", (int)room);
    }
}

static bool start_listening(struct server *server)
{
    const struct options *options = &server->options;
    struct door *door = &server->people.door;
    fit_connections_to_descriptors(&server->conns);
    server->listeners = listeners_new(&server->conns, options->listen, options->port);
    if (!server->listeners)
        return false;

    int port = listeners_port(server->listeners);
    invite_address(door->address, sizeof door->address, options->listen, port);
    printf("navald is listening on port %d\n"
           "Its key is %s\n"
           "To play, type: naval connect %s\n",
           port, tls_own_fingerprint(server->tls).text, door->address);
    fflush(stdout);

    if (options->announce && !listeners_are_loopback(server->listeners))
        server->announcement = announcement_new(options->title, options->listen, port);
    return true;
}

static enum err on_request(void *data, struct conn *conn, const struct request *request)
{
    struct server *server = data;
    return request_handle(&server->people, conn, request);
}

static void on_conn_ended(void *data, struct conn *conn)
{
    struct server *server = data;
    if (conn->attached || server->matches.stopping)
        server_stop(server);
    player_free(conn->player);
}

static const struct conn_calls conn_calls = {on_request, on_conn_ended};

static bool can_serve(void *store)
{
    return store_can_save(store);
}

static void on_match_ended(void *people, const struct match *match)
{
    player_match_calls.ended(people, match);
    director_count(people, match);
}

static const struct match_calls *match_calls(void)
{
    static struct match_calls calls;
    calls = player_match_calls;
    calls.ending = director_score;
    calls.ended = on_match_ended;
    return &calls;
}

static void join_people(struct server *server)
{
    struct people *people = &server->people;
    people->base = server->base;
    people->store = server->store;
    people->think = server->think;
    people->conns = &server->conns;
    people->matches = &server->matches;
    people->door.operators = server->options.operators;
    people->door.operator_count = server->options.operator_count;
    people->door.alone = server->options.alone;
    people->door.saving = server->lock >= 0;
}

void server_join_layers(struct server *server)
{
    const struct options *options = &server->options;
    server->served = served_new(server->base, can_serve, server->store);
    server->conns = (struct conns){
        .base = server->base,
        .tls = server->tls,
        .calls = &conn_calls,
        .owner = server,
        .rate = options->rate,
        .most_per_address = options->max_per_address,
        .most = options->max_connections,
    };
    server->matches = (struct matches){
        .base = server->base,
        .store = server->store,
        .think = server->think,
        .served = server->served,
        .playtime =
            playtime_new(server->store, server->served, timed_stood_still, &server->matches),
        .calls = match_calls(),
        .owner = &server->people,
        .grace = options->grace,
        .move_time = options->move_time,
    };
    join_people(server);
    deserted_start(&server->matches);
    director_start(&server->people);
    timed_start(&server->matches);
}

bool server_start(struct server *server)
{
    const struct options *options = &server->options;
    server->lock = -1;
    if (options->password_file && !door_read_password(&server->people.door, options->password_file))
        return false;
    if (!open_state(server))
        return false;
    server->think = think_new(server->base);
    if (!server->think)
        return log_failure("cannot start a thread (%s); raise the limit on processes or memory",
                           strerror(errno));
    server_join_layers(server);
    if (!options->alone && !start_listening(server))
        return false;

    if (options->attach >= 0)
        conn_open(&server->conns, options->attach, NULL);
    return true;
}

void server_stop(struct server *server)
{
    const struct map *conns = &server->conns.by_serial;
    if (!server->matches.stopping) {
        server->matches.stopping = true;
        log_event("stopping");
        listeners_free(server->listeners);
        server->listeners = NULL;
        /* Everyone hears this first, and so nobody hears of anyone else leaving. */
        for (int i = 0; i < conns->count; i++)
            conn_close(map_at(conns, i), ERR_SHUTDOWN);
    }
    if (conns->count == 0)
        event_base_loopexit(server->base, NULL);
}

void server_release(struct server *server)
{
    announcement_free(server->announcement);
    addresses_free(&server->conns.addresses);
    director_stop(&server->people);
    timed_stop(&server->matches);
    playtime_free(server->matches.playtime);
    deserted_stop(&server->matches);
    served_free(server->served);
    listeners_free(server->listeners);
    think_free(server->think);
    store_close(server->store);
    SSL_CTX_free(server->tls);
    if (server->lock >= 0)
        close(server->lock);
}
