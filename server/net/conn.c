#include "server/net/conn.h"

#include <assert.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/sys/channel.h"
#include "server/base/log.h"
#include "server/net/address.h"
#include "server/people/greeting.h"
#include "server/people/player.h"
#include "server/request.h"

enum {
    BURST = 2 * SECOND,
    /* A client that goes unread for much longer takes its link for dead. */
    CHARGE_MOST = 5 * SECOND,
};

void conn_send_frame(struct conn *conn, struct bytes frame)
{
    assert(frame.size > 0);
    channel_send(conn->channel, frame);
}

void conn_send(struct conn *conn, struct message *message)
{
    uint8_t buffer[MESSAGE_SIZE];
    conn_send_frame(conn, message_encode(message, buffer));
}

static void send_refusal(struct conn *conn, enum message_type type, enum err err)
{
    struct message message = {.type = type};
    TEXT_COPY(message.refusal.code, err_name(err));
    TEXT_COPY(message.refusal.sentence, err_sentence(err));
    conn_send(conn, &message);
}

void conn_answer(struct conn *conn, enum err err)
{
    if (err)
        send_refusal(conn, MSG_ERROR, err);
    else
        channel_send(conn->channel, (struct bytes){&(uint8_t){MSG_OK}, 1});
    if (conn->deferred)
        channel_resume(conn->channel);
    conn->deferred = false;
}

void conn_defer(struct conn *conn)
{
    conn->deferred = true;
}

void conn_close(struct conn *conn, enum err reason)
{
    if (conn->closing)
        return;
    if (reason != ERR_SHUTDOWN)
        log_event("%s is turned away: %s", conn->address->text, err_name(reason));
    conn->closing = true;
    send_refusal(conn, MSG_BYE, reason);
    channel_close(conn->channel);
}

void conn_dismiss(struct conn *conn, enum err reason)
{
    conn_close(conn, reason);
    player_free(conn->player);
}

void conn_charge(struct conn *conn, int messages)
{
    int rate = conn->server->options.rate;
    if (rate > 0 && !conn->attached)
        budget_spend(&conn->budget, MIN((int64_t)messages * SECOND / rate, CHARGE_MOST));
}

/* A client that is too quick is not read for a while; nothing of its is dropped. */
static bool may_go_on(struct conn *conn, int64_t other_wait)
{
    int64_t wait = budget_wait(&conn->budget, BURST);
    if (wait || other_wait)
        timer_start(conn->pause, MAX(wait, other_wait));
    return !wait && !other_wait && !conn->deferred;
}

static void on_paused(UNUSED int fd, UNUSED short what, void *data)
{
    const struct conn *conn = data;
    channel_resume(conn->channel);
}

static void on_deadline(UNUSED int fd, UNUSED short what, void *conn)
{
    conn_close(conn, ERR_TOO_SLOW);
}

static void on_ready(void *data, const struct fingerprint *peer)
{
    struct conn *conn = data;
    conn->key = *peer;
    if (conn->refusal)
        conn_close(conn, conn->refusal);
}

static void take_greeting(struct conn *conn, const struct request *hello)
{
    enum err err = greet(conn, hello);
    if (err) {
        conn_close(conn, err);
        return;
    }
    timer_free(conn->deadline);
    conn->deadline = NULL;
    conn_answer(conn, ERR_NONE);
}

static bool on_frame(void *data, struct bytes frame)
{
    struct conn *conn = data;
    struct request request;
    if (!request_decode(&request, frame) || (request.type == REQ_HELLO) != !conn->player) {
        conn_close(conn, ERR_MALFORMED);
        return true;
    }
    if (!may_go_on(conn, conn->player ? 0 : greeting_wait(conn, &request)))
        return false;

    conn_charge(conn, 1);
    if (!conn->player) {
        take_greeting(conn, &request);
        return true;
    }
    enum err err = request_handle(conn->player, &request);
    if (!conn->deferred)
        conn_answer(conn, err);
    return true;
}

static bool on_pinged(void *conn)
{
    conn_charge(conn, 1);
    return may_go_on(conn, 0);
}

static void on_ended(void *data, enum channel_end how)
{
    struct conn *conn = data;
    struct server *server = conn->server;
    if (how == CHANNEL_CLOGGED)
        log_event("%s is dropped: it does not read what it is sent", conn->address->text);
    if (how == CHANNEL_SILENT)
        log_event("%s is dropped: it has fallen silent", conn->address->text);

    bool last = conn->attached || server->stopping;
    map_remove(&server->conns, id_key(&conn->serial));
    if (last)
        server_stop(server);
    player_free(conn->player);
    address_leave(server, conn->address);
    channel_free(conn->channel);
    timer_free(conn->deadline);
    timer_free(conn->pause);
    free(conn);
}

static const struct channel_calls calls = {REQUEST_SIZE, on_ready, on_frame, on_pinged, on_ended};

static int new_serial(struct server *server)
{
    do
        server->last_serial = server->last_serial % INT32_MAX + 1;
    while (map_find(&server->conns, id_key(&server->last_serial)));
    return server->last_serial;
}

void conn_open(struct server *server, int fd, const char *host)
{
    const struct options *options = &server->options;
    struct address *address = address_enter(server, host ? host : "this machine");
    int over_total = server->conns.count + 1 - options->max_connections;
    int over_address = options->max_per_address ? address->conns - options->max_per_address : 0;
    if (over_total > REFUSALS_MOST || over_address > REFUSALS_PER_ADDRESS) {
        log_event("%s is cut off: too many connections", address->text);
        address_leave(server, address);
        close(fd);
        return;
    }

    struct conn *conn = xalloc(sizeof *conn);
    *conn = (struct conn){
        .server = server,
        .serial = new_serial(server),
        .channel = channel_new(server->base, fd, server->tls, TLS_SERVER, &calls, conn),
        .address = address,
        .deadline = timer_new(server->base, on_deadline, conn),
        .pause = timer_new(server->base, on_paused, conn),
        .attached = !host,
    };
    if (over_total > 0 || over_address > 0)
        conn->refusal = over_address > 0 ? ERR_ADDRESS_FULL : ERR_SERVER_FULL;
    map_add(&server->conns, id_key(&conn->serial), conn);
    timer_start(conn->deadline, GREETING_SECONDS * SECOND);
}
