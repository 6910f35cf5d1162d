#include "client/term/term.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termcap.h>
#include <termios.h>
#include <unistd.h>

#include "common/sys/system.h"

#define SAVE_CURSOR "\0337"
#define RESTORE_CURSOR "\0338"
#define HIDE_CURSOR "\033[?25l"
#define SHOW_CURSOR "\033[?25h"
#define NO_MOUSE "\033[?1003l\033[?1000l\033[?1006l"
#define FIRST_SCREEN "\033[r\033[999H\033[?1049l"
#define ALL_OFF NO_MOUSE "\033[?2004l\033[m" FIRST_SCREEN SHOW_CURSOR

enum { ROWS_LEAST = 2, COLUMNS_LEAST = 8 }; /* readline divides by zero in a single cell */

/* For a signal handler, which is given nothing. */
static struct termios found_modes;
static bool has_modes;
static volatile sig_atomic_t in_special_modes;

static bool drawing;
static int64_t answer_due; /* on clock_now(), if the terminal has been asked a question; or 0 */

/* Unless this is a background job. Under `su -c` the terminal knows of no jobs at all. */
static void set_modes(const struct termios *modes)
{
    pid_t foreground = tcgetpgrp(STDIN_FILENO);
    if (has_modes && (foreground <= 0 || foreground == getpgrp()))
        tcsetattr(STDIN_FILENO, TCSANOW, modes);
}

static void rescue(void)
{
    if (in_special_modes && write(STDOUT_FILENO, ALL_OFF "\r\n", sizeof ALL_OFF + 1) > 0)
        in_special_modes = false;
    set_modes(&found_modes);
}

static void on_fatal_signal(int number)
{
    rescue();
    raise(number);
}

static void guard(void)
{
    static const int fatal[] = {SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,  SIGABRT, SIGTRAP,  SIGSYS,
                                SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ, SIGVTALRM};
    static char spare_stack[1 << 16];
    stack_t stack;
    has_modes = tcgetattr(STDIN_FILENO, &found_modes) == 0;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_handler = on_fatal_signal,
                               .sa_flags = SA_RESETHAND | SA_ONSTACK};
    for (int i = 0; i < COUNT(fatal); i++)
        sigaction(fatal[i], &action, NULL);
    atexit(rescue);
}

/* ssh brings the name of a new terminal, but not its entry. Readline reads the variable too. */
static bool find_entry(void)
{
    const char *name = getenv("TERM");
    if (!name || !*name || strcmp(name, "dumb") == 0 || strcmp(name, "unknown") == 0)
        return false;
    const char *const names[] = {name, "xterm-256color", "xterm"};
    for (int i = 0; i < COUNT(names); i++)
        if (tgetent(NULL, names[i]) == 1)
            return i == 0 || setenv("TERM", names[i], 1) == 0;
    return false;
}

struct term term_open(void)
{
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);

    struct term term = {.present = isatty(STDOUT_FILENO)};
    const char *no_color = getenv("NO_COLOR");
    /* Every terminal whose scroll region is set in the ANSI way takes our other sequences too. */
    if (term.present && find_entry()) {
        const char *region = tgetstr("cs", NULL);
        term.ansi = region && strncmp(region, "\033[", 2) == 0;
        term.color = term.ansi && tgetnum("Co") >= 8 && !(no_color && *no_color);
        term.many_colors = term.color && tgetnum("Co") >= 256;
    }
    if (isatty(STDIN_FILENO))
        guard();
    term_set_modes(true);
    term_measure(&term);
    return term;
}

void term_measure(struct term *term)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    term->rows = size.ws_row ? MAX(size.ws_row, ROWS_LEAST) : 24;
    term->columns = size.ws_col ? MAX(size.ws_col, COLUMNS_LEAST) : 80;
}

void term_await_answer(void)
{
    for (char byte = 0; byte != 'R' && answer_due > clock_now();) {
        int64_t left = MAX(0, answer_due - clock_now());
        fd_set keys;
        FD_ZERO(&keys);
        FD_SET(STDIN_FILENO, &keys);
        if (select(STDIN_FILENO + 1, &keys, NULL, NULL,
                   &(struct timeval){left / SECOND, left % SECOND}) != 1 ||
            read(STDIN_FILENO, &byte, 1) != 1)
            break;
    }
    answer_due = 0;
}

void term_ask_width(void)
{
    enum { ANSWER_WAIT = 1 * SECOND };
    fputs("\r●\033[6n\r\033[K", stdout);
    term_flush();
    answer_due = clock_now() + ANSWER_WAIT;
}

bool term_take_answer(void)
{
    bool asked = answer_due != 0;
    answer_due = 0;
    return asked;
}

