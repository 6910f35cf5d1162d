#include "client/text/phrase.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "common/text.h"

/* Zeroing it all would cost more than the rest of drawing a cell. */
static void clear(struct phrase *phrase)
{
    phrase->length = 0;
    phrase->text[0] = '\0';
}

static void append(struct phrase *phrase, const char *text)
{
    char *end = phrase->text + phrase->length;
    text_copy(end, PHRASE_SIZE - phrase->length, text);
    phrase->length += strlen(end);
}

void phrase_put(struct phrase *phrase, const char *letter, size_t size)
{
    if (phrase->length + size >= PHRASE_SIZE)
        return;
    memcpy(phrase->text + phrase->length, letter, size);
    phrase->length += size;
    phrase->text[phrase->length] = '\0';
}

struct phrase phrase_marked(const char *sentence)
{
    struct phrase marked;
    clear(&marked);
    bool typed = false;
    append(&marked, sentence);
    for (char *tick = marked.text; (tick = strchr(tick, '`')); typed = !typed)
        *tick = typed ? MARK_TYPED_END : MARK_TYPED;
    return marked;
}

void phrase_vadd(struct phrase *phrase, const char *format, va_list arguments)
{
    char text[PHRASE_SIZE + 1];
    vsnprintf(text, sizeof text, strchr(format, '`') ? phrase_marked(format).text : format,
              arguments);
    append(phrase, text);
}

/* Adds what follows `format` among the caller's arguments. */
#define ADD_ARGUMENTS(phrase, format)           \
    do {                                        \
        va_list arguments;                      \
        va_start(arguments, format);            \
        phrase_vadd(phrase, format, arguments); \
        va_end(arguments);                      \
    } while (0)

void phrase_add(struct phrase *phrase, const char *format, ...)
{
    ADD_ARGUMENTS(phrase, format);
}

void phrase_styled(struct phrase *phrase, enum style style, const char *format, ...)
{
    append(phrase, (char[]){MARK_STYLE, (char)('A' + style), '\0'});
    ADD_ARGUMENTS(phrase, format);
    append(phrase, (char[]){MARK_STYLE, 'A' + STYLE_PLAIN, '\0'});
}

struct phrase phrase_of(const char *format, ...)
{
    struct phrase phrase;
    clear(&phrase);
    ADD_ARGUMENTS(&phrase, format);
    return phrase;
}

void phrase_join(struct phrase *phrase, const char *separator, const char *format, ...)
{
    if (phrase->length > 0)
        append(phrase, separator);
    ADD_ARGUMENTS(phrase, format);
}

enum err refuse(struct phrase *why, enum err err, const char *format, ...)
{
    ADD_ARGUMENTS(why, format);
    return err;
}

static bool ends_sentence(char c)
{
    return c == '.' || c == '!' || c == '?' || c == '\n';
}

struct letter pen_read(struct pen *pen, const char **text)
{
    struct letter letter = {.text = *text};
    char first = *(*text)++;
    if (first == MARK_TYPED || first == MARK_TYPED_END) {
        pen->typed = first == MARK_TYPED;
    } else if (first == MARK_STYLE) {
        if (**text >= 'A' && **text < 'A' + STYLE_COUNT)
            pen->style = *(*text)++ - 'A';
    } else if (first == MARK_NOUN) {
        pen->capital = !pen->in_sentence;
    } else {
        letter.size = text_step(letter.text, &letter.columns);
        *text = letter.text + letter.size;
        if (pen->capital && first >= 'a' && first <= 'z')
            letter.text = &"ABCDEFGHIJKLMNOPQRSTUVWXYZ"[first - 'a'];
        pen->capital = false;
        pen->in_sentence =
            pen->in_sentence ? !ends_sentence(first) : isascii(first) && isalnum(first);
    }
    return letter;
}

enum style pen_style(const struct pen *pen)
{
    return pen->typed && pen->style < STYLE_ON_GREEN ? STYLE_TYPED : pen->style;
}

struct phrase phrase_flatten(const char *text)
{
    struct phrase flat;
    clear(&flat);
    for (struct pen pen = {0}; *text;) {
        struct letter letter = pen_read(&pen, &text);
        if (*letter.text == MARK_TYPED || *letter.text == MARK_TYPED_END)
            phrase_put(&flat, "\"", 1);
        else
            phrase_put(&flat, letter.text, letter.size);
    }
    return flat;
}

int phrase_width(const char *text)
{
    int width = 0;
    for (struct pen pen = {0}; *text;)
        width += pen_read(&pen, &text).columns;
    return width;
}

size_t phrase_fit(const char *text, int width)
{
    size_t size = strlen(text);
    if ((ptrdiff_t)size <= width) /* no character has more columns than bytes */
        return size;
    const char *at = text, *space = NULL;
    struct pen pen = {0};
    for (int used = 0; *at;) {
        const char *start = at;
        struct letter letter = pen_read(&pen, &at);
        /* A command stays in one piece, so that it is typed as it is read. */
        if (*start == ' ' && used > 0 && !pen.typed)
            space = start;
        if (used > 0 && used + letter.columns > width)
            return (space ? space : start) - text;
        used += letter.columns;
    }
    return at - text;
}

struct phrase with_commas(const char *label)
{
    struct phrase text = {0};
    for (const char *end; (end = strstr(label, SEPARATOR)); label = end + strlen(SEPARATOR))
        phrase_add(&text, "%.*s, ", (int)(end - label), label);
    phrase_add(&text, "%s", label);
    return text;
}

struct phrase clipped(const char *name, int room)
{
    if (phrase_width(name) <= room)
        return phrase_of("%s", name);
    return phrase_of("%.*s…", (int)phrase_fit(name, room - 1), name);
}

static const char *const plainer[][2] = {
    {SEPARATOR, ", "}, {"·", "."}, {"●", "X"}, {"◇", "?"}, {"◆", "*"}, {"□", "+"},
    {"■", "#"},        {"─", "-"}, {"│", "|"}, {"╭", "+"}, {"╮", "+"}, {"╰", "+"},
    {"╯", "+"},        {"═", "="}, {"║", "#"}, {"╔", "#"}, {"╗", "#"}, {"╚", "#"},
    {"╝", "#"},        {"░", "/"}, {"…", "~"}, {"►", ">"},
};

/* The row of that table for the sign that `text` begins with, or NULL. */
static const char *const *find_plainer(const char *text)
{
    for (int i = 0; i < COUNT(plainer); i++)
        if (*text == *plainer[i][0] && strncmp(text, plainer[i][0], strlen(plainer[i][0])) == 0)
            return plainer[i];
    return NULL;
}

struct phrase in_ascii(const char *text)
{
    struct phrase plain;
    clear(&plain);
    while (*text) {
        int columns;
        const char *const *sign = find_plainer(text);
        size_t size = sign ? strlen(sign[0]) : text_step(text, &columns);
        if (sign)
            append(&plain, sign[1]);
        else
            phrase_put(&plain, text, size);
        text += size;
    }
    return plain;
}
