#include "client/match/bot.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "common/sys/platform.h"
#include "common/sys/system.h"

enum { STREAMS = 3, READ_SIZE = 64 * 1024, QUOTED_SIZE = 120 };
enum { SHELL_CANNOT_RUN = 126, SHELL_CANNOT_FIND = 127 };

static void close_pipe(struct bot_pipe *pipe)
{
    if (!pipe->event)
        return;
    int fd = event_get_fd(pipe->event);
    event_free(pipe->event);
    pipe->event = NULL;
    close(fd);
}

static void read_pipe(struct bot_pipe *pipe)
{
    char bytes[READ_SIZE];
    ssize_t size = pipe->event ? read(event_get_fd(pipe->event), bytes, sizeof bytes) : 0;
    if (size > 0)
        evbuffer_add(pipe->buffer, bytes, size);
    else if (size == 0 || errno != EAGAIN)
        close_pipe(pipe);
}

static void on_input(int fd, UNUSED short what, void *data)
{
    struct bot *bot = data;
    if (evbuffer_write(bot->input.buffer, fd) < 0 && errno != EAGAIN)
        close_pipe(&bot->input);
    if (bot_is_behind(bot))
        event_add(bot->input.event, NULL);
}

/* A bot that writes faster than its lines are taken is left to block. */
static void on_output(UNUSED int fd, UNUSED short what, void *data)
{
    struct bot *bot = data;
    read_pipe(&bot->output);
    if (bot->output.event && evbuffer_get_length(bot->output.buffer) >= LINE_SIZE)
        event_del(bot->output.event);
}

void bot_read_errors(struct bot *bot)
{
    read_pipe(&bot->errors);
    size_t size = evbuffer_get_length(bot->errors.buffer);
    if (size > BOT_ERRORS_KEPT)
        evbuffer_drain(bot->errors.buffer, size - BOT_ERRORS_KEPT);
}

static void on_errors(UNUSED int fd, UNUSED short what, void *bot)
{
    bot_read_errors(bot);
}