void term_restore(const struct term *term)
{
    if (term->ansi && in_special_modes)
        fputs(ALL_OFF, stdout);
    fflush(stdout);
    set_modes(&found_modes);
    in_special_modes = drawing = false;
}

void term_set_modes(bool echo)
{
    struct termios modes = found_modes;
    /* After Ctrl-S a write would wait, and the server would give the player up. */
    modes.c_iflag &= ~IXON;
    if (!echo)
        modes.c_lflag = (modes.c_lflag & ~ECHO) | ECHONL;
    set_modes(&modes);
}

void term_start_drawing(void)
{
    if (!drawing)
        fputs(HIDE_CURSOR, stdout);
    in_special_modes = drawing = true;
}

void term_flush(void)
{
    if (drawing)
        fputs(SHOW_CURSOR, stdout);
    drawing = false;
    if (fflush(stdout) == EOF && !isatty(STDOUT_FILENO))
        exit(EXIT_FAILURE); /* whoever was reading has gone */
}

/*
 * Only the sixteen colors, so that they follow the terminal's theme. That may be a light one, on
 * which no word can be read in yellow or cyan.
 */
void term_set_style(const struct term *term, enum style style)
{
    static const struct {
        const char *attribute, *color;
    } styles[STYLE_COUNT] = {
        [STYLE_PLAIN] = {"", ""},
        [STYLE_DIM] = {";2", ""},
        [STYLE_BOLD] = {";1", ""},
        [STYLE_REVERSE] = {";7", ""},
        [STYLE_TYPED] = {";1", ";94"},
        [STYLE_CHAT] = {";1", ";35"},
        [STYLE_ADVICE] = {";1", ";35"},
        [STYLE_HIT] = {";1", ";31"},
        [STYLE_GREEN] = {"", ";32"},
        [STYLE_BLUE] = {"", ";94"},
        [STYLE_YELLOW] = {"", ";33"},
        [STYLE_RED] = {"", ";91"},
        [STYLE_ON_GREEN] = {";7", ";32;40"},
        [STYLE_ON_BLUE] = {";7", ";94;40"},
        [STYLE_ON_YELLOW] = {";7", ";33;40"},
        [STYLE_ON_RED] = {";1;7", ";31;107"},
    };
    if (term->ansi)
        printf("\033[0%s%sm", styles[style].attribute, term->color ? styles[style].color : "");
}

void term_set_tints(int ink, int ground)
{
    if (ink && ground)
        printf("\033[38;5;%d;48;5;%dm", ink, ground);
    else if (ink || ground)
        printf("\033[%d;5;%dm", ink ? 38 : 48, ink + ground);
}

void term_put(const char *text)
{
    fputs(text, stdout);
}

static void write_styled(const struct term *term, const char *text, size_t size, struct pen *pen)
{
    enum style style = STYLE_PLAIN;
    for (const char *end = text + size; text < end;) {
        struct letter letter = pen_read(pen, &text);
        if (letter.size == 0)
            continue;
        if (pen_style(pen) != style)
            term_set_style(term, style = pen_style(pen));
        for (size_t i = 0; i < letter.size; i++)
            putchar_unlocked(letter.text[i]);
    }
    if (style != STYLE_PLAIN)
        term_set_style(term, STYLE_PLAIN);
}

void term_write_line(const struct term *term, const char *line, int width)
{
    struct pen pen = {0};
    int indent = 0;
    do {
        size_t size = phrase_fit(line, width - indent);
        if (indent)
            printf("%*s", indent, "");
        write_styled(term, line, size, &pen);
        putchar('\n');
        line += size + strspn(line + size, " ");
        indent = WRAP_INDENT;
    } while (*line);
}

void term_take_screen(const struct term *term)
{
    term_start_drawing();
    fputs("\033[?1049h", stdout);
    /* Where there is no second screen, this pushes what the shell left into the scrollback. */
    for (int row = 1; row < term->rows; row++)
        putchar('\n');
}

void term_scroll_from(const struct term *term, int first)
{
    printf("\033[%d;%dr", first + 1, term->rows);
}

void term_move(int row, int column)
{
    printf("\033[%d;%dH", row + 1, column + 1);
}

void term_save_cursor(void)
{
    term_start_drawing();
    fputs(SAVE_CURSOR, stdout);
}

void term_restore_cursor(void)
{
    fputs(RESTORE_CURSOR, stdout);
}

void term_erase_below(void)
{
    fputs("\033[J", stdout);
}

void term_erase_rest_of_row(void)
{
    fputs("\033[K", stdout);
}

void term_mouse(enum mouse mouse)
{
    static const char *const modes[] = {NO_MOUSE, "\033[?1003l\033[?1000h\033[?1006h",
                                        "\033[?1000h\033[?1003h\033[?1006h"};
    in_special_modes = true;
    fputs(modes[mouse], stdout);
}
