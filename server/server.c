#include "server/server.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "common/sys/system.h"
#include "server/base/log.h"
#include "server/base/think.h"
#include "server/net/announce.h"
#include "server/net/invite.h"
#include "server/net/listen.h"
#include "server/people/door.h"
#include "server/people/operator.h"
#include "server/people/presence.h"
#include "server/play/deserted.h"
#include "server/play/playtime.h"
#include "server/play/timed.h"
#include "server/play/untimed.h"
#include "server/request.h"
#include "server/tournament/director.h"

/* For the database, the listeners, and the connections that are being refused. */
enum { SPARE_DESCRIPTORS = 32 + REFUSALS_MOST };

static bool open_state(struct server *server)
{
    char *folder = state_path(server->options.state);
    bool opened = state_open(&server->state, folder, server->options.alone);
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
    struct doorway *door = &server->people.door;
    fit_connections_to_descriptors(&server->conns);
    server->listeners = listeners_new(&server->conns, options->listen, options->port);
    if (!server->listeners)
        return false;

    int port = listeners_port(server->listeners);
    invite_address(door->address, sizeof door->address, options->listen, port);
    printf("navald is listening on port %d\n"
           "Its key is %s\n"
           "To play, type: naval connect %s\n",
           port, tls_own_fingerprint(server->state.tls).text, door->address);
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
    if ((conn->attached && !server->tether) || server->matches.stopping)
        server_stop(server);
    player_free(conn->player);
}

static const struct conn_calls conn_calls = {on_request, on_conn_ended};

static void on_tether(int tether, UNUSED short what, void *data)
{
    struct server *server = data;
    int fd;
    if (!socket_receive(tether, &fd))
        server_stop(server);
    else if (fd >= 0)
        conn_open(&server->conns, fd, NULL);
}

static bool can_serve(void *store)
{
    return store_can_save(store);
}

static void on_match_ended(void *people, const struct match *match)
{
    presence_ended(match);
    director_count(people, match);
}

static const struct timing *timing_for(const struct game_row *row)
{
    if (row->summary.level)
        return &unhurried;
    return row->summary.clock.seconds ? &timed : &untimed;
}

static const struct match_calls match_calls = {
    .send = presence_send,
    .changed = presence_changed,
    .ended = on_match_ended,
    .timing_for = timing_for,
    .choose_move = ai_move_with,
    .ending = director_score,
};

static void join_people(struct server *server)
{
    struct people *people = &server->people;
    people->base = server->base;
    people->store = server->state.store;
    people->think = server->think;
    people->conns = &server->conns;
    people->matches = &server->matches;
    people->door.operators = server->options.operators;
    people->door.operator_count = server->options.operator_count;
    people->door.alone = server->options.alone;
    people->door.saving = server->state.lock_count > 0;
    people->started = clock_now();
    operator_load_switches(people);
}

void server_join_layers(struct server *server)
{
    const struct options *options = &server->options;
    server->served = served_new(server->base, can_serve, server->state.store);
    server->conns = (struct conns){
        .base = server->base,
        .tls = server->state.tls,
        .calls = &conn_calls,
        .owner = server,
        .rate = options->rate,
        .most_per_address = options->max_per_address,
        .most = options->max_connections,
    };
    server->matches = (struct matches){
        .base = server->base,
        .store = server->state.store,
        .think = server->think,
        .served = server->served,
        .playtime =
            playtime_new(server->state.store, server->served, timed_stood_still, &server->matches),
        .calls = &match_calls,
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
    if (options->password_file && !door_read_password(&server->people.door, options->password_file))
        return false;
    if (!open_state(server))
        return false;
    server->think = think_new(server->base);
    if (!server->think)
        return log_failure("cannot start a thread (%s); raise the limit on processes or memory",
                           strerror(errno));
    server_join_layers(server);
    store_join_loop(server->state.store, server->base);
    if (!options->alone && !start_listening(server))
        return false;

    if (options->tether >= 0) {
        server->tether = allocated(
            event_new(server->base, options->tether, EV_READ | EV_PERSIST, on_tether, server));
        event_add(server->tether, NULL);
    }
    if (options->attach >= 0)
        conn_open(&server->conns, options->attach, NULL);
    return true;
}

void server_reload(struct server *server)
{
    const char *path = server->options.password_file;
    if (!path)
        log_event("there is no password file to read again");
    else if (door_read_password(&server->people.door, path))
        log_event("the password has been read again");
    else
        log_trouble("the password stays as it was");
}

void server_stop(struct server *server)
{
    const struct map *conns = &server->conns.by_serial;
    if (!server->matches.stopping) {
        server->matches.stopping = true;
        log_event("stopping");
        listeners_free(server->listeners);
        server->listeners = NULL;
        if (server->tether)
            event_del(server->tether);
        /* Everyone hears this first, and so nobody hears of anyone else leaving. */
        for (int i = 0; i < conns->count; i++)
            conn_close(map_at(conns, i), ERR_SHUTDOWN);
    }
    if (conns->count == 0)
        event_base_loopexit(server->base, NULL);
}

bool server_release(struct server *server)
{
    timer_free(server->tether);
    announcement_free(server->announcement);
    addresses_free(&server->conns.addresses);
    director_stop(&server->people);
    timed_stop(&server->matches);
    playtime_free(server->matches.playtime);
    deserted_stop(&server->matches);
    served_free(server->served);
    listeners_free(server->listeners);
    think_free(server->think);
    return state_close(&server->state);
}
