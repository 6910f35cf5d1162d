#include "common/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

/* Most text is nothing else, and needs no tables. */
static bool is_printable_ascii(char byte)
{
    return byte >= ' ' && byte <= '~';
}

/* The size of the first character, or a negative number if it is not UTF-8. */
static ptrdiff_t decode(const char *text, ptrdiff_t size, int32_t *character)
{
    return utf8proc_iterate((const uint8_t *)text, size, character);
}

static bool transform(char *to, size_t size, const char *from, utf8proc_option_t options)
{
    size_t ascii = 0;
    while (is_printable_ascii(from[ascii]))
        ascii++;
    if (!from[ascii] && ascii < size) { /* then only its case can change */
        bool fold = options & UTF8PROC_CASEFOLD;
        for (size_t i = 0; i <= ascii; i++)
            to[i] =
                (char)(fold && from[i] >= 'A' && from[i] <= 'Z' ? from[i] - 'A' + 'a' : from[i]);
        return true;
    }

    uint8_t *mapped = NULL;
    ptrdiff_t length = utf8proc_map((const uint8_t *)from, 0, &mapped, UTF8PROC_NULLTERM | options);
    bool fits = length >= 0 && (size_t)length < size;
    if (fits)
        memcpy(to, mapped, length + 1);
    free(mapped);
    return fits;
}

