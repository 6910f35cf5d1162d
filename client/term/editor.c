#include "client/term/editor.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <readline/history.h>
#include <readline/readline.h>

#include "client/term/bindings.h"
#include "client/term/secret.h"
#include "client/text/phrase.h"
#include "common/sys/system.h"

enum {
    /* How long the rest of a key is awaited. Esc alone is a key too, and vi mode wants it soon. */
    ESCAPE_WAIT = 50 * MILLISECOND,
    SEQUENCE_WAIT = 1 * SECOND,
    MATCHES_LISTED = 30,
};

static struct {
    const struct editor_calls *calls;
    void *owner;
    const char *prompt;
    char *history;
    struct event *readable, *patience;
    bool open, hidden;

    struct key_queue keys;
    struct bytes feeding; /* the rest of the key that readline is being given */

    bool offered;  /* the line is a whole command that nobody has typed */
    bool pasted;   /* it begins with a paste, so each line in it is a command */
    bool overfull; /* it has been cut to PASTE_MOST */
    char *lines;   /* that readline has accepted; a macro may bring several */
    bool ended;

    bool keeping_secret;
    struct secret secret;
} editor;

/* A command that would wait here for another key, and stop the loop, is made to give up. */
static int give_byte(UNUSED FILE *terminal)
{
    if (editor.feeding.size == 0)
        return EOF;
    editor.feeding.size--;
    return *editor.feeding.data++;
}

static int has_byte(void)
{
    return editor.feeding.size > 0;
}

static void remember(const char *line)
{
    const HIST_ENTRY *last = history_get(history_base + history_length - 1);
    if (!*line || !text_is_clean(line, strlen(line)) || (last && strcmp(last->line, line) == 0))
        return;
    add_history(line);
    /* A line at a time, since several terminals may share the file. */
    if (editor.history && append_history(1, editor.history) == ENOENT)
        write_history(editor.history);
}

/* Lines that are pasted into a command, such as a chat, are a part of it. */
static void join_lines(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++) {
        *to++ = *from == '\n' || *from == '\r' ? ' ' : *from;
        if (to[-1] != *from)
            from += strspn(from + 1, "\r\n");
    }
    *to = '\0';
}

/* The line runs once readline has returned, and has drawn its next prompt. */
static void on_accepted(char *line)
{
    editor.ended = !line;
    if (!line)
        return;
    if (!editor.pasted)
        join_lines(line);
    remember(line);
    char *lines = editor.lines ? xformat("%s\n%s", editor.lines, line) : xformat("%s", line);
    free(editor.lines);
    free(line);
    editor.lines = lines;
    editor.pasted = editor.overfull = false;
}

static void run_accepted(void)
{
    char *lines = editor.lines;
    bool ended = editor.ended;
    editor.lines = NULL;
    editor.ended = false;
    if (lines)
        editor.calls->line(editor.owner, lines);
    if (ended)
        editor.calls->line(editor.owner, NULL);
    free(lines);
}

static void refuse_paste(void)
{
    editor.calls->say(editor.owner,
                      phrase_of(_("A paste may have at most %d bytes."), PASTE_MOST).text);
}

/* Drawing a line takes as long as the line is, so this is done once for all the keys that came. */
static void draw_if_last(void)
{
    if (rl_end > PASTE_MOST) {
        rl_free_undo_list();
        rl_line_buffer[rl_end = PASTE_MOST] = '\0';
        rl_point = MIN(rl_point, rl_end);
        rl_mark = MIN(rl_mark, rl_end);
        editor.overfull = true;
    }
    if (editor.feeding.size == 0)
        rl_redisplay();
}

/* Returns how many bytes were taken, which is all of them unless one ended the line. */
static size_t feed(const uint8_t *bytes, size_t size)
{
    bool was_overfull = editor.overfull;
    editor_show();
    editor.feeding = (struct bytes){bytes, size};
    rl_redisplay_function = draw_if_last;
    while (editor.feeding.size > 0 && !editor.lines && !editor.ended)
        rl_callback_read_char();
    rl_redisplay_function = rl_redisplay;
    size -= editor.feeding.size;
    editor.feeding.size = 0;

    if (editor.overfull && !was_overfull)
        refuse_paste();
    run_accepted();
    return size;
}

