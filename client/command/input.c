#include "client/command/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/term/screen.h"
#include "common/queue.h"
#include "common/sys/charset.h"
#include "common/sys/system.h"

enum {
    LINES_AHEAD = 1024,
    PATIENCE = 3 * SECOND,
    TYPING_TIME = 2 * SECOND, /* of a short line, where the terminal hands over only whole ones */
};

enum { FLOW_ON = 021, FLOW_OFF = 023 }; /* Ctrl-Q and Ctrl-S, which the terminal no longer takes */

struct line {
    struct queue_link link;
    int64_t begun;
    enum err fault;
    char text[];
};

struct input {
    struct client *client;
    const struct input_calls *calls;
    struct event *readable; /* NULL when the screen reads the keys */
    struct queue lines;
    int64_t begun; /* when the line that is being typed was */
    bool ended, pumping;
    struct event *patience; /* runs while a person's line waits for its turn */
    bool impatient;

    char partial[LINE_SIZE];
    size_t length;
    bool skipping; /* the rest of a line that was too long */
};

static struct queue_link *line_new(const char *text, enum err fault, int64_t begun)
{
    struct line *line = xalloc(sizeof *line + strlen(text) + 1);
    line->begun = begun;
    line->fault = fault;
    memcpy(line->text, text, strlen(text) + 1);
    return &line->link;
}

static void push(struct input *input, const char *text, enum err fault)
{
    queue_push(&input->lines, line_new(text, fault, input->begun));
}

void input_put_back(struct input *input, const char *text)
{
    queue_push_front(&input->lines, line_new(text, ERR_NONE, input->client->line_begun));
}

static void end_line(struct input *input)
{
    char tidy[3 * LINE_SIZE];
    input->partial[input->length] = '\0';
    bool clean =
        strlen(input->partial) == input->length && text_tidy(tidy, sizeof tidy, input->partial);
    if (!input->skipping)
        push(input, clean ? tidy : "", clean ? ERR_NONE : ERR_BAD_TEXT);
    input->length = 0;
    input->skipping = false;
}

static void split(struct input *input, const char *bytes, size_t size)
{
    for (const char *c = bytes; c < bytes + size; c++) {
        if (*c == '\n' || *c == '\r') {
            end_line(input);
        } else if ((*c == FLOW_ON || *c == FLOW_OFF) && input->client->interactive) {
            continue;
        } else if (input->length < LINE_SIZE - 1) {
            input->partial[input->length++] = *c == '\t' ? ' ' : *c;
        } else if (!input->skipping) {
            push(input, "", ERR_TOO_LONG);
            input->skipping = true;
        }
    }
}

/*
 * A line that overtook the answer before it, or the computer's reply, would meet another game. So a
 * script's line waits for as long as that takes. A person's waits only as long as typing ahead
 * needs; then it runs, and is refused if it is out of turn or would have to be sent.
 */
static bool may_run(const struct input *input)
{
    const struct client *client = input->client;
    if (evtimer_pending(client->new_screen, NULL))
        return false; /* its answer would go with the old one */
    if (client->question || input->impatient ||
        (client->interactive && model_is_reconnecting(&client->model)))
        return true;
    return session_is_free(client->session) && !board_awaits_computer(&client->model.board);
}

/* A person is never kept from leaving by a server that has not yet answered at all. */
static bool is_stuck_on_leaving(const struct input *input)
{
    bool leaving = input->ended;
    for (const struct queue_link *line = input->lines.first; line; line = line->next)
        leaving |= word_among(((const struct line *)line)->text, QUIT_NAMES);
    return leaving && input->client->interactive && !input->client->model.welcomed;
}

void input_pump(struct input *input)
{
    struct client *client = input->client;
    if (input->pumping)
        return;
    input->pumping = true;
    while (!client->exiting && input->lines.count > 0 && may_run(input)) {
        struct line *line = queue_pop(&input->lines);
        bool was_free = session_is_free(client->session);
        evtimer_del(input->patience);
        client->line_begun = line->begun;
        input->calls->line(client, line->text, line->fault);
        screen_refresh(client->show.screen);
        /* A request that has only now gone out gets its own time. */
        input->impatient &= !was_free || session_is_free(client->session);
        free(line);
    }

    bool drained =
        input->ended && input->lines.count == 0 &&
        (may_run(input) || (session_is_free(client->session) && !model_is_linked(&client->model)));
    if (!client->exiting && (drained || is_stuck_on_leaving(input))) {
        /* A terminal can be read again after Ctrl-D, should a host think better of leaving. */
        input->ended = !client->interactive;
        input->calls->end(client);
    }
    input->pumping = false;

    if (client->interactive && client->model.welcomed && (input->lines.count > 0 || input->ended) &&
        !evtimer_pending(input->patience, NULL))
        timer_start(input->patience, PATIENCE);
    if (input->readable && (input->ended || input->lines.count >= LINES_AHEAD))
        event_del(input->readable);
    else if (input->readable)
        event_add(input->readable, NULL);
}

static void on_patience(UNUSED int fd, UNUSED short what, void *data)
{
    struct input *input = data;
    input->impatient = true;
    input_pump(input);
    input->impatient = false;
}

static void on_readable(UNUSED int fd, UNUSED short what, void *data)
{
    struct input *input = data;
    char bytes[LINE_SIZE];
    ssize_t size = charset_read(bytes, sizeof bytes);
    if (size < 0 && (errno == EINTR || errno == EAGAIN))
        return;
    input->client->last_input = clock_now();
    input->begun = clock_now() - TYPING_TIME;
    if (size > 0)
        split(input, bytes, size);
    else if (input->length > 0)
        end_line(input);
    input->ended = size <= 0;
    input_pump(input);
}

static void on_line(void *data, const char *text)
{
    struct input *input = data;
    if (text && input->lines.count < LINES_AHEAD) {
        split(input, text, strlen(text));
        end_line(input);
    }
    input->ended |= !text;
    input_pump(input);
}

static void on_key(void *data, bool first)
{
    struct input *input = data;
    if (first)
        input->begun = clock_now();
    input->client->last_input = clock_now();
    session_hold_view(input->client->session, 0);
}

static void on_complete(void *data, const char *line, struct completions *completions)
{
    const struct input *input = data;
    if (!input->client->question)
        input->calls->complete(&input->client->model, line, completions);
}

struct input *input_new(struct client *client, const struct input_calls *calls)
{
    struct input *input = xalloc(sizeof *input);
    input->client = client;
    input->calls = calls;
    input->patience = timer_new(client->base, on_patience, input);
    return input;
}

static void stop_reading(struct input *input)
{
    if (input->readable)
        event_free(input->readable);
    input->readable = NULL;
}

void input_listen(struct input *input)
{
    static const struct typist typist = {on_line, on_key, on_complete};
    struct client *client = input->client;
    stop_reading(input);
    if (screen_takes_keys(client->show.screen)) {
        struct phrase history = phrase_of("%s/history", client->folder);
        screen_read_keys(client->show.screen, client->guest ? NULL : history.text, &typist, input);
        return;
    }
    input->readable =
        allocated(event_new(client->base, STDIN_FILENO, EV_READ | EV_PERSIST, on_readable, input));
    event_add(input->readable, NULL);
}

static void drop_lines(struct input *input)
{
    while (input->lines.count > 0)
        free(queue_pop(&input->lines));
    evtimer_del(input->patience);
}

void input_discard(struct input *input)
{
    drop_lines(input);
    screen_discard_typing(input->client->show.screen);
}

void input_free(struct input *input)
{
    drop_lines(input);
    stop_reading(input);
    timer_free(input->patience);
    free(input);
}
