#include "server/net/conn.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/sys/channel.h"
#include "server/base/log.h"
#include "server/net/tailor.h"

enum {
    BURST = 2 * SECOND,
    WRAPPING = 26, /* bytes for a frame's length and a TLS record */
    /* A client that goes unread for much longer takes its link for dead. */
    CHARGE_MOST = 5 * SECOND,
};

/* Of size 0 if this client can read none of it. */
static struct bytes encode_for(const struct conn *conn, struct message *message,
                               uint8_t buffer[MESSAGE_SIZE])
{
    struct message spare;
    struct message *fitting = tailor_message(conn->abilities, message, &spare);
    if (!fitting)
        return (struct bytes){0};
    struct bytes frame = message_encode(fitting, buffer);
    if (frame.size == 0)
        log_trouble("a %s message has a field out of range", message_kinds[message->type].name);
    return frame;
}

void conn_send(struct conn *conn, struct message *message)
{
    uint8_t buffer[MESSAGE_SIZE];
    struct bytes frame = encode_for(conn, message, buffer);
    if (frame.size > 0)
        channel_send(conn->channel, frame);
}

/*
 * The kernel would take megabytes for a slow reader, and its game would then wait behind them. So
 * only a ping's answer counts as reading.
 */
static bool keeps_up_with_chat(struct conn *conn, int size)
{
    size += WRAPPING;
    if (conn->chat_size + size > CHAT_UNREAD_KIB * 1024 / 2) {
        if (!channel_has_answered(conn->channel, conn->chat_ping))
            return false;
        conn->chat_ping = channel_ping(conn->channel);
        conn->chat_size = 0;
    }
    conn->chat_size += size;
    return true;
}

void conn_broadcast(struct conn *conn, struct broadcast *broadcast)
{
    if (!broadcast->encoded || !abilities_equal(broadcast->abilities, conn->abilities))
        broadcast->frame = encode_for(conn, broadcast->message, broadcast->buffer);
    broadcast->encoded = true;
    broadcast->abilities = conn->abilities;
    int size = (int)broadcast->frame.size;
    if (size > 0 && (!broadcast->is_chat || keeps_up_with_chat(conn, size)))
        channel_send_at_leisure(conn->channel, broadcast->frame);
}

static void send_refusal(struct conn *conn, enum message_type type, enum err err,
                         const char *sentence)
{
    struct message message = {.type = type};
    TEXT_COPY(message.refusal.code, err_name(err));
    TEXT_COPY(message.refusal.sentence, sentence);
    conn_send(conn, &message);
}

/* A connection without a player must keep asking, or go. */
static void renew_deadline(struct conn *conn)
{
    if (conn->player) {
        timer_free(conn->deadline);
        conn->deadline = NULL;
    } else if (conn->deadline) {
        timer_start(conn->deadline, GREETING_SECONDS * SECOND);
    }
}

void conn_answer(struct conn *conn, enum err err)
{
    if (err && !conn->player)
        conn_close(conn, err);
    else if (err)
        send_refusal(conn, MSG_ERROR, err, err_sentence(err));
    else
        channel_send(conn->channel, (struct bytes){&(uint8_t){MSG_OK}, 1});
    renew_deadline(conn);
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
    conn_close_saying(conn, reason, err_sentence(reason));
}

void conn_close_saying(struct conn *conn, enum err reason, const char *sentence)
{
    if (conn->closing)
        return;
    if (reason != ERR_SHUTDOWN)
        log_event("%s is turned away: %s", conn->address->text, err_name(reason));
    conn->closing = true;
    send_refusal(conn, MSG_BYE, reason, sentence);
    channel_close(conn->channel);
}

void conn_charge(struct conn *conn, int messages)
{
    int rate = conn->all->rate;
    if (rate > 0 && !conn->attached)
        budget_spend(&conn->budget, MIN((int64_t)messages * SECOND / rate, CHARGE_MOST));
}

static void on_paused(UNUSED int fd, UNUSED short what, void *data)
{
    const struct conn *conn = data;
    channel_resume(conn->channel);
}

static void pause_for(struct conn *conn, int64_t wait)
{
    if (!conn->pause)
        conn->pause = timer_new(conn->all->base, on_paused, conn);
    timer_start(conn->pause, wait);
}

