#include "client/term/term.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termcap.h>
#include <termios.h>
#include <unistd.h>

#define SAVE_CURSOR "\0337"
#define RESTORE_CURSOR "\0338"
#define HIDE_CURSOR "\033[?25l"
#define SHOW_CURSOR "\033[?25h"
#define NO_MOUSE "\033[?1003l\033[?1000l\033[?1006l"
#define ALL_OFF SAVE_CURSOR "\033[r" RESTORE_CURSOR NO_MOUSE "\033[?2004l\033[m" SHOW_CURSOR

enum { INDENT = 2 };
enum { ROWS_LEAST = 2, COLUMNS_LEAST = 8 }; /* readline divides by zero in a single cell */

/* For a signal handler, which is given nothing. */
static struct termios found_modes;
static bool has_modes;
static volatile sig_atomic_t in_special_modes;

static bool drawing;

static void rescue(void)
{
    if (in_special_modes && write(STDOUT_FILENO, ALL_OFF "\r\n", sizeof ALL_OFF + 1) > 0)
        in_special_modes = false;
    if (has_modes && tcgetpgrp(STDIN_FILENO) == getpgrp())
        tcsetattr(STDIN_FILENO, TCSANOW, &found_modes);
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

struct term term_open(void)
{
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);

    struct term term = {.present = isatty(STDOUT_FILENO)};
    const char *name = getenv("TERM"), *no_color = getenv("NO_COLOR");
    /* Every terminal whose scroll region is set in the ANSI way takes our other sequences too. */
    if (term.present && name && tgetent(NULL, name) == 1) {
        const char *region = tgetstr("cs", NULL);
        term.ansi = region && strncmp(region, "\033[", 2) == 0;
        term.color = term.ansi && tgetnum("Co") >= 8 && !(no_color && *no_color);
    }
    if (isatty(STDIN_FILENO))
        guard();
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

void term_restore(const struct term *term)
{
    if (term->ansi && in_special_modes)
        fputs(ALL_OFF, stdout);
    fflush(stdout);
    in_special_modes = drawing = false;
}

void term_echo(bool on)
{
    struct termios modes = found_modes;
    if (!on)
        modes.c_lflag = (modes.c_lflag & ~ECHO) | ECHONL;
    if (has_modes)
        tcsetattr(STDIN_FILENO, TCSANOW, &modes);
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
static void set_style(const struct term *term, enum style style)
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
        [STYLE_ON_RED] = {";7", ";91;40"},
    };
    if (term->ansi)
        printf("\033[0%s%sm", styles[style].attribute, term->color ? styles[style].color : "");
}

/* With `shown` false, only moves the pen over the text. */
static void write_styled(const struct term *term, const char *text, size_t size, struct pen *pen,
                         bool shown)
{
    enum style style = STYLE_PLAIN;
    for (const char *end = text + size; text < end;) {
        struct letter letter = pen_read(pen, &text);
        if (!shown || letter.size == 0)
            continue;
        if (pen_style(pen) != style)
            set_style(term, style = pen_style(pen));
        fwrite(letter.text, 1, letter.size, stdout);
    }
    if (style != STYLE_PLAIN)
        set_style(term, STYLE_PLAIN);
}

/* Later rows are indented, so that a long chat cannot pass for a line of the program's. */
int term_write_line(const struct term *term, const char *line, int width, int from, int to)
{
    struct pen pen = {0};
    int row = 0;
    do {
        bool shown = row >= from && row < to;
        size_t size = phrase_fit(line, width - (row > 0 ? INDENT : 0));
        if (shown && row > 0)
            printf("%*s", INDENT, "");
        write_styled(term, line, size, &pen, shown);
        if (shown)
            fputs(term->ansi ? "\033[K\n" : "\n", stdout);
        line += size + strspn(line + size, " ");
        row++;
    } while (*line);
    return row;
}

void term_make_room(const struct term *term)
{
    for (int row = 1; row < term->rows; row++)
        putchar('\n');
}

void term_home(void)
{
    fputs("\033[r\033[H", stdout);
}

void term_erase_below(void)
{
    fputs("\033[J", stdout);
}

void term_scroll_from(const struct term *term, int first)
{
    in_special_modes = true;
    printf(SAVE_CURSOR "\033[%d;%dr" RESTORE_CURSOR, first + 1, term->rows);
}

void term_replace_row(const struct term *term, int row, const char *line)
{
    printf(SAVE_CURSOR "\033[%dH", row + 1);
    write_styled(term, line, strlen(line), &(struct pen){0}, true);
    fputs("\033[K" RESTORE_CURSOR, stdout);
}

void term_mouse(enum mouse mouse)
{
    static const char *const modes[] = {NO_MOUSE, "\033[?1003l\033[?1000h\033[?1006h",
                                        "\033[?1000h\033[?1003h\033[?1006h"};
    in_special_modes = true;
    fputs(modes[mouse], stdout);
}
