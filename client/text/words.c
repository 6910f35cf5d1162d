#include "client/text/words.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/sys/language.h"

static struct word word_of(const char *text, size_t length)
{
    struct word word;
    text_copy(word.text, MIN(length + 1, sizeof word.text), text);
    return word;
}

struct word word_first(const char *words)
{
    return word_of(words, strcspn(words, " "));
}

/* Insertions, deletions, changes and swaps of neighbors. */
static int edit_distance(const char *a, int rows, const char *b, int columns)
{
    if (abs(rows - columns) > SLIPS_MOST)
        return INT_MAX;
    int cost[WORD_SIZE][WORD_SIZE];
    for (int j = 0; j <= columns; j++)
        cost[0][j] = j;
    for (int i = 1; i <= rows; i++) {
        int least = cost[i][0] = i;
        for (int j = 1; j <= columns; j++) {
            int gap = 1 + MIN(cost[i - 1][j], cost[i][j - 1]);
            cost[i][j] = MIN(gap, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
            least = MIN(least, cost[i][j]);
        }
        if (least > SLIPS_MOST)
            return INT_MAX;
    }
    return cost[rows][columns];
}

int word_distance(const char *typed, const char *words)
{
    struct word simple;
    int least = INT_MAX;
    if (!text_simplify(simple.text, sizeof simple.text, typed))
        return least;
    for (int length = (int)strlen(simple.text), size; *words;
         words += size + (words[size] == ' ')) {
        size = (int)strcspn(words, " ");
        int distance = edit_distance(simple.text, length, words, MIN(size, WORD_SIZE - 1));
        least = MIN(least, distance);
    }
    return least;
}

bool word_among(const char *typed, const char *words)
{
    struct word simple;
    if (!text_simplify(simple.text, sizeof simple.text, typed) || !*simple.text)
        return false;
    for (const char *at = words; (at = strstr(at, simple.text)); at++)
        if ((at == words || at[-1] == ' ') && strcmp(word_first(at).text, simple.text) == 0)
            return true;
    return false;
}

const char *word_take(struct word *word, const char *line)
{
    size_t length = 0;
    while (isascii(line[length]) ? isalpha(line[length])
                                 : text_skip_spaces(line + length) == line + length)
        length++;
    *word = word_of(line, length);
    return line + length;
}

const char *skip_separators(const char *text)
{
    for (const char *before = NULL; text != before;) {
        before = text;
        text = text_skip_spaces(text + strspn(text, ",;:.-_/()[]'\"#+!?"));
    }
    return text;
}

const char *skip_word(const char *text, const char *words)
{
    struct word word;
    const char *rest = word_take(&word, skip_separators(text));
    return word_among(word.text, words) ? skip_separators(rest) : NULL;
}

const char *skip_fillers(const char *text)
{
    static const char fillers[] = "a at on to the card game with against please "
                                  "al en el la carta partida con contra";
    for (const char *rest; (rest = skip_word(text, fillers));)
        text = rest;
    return skip_separators(text);
}

bool words_are(const char *text, const char *words)
{
    bool any = false;
    for (const char *rest; (rest = skip_word(skip_fillers(text), words)); text = rest)
        any = true;
    return any && !*skip_fillers(text);
}

int number_take(const char **text)
{
    enum { NUMBER_MOST = 999 };
    *text = skip_separators(*text);
    if (**text < '0' || **text > '9')
        return NO_NUMBER;
    char *end;
    long number = strtol(*text, &end, 10);
    *text = skip_separators(end);
    return (int)MIN(number, NUMBER_MOST);
}

struct word decimal_word(double number)
{
    struct word word;
    long tenths = lround(number * 10);
    /* TRANSLATORS: a number's sign, its whole part and its tenths. */
    snprintf(word.text, sizeof word.text, _("%s%ld.%ld"), tenths < 0 ? "-" : "", labs(tenths / 10),
             labs(tenths % 10));
    return word;
}

bool word_is_yes(const char *typed)
{
    return word_among(typed, "yes y si s");
}

bool word_is_no(const char *typed)
{
    return word_among(typed, "no n");
}

static const struct {
    const char *names, *word;
} levels[LEVEL_OTHER + 1] = {
    [LEVEL_EASY] = {"easy facil", N_("easy")},
    [LEVEL_NORMAL] = {"normal", N_("normal")},
    [LEVEL_HARD] = {"hard dificil", N_("hard")},
    [LEVEL_OTHER] = {"", N_("another level")},
};

bool switch_read(const char *typed, bool *on)
{
    *on = word_among(typed, "on") || word_is_yes(typed);
    return *on || word_among(typed, "off") || word_is_no(typed);
}

const char *language_read(const char *typed)
{
    if (word_among(typed, "en english ingles"))
        return "en";
    return word_among(typed, "es spanish espanol castellano") ? "es" : NULL;
}

enum level level_read(const char *typed)
{
    for (enum level level = LEVEL_EASY; level < LEVEL_COUNT; level++)
        if (word_among(typed, levels[level].names))
            return level;
    return LEVEL_NONE;
}

const char *level_word(enum level level)
{
    return _(levels[level].word);
}

const char *lobby_word(const char *name)
{
    return strcmp(name, MAIN_LOBBY) == 0 ? _("main") : name;
}