static void set_postponed(struct conn *conn, bool postponed)
{
    conn->address->postponed += postponed - conn->postponed;
    conn->postponed = postponed;
}

enum err conn_postpone(struct conn *conn, int64_t wait)
{
    set_postponed(conn, true);
    pause_for(conn, wait);
    return ERR_BUSY;
}

/* A client that is too quick is not read for a while; nothing of its is dropped. */
static bool may_go_on(struct conn *conn)
{
    int64_t wait = budget_wait(&conn->budget, BURST);
    if (wait)
        pause_for(conn, wait);
    return !wait && !conn->deferred;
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

static void refuse_frame(struct conn *conn, struct bytes frame)
{
    char sentence[TEXT_SIZE];
    if (frame.size == 0)
        snprintf(sentence, sizeof sentence, "A frame's length must be from 1 to %d.", REQUEST_SIZE);
    else
        snprintf(sentence, sizeof sentence,
                 "In a request of type %d, the field \"%s\" is missing, out of range or bad text.",
                 frame.data[0], request_fault(frame));
    conn_close_saying(conn, ERR_MALFORMED, sentence);
}

static bool on_frame(void *data, struct bytes frame)
{
    struct conn *conn = data;
    struct request request;
    if (!request_decode(&request, frame)) {
        refuse_frame(conn, frame);
        return true;
    }
    if (!may_go_on(conn))
        return false;

    struct budget unspent = conn->budget;
    conn_charge(conn, 1);
    conn->has_waited = conn->postponed;
    set_postponed(conn, false);
    conn->asking = true;
    enum err err = conn->all->calls->request(conn->all->owner, conn, &request);
    conn->asking = false;
    if (conn->postponed)
        conn->budget = unspent;
    else if (!conn->deferred)
        conn_answer(conn, err);
    return !conn->postponed;
}

static bool on_pinged(void *conn)
{
    conn_charge(conn, 1);
    return may_go_on(conn);
}

static void on_ended(void *data, enum channel_end how)
{
    struct conn *conn = data;
    struct conns *all = conn->all;
    if (how == CHANNEL_CLOGGED)
        log_event("%s is dropped: it does not read what it is sent", conn->address->text);
    if (how == CHANNEL_SILENT)
        log_event("%s is dropped: it has fallen silent", conn->address->text);

    map_remove(&all->by_serial, id_key(&conn->serial));
    all->calls->ended(all->owner, conn);
    set_postponed(conn, false);
    address_leave(&all->addresses, conn->address);
    channel_free(conn->channel);
    timer_free(conn->deadline);
    timer_free(conn->pause);
    free(conn);
}

static const struct channel_calls calls = {REQUEST_SIZE, on_ready, on_frame, on_pinged, on_ended};

struct conn *conn_find(const struct conns *all, int serial)
{
    return map_find(&all->by_serial, id_key(&serial));
}

static int new_serial(struct conns *all)
{
    do
        all->last_serial = all->last_serial % INT32_MAX + 1;
    while (conn_find(all, all->last_serial));
    return all->last_serial;
}

void conn_open(struct conns *all, int fd, const char *host)
{
    struct address *address = address_enter(&all->addresses, host ? host : "this machine");
    int over_total = all->by_serial.count + 1 - all->most;
    int over_address = all->most_per_address ? address->conns - all->most_per_address : 0;
    if (host && (over_total > REFUSALS_MOST || over_address > REFUSALS_PER_ADDRESS)) {
        log_event("%s is cut off: too many connections", address->text);
        address_leave(&all->addresses, address);
        close(fd);
        return;
    }

    struct conn *conn = xalloc(sizeof *conn);
    *conn = (struct conn){
        .all = all,
        .serial = new_serial(all),
        .channel = channel_new(all->base, fd, all->tls, TLS_SERVER, &calls, conn),
        .address = address,
        .abilities = FIRST_ABILITIES,
        .deadline = timer_new(all->base, on_deadline, conn),
        .attached = !host,
    };
    if (host && (over_total > 0 || over_address > 0))
        conn->refusal = over_address > 0 ? ERR_ADDRESS_FULL : ERR_SERVER_FULL;
    map_add(&all->by_serial, id_key(&conn->serial), conn);
    renew_deadline(conn);
}