static bool is_idle(void)
{
    return rl_end == 0 && editor.secret.length == 0 &&
           !RL_ISSTATE(RL_STATE_ISEARCH | RL_STATE_NSEARCH | RL_STATE_NUMERICARG |
                       RL_STATE_MULTIKEY);
}

static void settle_offer(struct key key)
{
    editor.offered = false;
    if (key.kind == KEY_ENTER)
        return;
    editor_hide();
    rl_replace_line("", true);
}

static void take_secret_key(struct key key)
{
    if (*editor.keys.bytes == CTRL('D') && is_idle()) {
        editor.calls->line(editor.owner, NULL);
    } else if (key.kind == KEY_ENTER) {
        struct secret secret = editor.secret;
        secret_clear(&editor.secret);
        editor_hide();
        join_lines(secret.text);
        editor.calls->line(editor.owner, secret.text);
        secret_clear(&secret);
    } else {
        secret_edit(&editor.secret, key, editor.keys.bytes);
    }
}

static size_t take_line_key(struct key key)
{
    bool writes = key.kind == KEY_TEXT || key.kind == KEY_PASTE_START;
    if (rl_point == 0 && (writes || rl_end == 0))
        editor.pasted = key.kind == KEY_PASTE_START;
    return feed(editor.keys.bytes, key.kind == KEY_TEXT ? key_queue_text(&editor.keys) : key.size);
}

static void take_key(struct key key)
{
    if (editor.offered && key_is_deliberate(key))
        settle_offer(key);
    if (!editor.calls->key(editor.owner, key, is_idle()) && key_is_deliberate(key)) {
        if (editor.keeping_secret)
            take_secret_key(key);
        else
            key.size = take_line_key(key);
    }
    key_queue_drop(&editor.keys, key.size);
}

static void take_keys(void)
{
    for (struct key key; (key = key_queue_peek(&editor.keys)).kind != KEY_UNFINISHED;)
        if (key.kind == KEY_LONG_PASTE)
            refuse_paste();
        else
            take_key(key);
}

static bool holds_lone_escape(void)
{
    return editor.keys.size == 1 && editor.keys.bytes[0] == ESC;
}

static void wait_for_rest(void)
{
    int64_t patience = bindings_patience();
    if (editor.keys.size > 0 || editor.keys.dropping_paste)
        patience = holds_lone_escape() ? ESCAPE_WAIT : SEQUENCE_WAIT;
    if (patience > 0)
        timer_start(editor.patience, patience);
    else
        evtimer_del(editor.patience);
}

/* Esc was a key of its own after all; anything else has been cut short, and is dropped. */
static void on_patience_ended(UNUSED int fd, UNUSED short what, UNUSED void *data)
{
    struct key escape = {.kind = KEY_OTHER, .size = 1};
    bool escaped = holds_lone_escape();
    /* On an empty line it means "never mind"; as Meta it would swallow the next letter. */
    bool wanted = !is_idle() || rl_get_keymap() != emacs_standard_keymap;
    key_queue_clear(&editor.keys);
    if (escaped && !editor.calls->key(editor.owner, escape, false) && wanted &&
        !editor.keeping_secret) {
        feed((uint8_t[]){ESC}, 1);
    } else if (bindings_patience() > 0) {
        feed((uint8_t[]){NO_MORE_KEYS}, 1);
        editor.calls->key(editor.owner, (struct key){.kind = KEY_IGNORED}, false); /* to be drawn */
    }
}

static void on_readable(UNUSED int fd, UNUSED short what, UNUSED void *data)
{
    struct key_queue *keys = &editor.keys;
    ssize_t size = charset_read(keys->bytes + keys->size, sizeof keys->bytes - keys->size);
    if (size > 0) {
        keys->size += size;
        take_keys();
        wait_for_rest();
    } else if (size == 0 || (errno != EINTR && errno != EAGAIN)) {
        event_del(editor.readable);
        editor.calls->line(editor.owner, NULL);
    }
}

