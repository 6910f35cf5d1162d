#include "tests/fuzz/support/desk.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/net/link.h"
#include "client/run.h"
#include "client/session/trust.h"
#include "common/sys/files.h"
#include "common/sys/system.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/output.h"

#define SERVER_KEY "SHA256:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"

struct link {
    const struct link_calls *calls;
    void *owner;
    enum { DOWN, DIALING, UP, CLOSING } state;
    struct event *turn;
};

static struct desk {
    struct client client;
    struct link link;
    const struct desk_calls *calls;
    int manner;
} desk;

static int keyboard;

static void on_turn(UNUSED int fd, UNUSED short what, UNUSED void *data)
{
    struct client *client = &desk.client;
    /* The client takes these two from a terminal and from a child, which it does not have here. */
    client->interactive = (desk.manner & DESK_INTERACTIVE) && !(desk.manner & DESK_JSON);
    client->model.alone = desk.manner & DESK_ALONE;

    if (desk.link.state == CLOSING)
        desk_disconnect();
    if (!client->exiting && !desk.calls->turn(client))
        client_exit(client, EXIT_SUCCESS);
    timer_start(desk.link.turn, 0);
}

/* In place of client/net/link.c */

struct link *link_new(struct event_base *base, UNUSED SSL_CTX *tls, const struct link_calls *calls,
                      void *owner)
{
    desk.link = (struct link){calls, owner, DOWN, timer_new(base, on_turn, NULL)};
    timer_start(desk.link.turn, 0);
    return &desk.link;
}

void link_free(struct link *link)
{
    timer_free(link->turn);
}

int link_resolve(UNUSED struct link *link, UNUSED const struct target *target)
{
    return 0;
}

void link_dial(struct link *link)
{
    REQUIRE(link->state == DOWN);
    link->state = DIALING;
}

void link_attach(struct link *link, UNUSED int fd)
{
    link_dial(link);
}

void link_send(struct link *link, struct request *request)
{
    uint8_t buffer[REQUEST_SIZE];
    struct bytes frame = request_encode(request, buffer);
    REQUIRE(frame.size > 0);
    if (link->state == UP)
        desk.calls->request(frame);
}

void link_resume(UNUSED struct link *link)
{
}

void link_heartbeat(UNUSED struct link *link, UNUSED bool on)
{
}

void link_close(struct link *link)
{
    if (link->state == UP)
        link->state = CLOSING;
}

/* In place of client/session/trust.c, whose file has a target of its own */

bool trust_check(UNUSED const char *folder, UNUSED const struct destination *destination,
                 UNUSED const struct fingerprint *peer, UNUSED struct phrase *remark,
                 UNUSED struct failure *failure)
{
    return true;
}

bool trust_remember(UNUSED const char *folder, UNUSED const char *label,
                    UNUSED const struct fingerprint *key, UNUSED struct phrase *why)
{
    return true;
}

/* For the targets */

static void open_keyboard(void)
{
    int ends[2];
    REQUIRE(pipe2(ends, O_NONBLOCK) == 0 && dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
    keyboard = ends[1];
}

/* Beside the target, so that only the build folder is written to. No input inherits a setting. */
static const char *own_folder(void)
{
    static char *folder, *profile;
    if (!folder) {
        folder = xformat("%s.state", program_invocation_name);
        profile = xformat("%s/profile.json", folder);
        REQUIRE(folder_make(folder));
    }
    unlink(profile);
    return folder;
}

int desk_run(int manner, const struct desk_calls *calls)
{
    if (!keyboard)
        open_keyboard();
    fuzz_reseed();
    language_choose(manner & DESK_SPANISH ? "es" : "en");
    desk = (struct desk){.calls = calls, .manner = manner, .client.folder = own_folder()};
    desk.client.options = (struct options){
        .action = ACTION_CONNECT,
        .name = "ana",
        .json = manner & DESK_JSON,
        .plain = manner & DESK_PLAIN,
        .ascii = manner & DESK_ASCII,
    };
    REQUIRE(target_parse(&desk.client.options.target, "localhost", 0));

    output_expect_json(manner & DESK_JSON);
    int status = client_run(&desk.client);
    output_expect_json(false);

    for (char unread[LINE_SIZE]; read(STDIN_FILENO, unread, sizeof unread) > 0;)
        continue;
    return status;
}

void desk_type(struct bytes line)
{
    REQUIRE(write(keyboard, line.data, line.size) == (ssize_t)line.size);
    REQUIRE(write(keyboard, "\n", 1) == 1);
}

bool desk_connect(void)
{
    if (desk.link.state != DIALING)
        return false;
    desk.link.state = UP;
    desk.link.calls->ready(desk.link.owner, &(struct fingerprint){SERVER_KEY});
    return true;
}

void desk_deliver(struct bytes frame)
{
    struct message message;
    if (desk.link.state == UP)
        desk.link.calls->message(desk.link.owner,
                                 message_decode(&message, frame) ? &message : NULL);
}

void desk_disconnect(void)
{
    if (desk.link.state < UP)
        return;
    desk.link.state = DOWN;
    desk.link.calls->down(desk.link.owner, CHANNEL_LOST, 0);
    session_dial_now(desk.client.session);
}
