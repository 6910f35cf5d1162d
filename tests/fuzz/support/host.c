#include "tests/fuzz/support/host.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/served.h"
#include "server/base/think.h"
#include "server/people/moves.h"
#include "server/server.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/slate.h"

/* A hint or a review costs as much as a thousand requests, so the rest find the server busy. */
enum { ADVICE_AN_INPUT = 1 };

struct frame {
    struct queue_link link;
    size_t size;
    uint8_t data[];
};

struct channel {
    const struct channel_calls *calls;
    struct conn *conn;
    struct queue output;
    bool closed;
};

static struct server server;
static struct channel *newest;
static struct queue jobs;
static int advice_left;
static struct countdown *countdowns[64];
static int countdown_count;
static int64_t now;

/* In place of common/sys/channel.c */

struct channel *channel_new(UNUSED struct event_base *base, UNUSED int fd, UNUSED SSL_CTX *tls,
                            UNUSED enum tls_role role, const struct channel_calls *calls,
                            void *owner)
{
    newest = xalloc(sizeof *newest);
    *newest = (struct channel){calls, owner};
    return newest;
}

void channel_free(struct channel *channel)
{
    while (channel->output.first)
        free(queue_pop(&channel->output));
    free(channel);
}

void channel_send(struct channel *channel, struct bytes frame)
{
    if (channel->closed)
        return;
    REQUIRE(frame.size <= MESSAGE_SIZE);
    struct frame *copy = xalloc(sizeof *copy + frame.size);
    copy->size = frame.size;
    memcpy(copy->data, frame.data, frame.size);
    queue_push(&channel->output, &copy->link);
}

void channel_send_at_leisure(struct channel *channel, struct bytes frame)
{
    channel_send(channel, frame);
}

unsigned channel_ping(UNUSED struct channel *channel)
{
    return 1;
}

bool channel_has_answered(UNUSED const struct channel *channel, UNUSED unsigned ping)
{
    return true;
}

void channel_resume(UNUSED struct channel *channel)
{
}

void channel_heartbeat(UNUSED struct channel *channel, UNUSED bool on)
{
}

void channel_close(struct channel *channel)
{
    channel->closed = true;
}

/* In place of server/base/think.c */

struct think *think_new(UNUSED struct event_base *base)
{
    return NULL;
}

void think_free(UNUSED struct think *think)
{
    while (jobs.first)
        free(queue_pop(&jobs));
}

void think_soon(UNUSED struct think *think, struct job *job)
{
    queue_push(&jobs, &job->link);
}

bool think_later(struct think *think, struct job *job)
{
    bool room = advice_left-- > 0;
    if (room)
        think_soon(think, job);
    else
        free(job);
    return room;
}

/* In place of server/base/served.c */

struct countdown {
    void (*ring)(void *owner);
    void *owner;
    bool runs;
    int64_t ends;
};

struct served *served_new(UNUSED struct event_base *base, UNUSED bool (*can_serve)(void *owner),
                          UNUSED void *owner)
{
    now = 0;
    return NULL;
}

void served_free(UNUSED struct served *served)
{
    REQUIRE(countdown_count == 0);
}

int64_t served_now(UNUSED struct served *served)
{
    return now;
}

struct countdown *countdown_new(UNUSED struct served *served, void (*ring)(void *), void *owner)
{
    REQUIRE(countdown_count < COUNT(countdowns));
    struct countdown *countdown = countdowns[countdown_count++] = xalloc(sizeof *countdown);
    *countdown = (struct countdown){.ring = ring, .owner = owner};
    return countdown;
}

void countdown_free(struct countdown *countdown)
{
    for (int i = 0; i < countdown_count; i++)
        if (countdowns[i] == countdown)
            countdowns[i] = countdowns[--countdown_count];
    free(countdown);
}

void countdown_start(struct countdown *countdown, int64_t time)
{
    countdown->runs = true;
    countdown->ends = now + MAX(time, 0);
}

void countdown_stop(struct countdown *countdown)
{
    countdown->runs = false;
}

bool countdown_runs(const struct countdown *countdown)
{
    return countdown->runs;
}

int64_t countdown_left(const struct countdown *countdown)
{
    return countdown->runs ? countdown->ends - now : 0;
}

/* For the targets */

bool host_counts_down_for(const void *owner)
{
    for (int i = 0; i < countdown_count; i++)
        if (countdowns[i]->runs && countdowns[i]->owner == owner)
            return true;
    return false;
}

void host_wait(void)
{
    struct countdown *next = NULL;
    for (int i = 0; i < countdown_count; i++)
        if (countdowns[i]->runs && (!next || countdowns[i]->ends < next->ends))
            next = countdowns[i];
    if (!next)
        return;
    now = next->ends;
    next->runs = false;
    next->ring(next->owner);
}

static struct fingerprint fingerprint_of(int key)
{
    return (struct fingerprint){{(char)('A' + key)}};
}

static void start(struct store *store)
{
    struct par par = server.people.par; /* which takes a whole game to work out */
    struct event_base *base = server.base ? server.base : allocated(event_base_new());
    server = (struct server){.options = options_default(), .base = base, .state.store = store};
    server.options.rate = 0;
    server.options.operators[server.options.operator_count++] = fingerprint_of(OPERATOR_KEY);
    server_join_layers(&server);
    server.people.par = par;
}

struct server *host_open(void)
{
    fuzz_reseed();
    advice_left = ADVICE_AN_INPUT;
    start(slate_clean());
    return &server;
}

void host_close(void)
{
    REQUIRE(server.conns.by_serial.count == 0 && server.people.players.count == 0);
    server.state.store = NULL;
    server_release(&server);
    REQUIRE(server.people.lobbies.count == 0 && server.matches.by_id.count == 0);
    event_base_loop(server.base, EVLOOP_NONBLOCK); /* for the calls that were left to it */
    REQUIRE(event_base_get_num_events(server.base, EVENT_BASE_COUNT_ADDED) == 0);
}

void host_restart(void)
{
    struct store *store = server.state.store;
    host_close();
    start(store);
}

struct channel *host_connect(int key)
{
    struct fingerprint peer = fingerprint_of(key);
    conn_open(&server.conns, -1, "::1");
    newest->calls->ready(newest->conn, &peer);
    return newest;
}

void host_disconnect(struct channel *channel)
{
    channel->closed = true;
    channel->calls->ended(channel->conn, CHANNEL_LOST);
}

bool host_has_closed(const struct channel *channel)
{
    return channel->closed;
}

struct player *host_player(const struct channel *channel)
{
    return channel->conn->player;
}

void host_send(struct channel *channel, struct bytes frame)
{
    if (!channel->closed)
        REQUIRE(channel->calls->frame(channel->conn, frame));
}

struct bytes host_receive(struct channel *channel)
{
    static struct frame *frame;
    free(frame);
    frame = queue_pop(&channel->output);
    return frame ? (struct bytes){frame->data, frame->size} : (struct bytes){0};
}

bool host_end_turn(void)
{
    if (server.people.move_count == 0)
        return false;
    moves_make(&server.people);
    return true;
}

bool host_work(void)
{
    struct job *job = queue_pop(&jobs);
    if (!job)
        return false;
    job->work(job);
    job->finish(job);
    free(job);
    return true;
}