static char *next_completion(UNUSED const char *word, int state)
{
    static struct completions completions;
    if (state == 0) {
        char *line = allocated(strndup(rl_line_buffer, rl_point));
        completions.count = 0;
        editor.calls->complete(editor.owner, line, &completions);
        free(line);
    }
    return state < completions.count ? strdup(completions.words[state]) : NULL;
}

/* Readline's own list would ask questions, and fill the screen. */
static void list_matches(char **matches, int count, UNUSED int longest)
{
    struct phrase list = {0};
    for (int i = 1; i <= MIN(count, MATCHES_LISTED); i++)
        phrase_join(&list, "  ", "%s", matches[i]);
    if (count > MATCHES_LISTED)
        phrase_add(&list, "  +%d", count - MATCHES_LISTED);
    editor.calls->say(editor.owner, list.text);
    editor_show();
}

static void configure(void)
{
    rl_catch_signals = rl_catch_sigwinch = rl_change_environment = 0;
    rl_getc_function = give_byte;
    rl_input_available_hook = has_byte;
    rl_completer_word_break_characters = " ";
    rl_completion_entry_function = next_completion;
    rl_completion_display_matches_hook = list_matches;
}

void editor_open(struct event_base *base, const char *prompt, const char *history,
                 const struct editor_calls *calls, void *owner)
{
    editor.calls = calls;
    editor.owner = owner;
    editor.prompt = prompt;
    editor.history = history ? xformat("%s", history) : NULL;
    editor.readable =
        allocated(event_new(base, STDIN_FILENO, EV_READ | EV_PERSIST, on_readable, NULL));
    editor.patience = timer_new(base, on_patience_ended, NULL);
    event_add(editor.readable, NULL);

    configure();
    using_history();
    stifle_history(HISTORY_LINES);
    if (history) {
        history_truncate_file(history, HISTORY_LINES);
        read_history(history);
    }
    bindings_load(!history);
    rl_callback_handler_install(prompt, on_accepted);
    editor.open = true;
}

void editor_close(void)
{
    if (!editor.open)
        return;
    editor_hide();
    rl_callback_handler_remove();
    clear_history();
    event_free(editor.readable);
    timer_free(editor.patience);
    free(editor.history);
    editor.open = false;
}

/* Unlike saving the prompt and blanking the line, this leaves a search in progress whole. */
void editor_hide(void)
{
    if (editor.open && !editor.hidden)
        rl_clear_visible_line();
    editor.hidden = true;
}

void editor_show(void)
{
    if (editor.open && editor.hidden)
        rl_forced_update_display();
    editor.hidden = false;
}

void editor_forget_screen(int rows, int columns)
{
    editor.hidden = true;
    if (editor.open)
        rl_set_screen_size(rows, columns);
}

int editor_rows(int columns)
{
    int rows = 1 + ((int)strlen(editor.prompt) + rl_end) / columns;
    for (int i = 0; i < rl_end; i++)
        rows += rl_line_buffer[i] == '\n';
    return rows;
}

void editor_pause(void)
{
    editor_hide();
    rl_deprep_terminal();
}

void editor_resume(void)
{
    rl_prep_terminal(1);
}

void editor_offer(const char *text)
{
    if (!is_idle() || editor.keeping_secret)
        return;
    editor_hide();
    rl_insert_text(text);
    editor.offered = rl_end > 0 && rl_line_buffer[rl_end - 1] != ' ';
}

void editor_discard(void)
{
    editor_hide();
    rl_free_line_state();
    rl_callback_sigcleanup();
    rl_callback_handler_remove();
    rl_callback_handler_install(editor.prompt, on_accepted);
    editor.hidden = false;
    editor.overfull = false;
    key_queue_clear(&editor.keys);
    secret_clear(&editor.secret);
}

void editor_keep_secret(bool secret)
{
    editor_hide();
    editor.keeping_secret = secret;
    if (secret) {
        /* What was typed ahead of the question is the start of its answer. */
        secret_add(&editor.secret, rl_line_buffer, editor.offered ? 0 : rl_end);
        rl_replace_line("", true);
    } else {
        secret_clear(&editor.secret);
    }
}