static int spawn(pid_t *pid, const char *command, const int streams[STREAMS])
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int i = 0; i < STREAMS; i++)
        posix_spawn_file_actions_adddup2(&files, streams[i], i);

    sigset_t none, ignored;
    sigemptyset(&none);
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    const char *argv[] = {"sh", "-c", command, NULL};
    int error = posix_spawn(pid, "/bin/sh", &files, &attributes, (char **)argv, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

/* Returns the bot's end, or -1. */
static int open_pipe(struct bot *bot, struct bot_pipe *ours, struct event_base *base,
                     event_callback_fn call)
{
    int ends[2], writing = ours == &bot->input;
    ours->buffer = allocated(evbuffer_new());
    if (pipe(ends) != 0)
        return -1;
    evutil_make_socket_closeonexec(ends[0]);
    evutil_make_socket_closeonexec(ends[1]);
    evutil_make_socket_nonblocking(ends[writing]);
    ours->event = allocated(
        event_new(base, ends[writing], writing ? EV_WRITE : EV_READ | EV_PERSIST, call, bot));
    if (!writing)
        event_add(ours->event, NULL);
    return ends[!writing];
}

struct bot *bot_start(struct event_base *base, const char *command)
{
    struct bot *bot = xalloc(sizeof *bot);
    int streams[STREAMS] = {open_pipe(bot, &bot->input, base, on_input),
                            open_pipe(bot, &bot->output, base, on_output),
                            open_pipe(bot, &bot->errors, base, on_errors)};
    bool piped = streams[0] >= 0 && streams[1] >= 0 && streams[2] >= 0;
    int error = piped ? spawn(&bot->pid, command, streams) : EMFILE;
    for (int i = 0; i < STREAMS; i++)
        if (streams[i] >= 0)
            close(streams[i]);
    if (!error)
        return bot;
    bot->pid = 0;
    bot_free(bot);
    errno = error;
    return NULL;
}

void bot_free(struct bot *bot)
{
    if (bot->pid && kill(-bot->pid, SIGKILL) == 0)
        waitpid(bot->pid, NULL, 0);
    struct bot_pipe *pipes[STREAMS] = {&bot->input, &bot->output, &bot->errors};
    for (int i = 0; i < STREAMS; i++) {
        close_pipe(pipes[i]);
        evbuffer_free(pipes[i]->buffer);
    }
    free(bot);
}

void bot_send(struct bot *bot, const char *bytes, size_t size)
{
    if (!bot->input.event || size == 0)
        return;
    evbuffer_add(bot->input.buffer, bytes, size);
    on_input(event_get_fd(bot->input.event), EV_WRITE, bot);
}

bool bot_is_behind(const struct bot *bot)
{
    return bot->input.event && evbuffer_get_length(bot->input.buffer) > 0;
}

/* The size of the first line, which a bot that has finished need not have ended; or -1. */
static ssize_t line_size(const struct bot *bot, size_t *ending)
{
    struct evbuffer *buffer = bot->output.buffer;
    ssize_t size = evbuffer_search_eol(buffer, NULL, ending, EVBUFFER_EOL_ANY).pos;
    ssize_t all = (ssize_t)evbuffer_get_length(buffer);
    bool finished = !bot->pid || !bot->output.event;
    return size < 0 && (all >= LINE_SIZE || (all > 0 && finished)) ? all : size;
}

bool bot_take_line(struct bot *bot, char line[LINE_SIZE], enum err *err)
{
    size_t ending = 0;
    /* Its exit may have been noticed before its last words. */
    if (!bot->pid && evbuffer_get_length(bot->output.buffer) < LINE_SIZE)
        read_pipe(&bot->output);
    ssize_t size = line_size(bot, &ending);
    if (size < 0) {
        if (bot->output.event)
            event_add(bot->output.event, NULL);
        return false;
    }

    char typed[LINE_SIZE] = "";
    evbuffer_copyout(bot->output.buffer, typed, MIN(size, LINE_SIZE - 1));
    evbuffer_drain(bot->output.buffer, size + ending);
    for (char *tab = typed; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    bool clean = strlen(typed) == (size_t)size && text_tidy(line, LINE_SIZE, typed);
    *err = clean ? ERR_NONE : size >= LINE_SIZE ? ERR_TOO_LONG : ERR_BAD_TEXT;
    if (!clean) {
        text_scrub(typed);
        text_copy(line, LINE_SIZE, typed);
    }
    return true;
}

void bot_hang_up(struct bot *bot)
{
    close_pipe(&bot->input);
    close_pipe(&bot->output);
}

void bot_ended(struct bot *bot, int status)
{
    kill(-bot->pid, SIGKILL); /* now, before the number can be another's */
    bot->pid = 0;
    bot->status = status;
}

struct phrase bot_quote(const char *text)
{
    char start[QUOTED_SIZE];
    TEXT_COPY(start, text);
    text_scrub(start);
    return phrase_of("%s%s", start, strlen(start) < strlen(text) ? "..." : "");
}

/* The last line of its standard error, which is where most languages name the trouble. */
static struct phrase last_words(struct bot *bot)
{
    bot_read_errors(bot);
    size_t end = evbuffer_get_length(bot->errors.buffer);
    const char *text = (const char *)evbuffer_pullup(bot->errors.buffer, -1);
    while (end > 0 && strchr("\r\n ", text[end - 1]))
        end--;
    size_t start = end;
    while (start > 0 && text[start - 1] != '\n')
        start--;
    return bot_quote(phrase_of("%.*s", (int)(end - start), text ? text + start : "").text);
}

bool bot_never_ran(struct bot *bot, struct phrase *cause)
{
    int code = WIFEXITED(bot->status) ? WEXITSTATUS(bot->status) : 0;
    if (code != SHELL_CANNOT_RUN && code != SHELL_CANNOT_FIND)
        return false;
    *cause = last_words(bot);
    if (!cause->length)
        phrase_add(cause, "%s", strerror(code == SHELL_CANNOT_RUN ? EACCES : ENOENT));
    return true;
}

struct phrase bot_crash_words(struct bot *bot)
{
    struct phrase why = WIFSIGNALED(bot->status)
                            ? phrase_of(_("It was killed by signal %d."), WTERMSIG(bot->status))
                            : phrase_of(_("It exited with status %d."), WEXITSTATUS(bot->status));
    struct phrase last = last_words(bot);
    if (last.length)
        phrase_join(&why, " ", "%s", last.text);
    return why;
}
