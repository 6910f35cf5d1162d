#include "client/match/desk.h"

#include <assert.h>
#include <stdlib.h>

#include "client/command/dispatch.h"
#include "common/sys/system.h"
#include "common/view.h"

struct desk {
    struct client client;
    struct presenter presenter;
    struct request request; /* that the line has made, if it has a type */
    struct reply reply;
    char *events;
    size_t size;
};

/* The answer is held until the rules have had their say. */
static void hold_answer(struct show *show, UNUSED const struct request *request, const char *code,
                        const char *why)
{
    struct desk *desk = (struct desk *)((char *)show - offsetof(struct desk, client.show));
    desk->reply.err = code ? err_find(code) : ERR_NONE;
    TEXT_COPY(desk->reply.why, why);
}

struct desk *desk_new(void)
{
    struct desk *desk = xalloc(sizeof *desk);
    struct client *client = &desk->client;
    desk->presenter = json_presenter;
    desk->presenter.answer = hold_answer;
    client->options.json = client->model.alone = client->model.welcomed = true;
    client->refereed = &desk->request;
    client->show.presenter = &desk->presenter;
    client->show.model = &client->model;
    client->show.events = allocated(open_memstream(&desk->events, &desk->size));
    return desk;
}

void desk_free(struct desk *desk)
{
    if (!desk)
        return;
    fclose(desk->client.show.events);
    free(desk->events);
    free(desk);
}

static void tell(struct desk *desk, const struct message *message)
{
    struct client *client = &desk->client;
    UNUSED bool sensible = model_apply(&client->model, message);
    assert(sensible);
    json_presenter.message(&client->show, message, &client->model);
}

void desk_start(struct desk *desk, const struct summary *summary, struct rng rng)
{
    desk->client.rng = rng;
    tell(desk, &(struct message){.type = MSG_START, .start.summary = *summary});
}

void desk_view(struct desk *desk, const struct position *position, bool ended)
{
    const struct summary *summary = &desk->client.model.board.summary;
    uint8_t buffer[VIEW_SIZE];
    struct message message; /* large, so only the part that is read is filled in */
    message.type = MSG_VIEW;
    message.view = view_of(position, summary->id, summary->seat, ended, buffer);
    tell(desk, &message);
}

void desk_end(struct desk *desk, const struct end *end)
{
    tell(desk, &(struct message){.type = MSG_END, .end = *end});
}

static struct reply answer(struct desk *desk)
{
    const struct reply *reply = &desk->reply;
    json_presenter.answer(&desk->client.show, NULL, reply->err ? err_name(reply->err) : NULL,
                          reply->why);
    return *reply;
}

struct reply desk_refuse(struct desk *desk, enum err err)
{
    desk->reply = (struct reply){.err = err};
    TEXT_COPY(desk->reply.why, phrase_marked(_(err_sentence(err))).text);
    return answer(desk);
}

struct reply desk_run(struct desk *desk, const char *line, struct position *position)
{
    desk->request.type = 0;
    dispatch_line(&desk->client, line);
    desk->reply.resigns = desk->request.type == REQ_RESIGN;
    enum err err = ERR_NONE;
    if (desk->request.type == REQ_MOVE)
        err = position_apply(position, desk->client.model.board.summary.seat, &desk->request.move);
    return err ? desk_refuse(desk, err) : answer(desk);
}

struct bytes desk_take_events(struct desk *desk)
{
    FILE *events = desk->client.show.events;
    fflush(events);
    struct bytes taken = {(const uint8_t *)desk->events, desk->size};
    rewind(events);
    return taken;
}
