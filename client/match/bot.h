/* Somebody's program, at the end of three pipes. Nothing here waits; the caller runs the loop. */
#pragma once

#include <event2/buffer.h>
#include <event2/event.h>
#include <sys/types.h>

#include "client/text/phrase.h"
#include "client/text/words.h"

enum { BOT_ERRORS_KEPT = 64 * 1024 }; /* the last so many bytes of its standard error */

struct bot {
    pid_t pid; /* which leads a process group; 0 once it has been reaped */
    int status;
    struct bot_pipe {
        struct event *event; /* NULL once it is closed */
        struct evbuffer *buffer;
    } input, output, errors;
};

/* Runs a shell command. NULL, with errno set, if not even the shell can be started. */
struct bot *bot_start(struct event_base *base, const char *command);

/* Kills its process group. */
void bot_free(struct bot *bot);

/* What the pipe has no room for waits. A bot that has closed it is sent nothing. */
void bot_send(struct bot *bot, const char *bytes, size_t size);
bool bot_is_behind(const struct bot *bot);

/* Takes a line, tidied, if a whole one has come or one is too long already. Otherwise false. */
bool bot_take_line(struct bot *bot, char line[LINE_SIZE], enum err *err);

/* Brings `errors.buffer` up to date. */
void bot_read_errors(struct bot *bot);

/* Ends its input and output, as a hint that it should exit. */
void bot_hang_up(struct bot *bot);

/* For whoever reaps the children. */
void bot_ended(struct bot *bot, int status);

/* Of one that has ended: whether the shell could not run it at all, and else how it ended. */
bool bot_never_ran(struct bot *bot, struct phrase *cause);
struct phrase bot_crash_words(struct bot *bot);

/* The start of a command or of what a bot wrote, made safe to show. */
struct phrase bot_quote(const char *text);