static bool reorders_text(int32_t character)
{
    return character == 0x061C || character == 0x200E || character == 0x200F ||
           (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

/* Other format characters pass: emoji and Persian need their joiners. */
static bool is_harmless(int32_t character)
{
    utf8proc_category_t category = utf8proc_category(character);
    return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_ZL &&
           category != UTF8PROC_CATEGORY_ZP && !reorders_text(character);
}

bool text_is_utf8(const char *text, size_t size)
{
    int32_t character;
    for (ptrdiff_t step; size > 0; text += step, size -= step)
        if ((step = decode(text, (ptrdiff_t)size, &character)) < 0 || character == 0)
            return false;
    return true;
}

static size_t clean_prefix(const char *text, size_t size)
{
    size_t at = 0;
    while (at < size && is_printable_ascii(text[at]))
        at++;
    while (at < size) {
        int32_t character;
        ptrdiff_t step = decode(text + at, (ptrdiff_t)(size - at), &character);
        if (step < 0 || !is_harmless(character))
            break;
        at += step;
    }
    return at;
}

bool text_is_clean(const char *text, size_t size)
{
    return clean_prefix(text, size) == size;
}

void text_scrub(char *text)
{
    size_t size = strlen(text);
    for (size_t at = 0; (at += clean_prefix(text + at, size - at)) < size;)
        text[at] = '?';
}

/* Persian and the scripts of India are spelled with these, and folding drops them. */
static bool is_joiner(int32_t character)
{
    return character == 0x200C || character == 0x200D;
}

/* Drops outer spaces and makes each inner run one plain space. Returns the characters left, or -1
 * if one of them cannot be seen. */
static int tidy_name(char *name)
{
    char *to = name;
    int count = 0;
    bool gap = false;

    for (const char *from = name; *from;) {
        int32_t character;
        ptrdiff_t step = decode(from, -1, &character);
        if (utf8proc_category(character) == UTF8PROC_CATEGORY_ZS) {
            gap = count > 0;
        } else if (!is_harmless(character) ||
                   (utf8proc_category(character) == UTF8PROC_CATEGORY_CF &&
                    !is_joiner(character)) ||
                   (count == 0 && utf8proc_charwidth(character) == 0)) {
            return -1;
        } else {
            if (gap)
                *to++ = ' ';
            memmove(to, from, step);
            to += step;
            count += 1 + gap;
            gap = false;
        }
        from += step;
    }
    *to = '\0';
    return count;
}

enum err name_parse(struct name *name, const char *typed)
{
    char composed[4 * NAME_SIZE];
    if (!transform(composed, sizeof composed, typed, UTF8PROC_STABLE | UTF8PROC_COMPOSE))
        return ERR_BAD_NAME;

    int count = tidy_name(composed);
    if (count < 1 || count > NAME_CHARACTERS)
        return ERR_BAD_NAME;

    /* Folding drops invisible letters, which may leave spaces to tidy, or nothing at all. */
    struct name parsed;
    if (!transform(parsed.folded, sizeof parsed.folded, composed,
                   UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                       UTF8PROC_IGNORE) ||
        tidy_name(parsed.folded) < 1)
        return ERR_BAD_NAME;

    TEXT_COPY(parsed.shown, composed);
    *name = parsed;
    return ERR_NONE;
}

bool text_simplify(char *simple, size_t size, const char *text)
{
    return transform(simple, size, text,
                     UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE |
                         UTF8PROC_STRIPMARK | UTF8PROC_LUMP);
}

bool text_tidy(char *tidy, size_t size, const char *text)
{
    static const char mark[] = BYTE_ORDER_MARK;
    text += strspn(text, " \t");
    while (strncmp(text, mark, strlen(mark)) == 0)
        text += strlen(mark) + strspn(text + strlen(mark), " \t");
    if (!transform(tidy, size, text, UTF8PROC_STABLE | UTF8PROC_COMPOSE))
        return false;

    size_t length = strlen(tidy);
    while (length > 0 && strchr(" \t", tidy[length - 1]))
        tidy[--length] = '\0';
    return text_is_clean(tidy, length);
}

void text_copy(char *to, size_t size, const char *from)
{
    size_t length = strnlen(from, size - 1);
    while (length > 0 && (from[length] & 0xC0) == 0x80)
        length--;
    memmove(to, from, length);
    to[length] = '\0';
}

static bool ambiguous_is_wide;

void text_widen_ambiguous(void)
{
    ambiguous_is_wide = true;
}

/* Those that words are written with. utf8proc knows them all only from its release 2.10. */
static bool is_ambiguous(int32_t character)
{
    static const wchar_t some[] = L"¡¤§¨ª®°±²³´¶·¸¹º¼½¾¿ÆÐ×ØÞßàáæèéêìíðòó÷øùúüþЁё–—‘’“”•…€™←↑→↓";
    return wcschr(some, character) || (character >= L'Α' && character <= L'Ω') ||
           (character >= L'α' && character <= L'ω' && character != L'ς') ||
           (character >= L'А' && character <= L'я');
}

/* Terminals count as wcwidth(3) does, from which utf8proc differs in these few cases. */
static int columns_of(int32_t character)
{
    if (ambiguous_is_wide && character > 0x7F && is_ambiguous(character))
        return 2;
    const utf8proc_property_t *property = utf8proc_get_property(character);
    if (property->category == UTF8PROC_CATEGORY_MC) /* a vowel sign that stands beside its letter */
        return MAX(1, (int)property->charwidth);
    if (property->boundclass == UTF8PROC_BOUNDCLASS_PREPEND) /* an Arabic number sign */
        return 1;
    if (property->boundclass == UTF8PROC_BOUNDCLASS_V ||
        property->boundclass == UTF8PROC_BOUNDCLASS_T) /* the rest of a Hangul syllable */
        return 0;
    bool wide_symbol = (character >= 0x3248 && character <= 0x324F) ||
                       (character >= 0x4DC0 && character <= 0x4DFF);
    return wide_symbol ? 2 : (int)property->charwidth;
}

size_t text_step(const char *text, int *columns)
{
    if (is_printable_ascii(*text))
        return *columns = 1;
    int32_t character;
    ptrdiff_t step = decode(text, -1, &character);
    *columns = step > 0 ? columns_of(character) : 1;
    return step > 0 ? step : 1;
}

const char *text_skip_spaces(const char *text)
{
    int32_t character;
    ptrdiff_t step;
    while ((step = decode(text, -1, &character)) > 0 &&
           utf8proc_category(character) == UTF8PROC_CATEGORY_ZS)
        text += step;
    return text;
}

bool text_to_int(const char *text, int least, int most, int *number)
{
    if (!*text || text[strspn(text, "0123456789")])
        return false;
    long long value = strtoll(text, NULL, 10);
    if (value < least || value > most)
        return false;
    *number = (int)value;
    return true;
}
