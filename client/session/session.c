#include "client/session/session.h"

#include <stdlib.h>

#include "client/net/child.h"
#include "client/session/landed.h"
#include "client/session/trust.h"
#include "common/sys/system.h"

enum { REDIAL_SOONEST = 200 * MILLISECOND, REDIAL_SPREAD = 600 * MILLISECOND };

/* The link's own state is in the model, where the screen can see it. */
struct session {
    struct session_setup setup;
    struct identity identity;
    struct link *link;
    struct child child;
    struct rng rng;
    int run;      /* by which the server knows this process when it comes back */
    bool entered; /* HELLO has been answered before */
    int seated;   /* the game whose START has come since HELLO, or 0 */

    enum { REQUEST_NONE, REQUEST_HELD, REQUEST_SENT } request_state;
    struct request request;
    int game_before; /* the live game when it was made, or 0 */

    struct failure failure; /* of this attempt, if either side has given a reason */
    int64_t lost_at;
    struct event *redial, *view_hold;
};

#define TELL(session, what, ...) (session)->setup.calls->what((session)->setup.owner, ##__VA_ARGS__)

static enum link_state state_of(const struct session *session)
{
    return session->setup.model->link;
}

static void become(struct session *session, enum link_state state)
{
    if (state_of(session) != LINK_STOPPED)
        session->setup.model->link = state;
}

static bool is_greeting(const struct session *session)
{
    return state_of(session) == LINK_GREETING || state_of(session) == LINK_WELCOMED;
}

static void mind_heartbeat(const struct session *session)
{
    const struct model *model = session->setup.model;
    link_heartbeat(session->link, session->request_state || is_greeting(session) ||
                                      model_live_game(model) || *model->awaited ||
                                      arena_engages(&model->arena));
}

static void fail(struct session *session)
{
    become(session, LINK_IDLE);
    TELL(session, failed, &session->failure);
}

/* Requests */

static void transmit(struct session *session)
{
    session->request_state = state_of(session) == LINK_UP ? REQUEST_SENT : REQUEST_HELD;
    session->game_before = model_live_game(session->setup.model);
    if (session->request_state == REQUEST_SENT)
        link_send(session->link, &session->request);
    mind_heartbeat(session);
}

bool session_is_free(const struct session *session)
{
    return session->setup.model->welcomed && !session->request_state && !is_greeting(session);
}

void session_request(struct session *session, const struct request *request)
{
    session->request = *request;
    transmit(session);
}

const struct request *session_open_request(const struct session *session)
{
    return session && session->request_state ? &session->request : NULL;
}

static void finish(struct session *session, const struct refusal *refusal)
{
    struct request request = session->request;
    session->request_state = REQUEST_NONE;
    if (!refusal)
        model_accept(session->setup.model, &request);
    TELL(session, answer, &request, refusal);
}

/* What becomes of the request that a lost link left open. */
static void recover_request(struct session *session)
{
    bool sent = session->request_state == REQUEST_SENT;
    struct refusal lost = {0};
    TEXT_COPY(lost.code, err_name(ERR_LINK_LOST));
    if (sent && request_has_landed(&session->request, session->game_before, session->setup.model))
        finish(session, NULL);
    else if (sent && request_kinds[session->request.type].once)
        finish(session, &lost);
    else
        transmit(session);
}

/* What the server sends */

static void enter(struct session *session)
{
    struct model *model = session->setup.model;
    bool was_open = session->request_state;
    become(session, LINK_UP);
    if (model_live_game(model) && !session->seated) {
        model->board.mode = BOARD_NONE;
        if (!was_open || session->request.type != REQ_LEAVE)
            TELL(session, remark, _("The server no longer has you in that game."));
    }
    TELL(session, entered, !session->entered);
    session->entered = true;
    if (was_open)
        recover_request(session);
}

/* False if the server has answered what nobody asked. */
static bool take_answer(struct session *session, const struct message *message)
{
    if (state_of(session) == LINK_WELCOMED && message->type == MSG_OK)
        enter(session);
    else if (state_of(session) == LINK_UP && session->request_state)
        finish(session, message->type == MSG_OK ? NULL : &message->refusal);
    else
        return false;
    return true;
}

