#include "client/term/editor.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include <readline/history.h>
#include <readline/readline.h>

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
    bool open, hidden, secret;

    uint8_t bytes[PASTE_MOST]; /* read, and not yet taken */
    size_t size;
    bool dropping_paste;
    bool offered;         /* the line is a whole command that nobody has typed */
    struct bytes feeding; /* the rest of the key that readline is being given */

    bool accepted;
    char *line; /* that was accepted; NULL for the end of input */
} editor;

static int give_byte(FILE *terminal)
{
    if (editor.feeding.size == 0)
        return rl_getc(terminal);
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
    if (editor.secret || !*line || !text_is_clean(line, strlen(line)) ||
        (last && strcmp(last->line, line) == 0))
        return;
    add_history(line);
    /* A line at a time, since several terminals may share the file. */
    if (editor.history && append_history(1, editor.history) == ENOENT)
        write_history(editor.history);
}

/* The line runs once readline has returned, and has drawn its next prompt. */
static void on_accepted(char *line)
{
    editor.accepted = true;
    editor.line = line;
    if (line)
        remember(line);
}

static void feed(size_t size)
{
    editor_show();
    editor.feeding = (struct bytes){editor.bytes, size};
    while (editor.feeding.size > 0 && !editor.accepted)
        rl_callback_read_char();
    editor.feeding.size = 0;
    if (!editor.accepted)
        return;

    editor.accepted = false;
    editor.calls->line(editor.owner, editor.line);
    free(editor.line);
}

static void consume(size_t size)
{
    editor.size -= size;
    memmove(editor.bytes, editor.bytes + size, editor.size);
}

static size_t paste_size(void)
{
    const uint8_t *end = memmem(editor.bytes, editor.size, PASTE_END, strlen(PASTE_END));
    return end ? end - editor.bytes + strlen(PASTE_END) : 0;
}

/* False until the paste's end has gone by. What is kept could be the start of that end. */
static bool drop_paste(void)
{
    size_t size = paste_size();
    consume(size ? size : editor.size - MIN(editor.size, strlen(PASTE_END)));
    editor.dropping_paste = size == 0;
    return size > 0;
}

static bool is_idle(void)
{
    return rl_end == 0 && !RL_ISSTATE(RL_STATE_ISEARCH | RL_STATE_NSEARCH | RL_STATE_NUMERICARG |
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

/* False if the next key has not all come. */
static bool take_key(void)
{
    if (editor.dropping_paste)
        return drop_paste();
    struct key key = key_decode((struct bytes){editor.bytes, editor.size});
    if (key.kind == KEY_PASTE_START)
        key.size = paste_size();
    if (key.size == 0 && editor.size == sizeof editor.bytes) {
        editor.calls->say(editor.owner,
                          phrase_of(_("A paste may have at most %d bytes."), PASTE_MOST).text);
        return drop_paste();
    }
    if (key.size == 0)
        return false;

    if (editor.offered && key.kind != KEY_HOVER && key.kind != KEY_IGNORED)
        settle_offer(key);
    /* Readline would keep what these erase, for Ctrl-Y to show later. */
    if (editor.secret && (*editor.bytes == CTRL('U') || *editor.bytes == CTRL('W')))
        rl_replace_line("", true);
    else if (!editor.calls->key(editor.owner, key, is_idle()) && key.kind != KEY_IGNORED)
        feed(key.size);
    consume(key.size);
    return true;
}

static void take_keys(void)
{
    while (editor.size > 0 && take_key())
        continue;
    if (editor.size > 0 || editor.dropping_paste)
        timer_start(editor.patience,
                    editor.size == 1 && editor.bytes[0] == ESC ? ESCAPE_WAIT : SEQUENCE_WAIT);
    else
        evtimer_del(editor.patience);
}

/* Esc was a key of its own after all; anything else has been cut short, and is dropped. */
static void on_patience_ended(UNUSED int fd, UNUSED short what, UNUSED void *data)
{
    struct key escape = {.kind = KEY_OTHER, .size = 1};
    /* On an empty line it means "never mind"; as Meta it would swallow the next letter. */
    bool wanted = !is_idle() || rl_get_keymap() != emacs_standard_keymap;
    if (editor.size == 1 && editor.bytes[0] == ESC &&
        !editor.calls->key(editor.owner, escape, false) && wanted)
        feed(1);
    editor.size = 0;
    editor.dropping_paste = false;
}

static void on_readable(int fd, UNUSED short what, UNUSED void *data)
{
    ssize_t size = read(fd, editor.bytes + editor.size, sizeof editor.bytes - editor.size);
    if (size > 0) {
        editor.size += size;
        take_keys();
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
    rl_readline_name = "naval";
    rl_catch_signals = rl_catch_sigwinch = rl_change_environment = 0;
    rl_getc_function = give_byte;
    rl_input_available_hook = has_byte;
    rl_completer_word_break_characters = " ";
    rl_completion_entry_function = next_completion;
    rl_completion_display_matches_hook = list_matches;
    rl_variable_bind("completion-ignore-case", "on");
    rl_variable_bind("show-all-if-ambiguous", "on");
}

/* Behind Meta and Ctrl-X are commands that list users and read files, and later releases add more.
 * So only the keys that are named here, and the sequences of the arrows, are left. */
static void confine(void)
{
    setenv("INPUTRC", "/dev/null", 1);
    for (int key = 1; key < KEYMAP_SIZE; key++) {
        if (emacs_meta_keymap[key].type == ISFUNC && !strchr("bfdy<>\b\177", key))
            emacs_meta_keymap[key].function = NULL;
        if (emacs_ctlx_keymap[key].type == ISFUNC)
            emacs_ctlx_keymap[key].function = NULL;
    }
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
    } else {
        confine();
    }
    rl_callback_handler_install(prompt, on_accepted);
    editor.open = true;
}

void editor_close(void)
{
    if (!editor.open)
        return;
    editor_hide();
    rl_callback_handler_remove();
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

static void draw_nothing(void)
{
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
    /* Waits until this is the foreground job, or the modes set would be the shell's to undo. */
    tcdrain(STDIN_FILENO);
    rl_prep_terminal(1);
}

void editor_offer(const char *text)
{
    if (!is_idle() || editor.secret)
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
    editor.size = 0;
    editor.dropping_paste = false;
}

void editor_keep_secret(bool secret)
{
    editor_hide();
    editor.secret = secret;
    rl_redisplay_function = secret ? draw_nothing : rl_redisplay;
}