static bool take_news(struct session *session, const struct message *message)
{
    struct model *model = session->setup.model;
    const struct model before = *model;
    bool welcome = message->type == MSG_WELCOME;
    if (welcome != (state_of(session) == LINK_GREETING) || !model_apply(model, message))
        return false;
    if (welcome)
        become(session, LINK_WELCOMED);
    if (message->type == MSG_START)
        session->seated = message->start.summary.id;
    if (welcome && before.welcomed)
        TELL(session, link, true);
    TELL(session, news, message, &before);
    return true;
}

static bool on_message(void *data, const struct message *message)
{
    struct session *session = data;
    if (state_of(session) < LINK_GREETING ||
        (message && message->type == MSG_VIEW && evtimer_pending(session->view_hold, NULL)))
        return false;
    if (message && !message_kinds[message->type].name)
        return true; /* from a later release */
    if (message && message->type == MSG_BYE) {
        failure_of_refusal(&session->failure, &message->refusal);
        link_close(session->link);
        return true;
    }

    bool answer = message && (message->type == MSG_OK || message->type == MSG_ERROR);
    if (!message || !(answer ? take_answer : take_news)(session, message)) {
        session->setup.model->board.mode = BOARD_NONE;
        failure_set(&session->failure, ERR_BAD_SERVER);
        fail(session);
        return false;
    }
    mind_heartbeat(session);
    TELL(session, settled);
    return true;
}

void session_hold_view(struct session *session, int64_t time)
{
    if (time > 0) {
        timer_start(session->view_hold, time);
        return;
    }
    evtimer_del(session->view_hold);
    link_resume(session->link);
}

static void on_hold_ended(UNUSED int fd, UNUSED short what, void *session)
{
    session_hold_view(session, 0);
}

/* Attempts */

static void greet(struct session *session)
{
    const struct model *model = session->setup.model;
    struct request hello = {
        .type = REQ_HELLO,
        .force = !model->welcomed && session->identity.force,
        .run = session->run,
        .resume = model->welcomed || session->identity.resume,
        .id = model_live_game(model),
        .abilities = OUR_ABILITIES,
        .script = !session->setup.for_person,
        .clock = *model->awaited ? model->awaited_clock : (struct clock){0},
    };
    TEXT_COPY(hello.name, session->identity.name);
    TEXT_COPY(hello.text, session->identity.password);
    TEXT_COPY(hello.lobby, model->lobby.name);
    TEXT_COPY(hello.game, model->awaited);
    session->seated = 0;
    become(session, LINK_GREETING);
    link_send(session->link, &hello);
    mind_heartbeat(session);
}

static void on_ready(void *data, const struct fingerprint *peer)
{
    struct session *session = data;
    const struct session_setup *setup = &session->setup;
    struct phrase remark = {0};
    setup->model->server_key = *peer;
    if (!trust_check(setup->folder, setup->destination, peer, &remark, &session->failure)) {
        link_close(session->link);
        return;
    }
    if (remark.length > 0)
        TELL(session, remark, remark.text);
    greet(session);
}

static void try_again(struct session *session, bool was_linked)
{
    become(session, LINK_WAITING);
    if (was_linked) {
        session->lost_at = clock_now();
        session->setup.model->lost_by = session->failure.err;
        TELL(session, link, false);
    }
    if (!session->setup.for_person && !session->child.pid &&
        clock_now() - session->lost_at > (int64_t)SCRIPT_PATIENCE_MINUTES * 60 * SECOND) {
        failure_say(&session->failure, ERR_UNREACHABLE,
                    _("The server has not come back; connect again once it has."));
        fail(session);
        return;
    }
    /* Spread out, so that a roomful do not all knock in the same instant. */
    timer_start(session->redial, REDIAL_SOONEST + rng_below(&session->rng, REDIAL_SPREAD));
    TELL(session, settled);
}

/* The guests' games must not end with the host's link. */
static bool host_stays(const struct session *session)
{
    enum err err = session->failure.err;
    return session->setup.destination->kind == HOSTED_SERVER && err != ERR_SHUTDOWN &&
           (failure_may_pass(&session->failure) || err == ERR_REPLACED || err == ERR_NAME_IN_USE);
}

static void on_down(void *data, enum channel_end how, int error)
{
    struct session *session = data;
    struct failure *failure = &session->failure;
    bool returning = session->setup.model->welcomed;
    struct phrase last_words = {0};
    if (state_of(session) <= LINK_IDLE)
        return;

    if (returning && host_stays(session)) {
        if (failure->err == ERR_REPLACED)
            TELL(
                session, remark,
                _("Another connection has taken over your name. Your server goes on, and you will be back when that one leaves."));
        try_again(session, model_is_linked(session->setup.model));
    } else if (!child_finish(&session->child, &last_words)) {
        failure_say(failure, ERR_CANNOT_START, "%s", last_words.text);
        fail(session);
    } else if (returning && failure_may_pass(failure)) {
        try_again(session, model_is_linked(session->setup.model));
    } else {
        if (!failure->err)
            failure_of_silence(failure, session->setup.destination, how, error);
        else if (returning && failure->err == ERR_NAME_IN_USE)
            failure_set(failure, ERR_REPLACED);
        fail(session);
    }
}

static void start_own_server(struct session *session)
{
    const struct destination *destination = session->setup.destination;
    struct phrase why = {0}, solo = phrase_of("%s/solo", session->setup.folder);
    struct fingerprint key = tls_own_fingerprint(session->setup.tls);
    const char *alone[] = {"--alone", "--state", solo.text, NULL};
    const char *hosting[CHILD_ARGUMENTS_MOST + 1] = {"--operator", key.text};
    bool hosted = destination->kind == HOSTED_SERVER;
    for (int i = 2; hosted && i < CHILD_ARGUMENTS_MOST && destination->server_arguments[i - 2]; i++)
        hosting[i] = destination->server_arguments[i - 2];

    int fd = child_rejoin(&session->child);
    if (fd < 0 && child_finish(&session->child, &why))
        fd = child_start(&session->child, hosted ? hosting : alone, &why);
    if (fd >= 0) {
        link_attach(session->link, fd);
        return;
    }
    failure_say(&session->failure, ERR_CANNOT_START, "%s", why.text);
    fail(session);
}

static void dial(struct session *session)
{
    session->failure = (struct failure){0};
    become(session, LINK_DIALING);
    if (session->setup.destination->kind == REMOTE_SERVER)
        link_dial(session->link);
    else
        start_own_server(session);
}

void session_dial_now(struct session *session)
{
    evtimer_del(session->redial);
    if (state_of(session) == LINK_WAITING)
        dial(session);
}

static void on_redial(UNUSED int fd, UNUSED short what, void *session)
{
    session_dial_now(session);
}

void session_dial(struct session *session, const struct identity *identity)
{
    session->identity = *identity;
    dial(session);
}

bool session_resolve(struct session *session, struct phrase *why)
{
    return destination_resolve(session->setup.destination, session->link, why);
}

void session_stop(struct session *session)
{
    become(session, LINK_STOPPED);
    session->request_state = REQUEST_NONE;
    evtimer_del(session->redial);
}

struct session *session_new(const struct session_setup *setup)
{
    static const struct link_calls calls = {on_ready, on_message, on_down};
    struct session *session = xalloc(sizeof *session);
    session->setup = *setup;
    session->rng.state = random_seed();
    session->run = 1 + rng_below(&session->rng, INT32_MAX);
    session->link = link_new(setup->base, setup->tls, &calls, session);
    session->redial = timer_new(setup->base, on_redial, session);
    session->view_hold = timer_new(setup->base, on_hold_ended, session);
    *setup->model = (struct model){
        .link = LINK_IDLE,
        .alone = setup->destination->kind == PRIVATE_SERVER,
    };
    return session;
}

bool session_free(struct session *session, struct phrase *why)
{
    link_free(session->link);
    timer_free(session->redial);
    timer_free(session->view_hold);
    bool well = child_finish(&session->child, why);
    free(session);
    return well;
}
