#include "client/games/cells.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "client/text/words.h"

enum { ATOMS_MOST = 2 * TYPED_CELLS_MOST, NUMBER_MOST = 9999 };

/* A letter, a number or a direction spelled out. */
struct atom {
    int number;
    char letter; /* 0 for a number */
    bool spelled;
    bool hyphened; /* to the one before */
};

static const char *take_letter(struct atom *atom, const char *text)
{
    struct word word;
    const char *rest = word_take(&word, text);
    bool across = word_among(word.text, "horizontal across right east derecha este");
    bool down = word_among(word.text, "vertical down south abajo sur");
    atom->spelled = across || down;
    atom->letter = (char)(across ? 'h' : down ? 'v' : *text);
    return atom->spelled ? rest : text + 1;
}

static const char *take_number(struct atom *atom, const char *text)
{
    for (; *text >= '0' && *text <= '9'; text++)
        atom->number = MIN(atom->number * 10 + *text - '0', NUMBER_MOST);
    return text;
}

/* "a" is a column as well as a word, and is the word only where a letter follows it. */
static const char *skip_talk(const char *text, const char *words)
{
    for (const char *rest; (rest = skip_word(text, words)); text = rest)
        if (!isalpha((unsigned char)*rest) && skip_word(text, "a"))
            break;
    return skip_separators(text);
}

/* Letters and numbers can pair up in only one way. `between` is what may be said after a cell. */
static int split(const char *text, const char *between, struct atom atoms[ATOMS_MOST])
{
    int count = 0;
    for (;;) {
        const char *gap = text;
        text = skip_talk(text, count == 0  ? "at on cell a en la casilla"
                               : count % 2 ? ""
                                           : between);
        if (!*text)
            return count;
        if (count == ATOMS_MOST || !isascii(*text) || !isalnum(*text))
            return -1;

        struct atom *atom = &atoms[count++];
        *atom = (struct atom){.hyphened = memchr(gap, '-', text - gap)};
        text = isalpha(*text) ? take_letter(atom, text) : take_number(atom, text);
    }
}

static bool pair(const struct atom *atoms, struct typed_cell *cell)
{
    const struct atom *letter = &atoms[!atoms[0].letter], *number = &atoms[!!atoms[0].letter];
    *cell = (struct typed_cell){(char)toupper(letter->letter), number->number};
    return letter->letter && !letter->spelled && !number->letter;
}

/* The cells from one end to the other, or 0 if they share no row or column. */
static int span(struct typed_cell one, struct typed_cell other)
{
    int columns = abs(one.letter - other.letter), rows = abs(one.number - other.number);
    return columns && rows ? 0 : 1 + columns + rows;
}

int cells_read(const char *text, struct typed_cell cells[TYPED_CELLS_MOST])
{
    struct atom atoms[ATOMS_MOST];
    int count = split(text, "and y", atoms);
    if (count < 0 || count % 2 != 0)
        return NOT_CELLS;
    for (int i = 0; i < count; i += 2)
        if (!pair(&atoms[i], &cells[i / 2]))
            return NOT_CELLS;
    bool range =
        count == 4 && atoms[2].hyphened && !atoms[1].hyphened && span(cells[0], cells[1]) == 3;
    return range ? CELLS_OR_RANGE : count / 2;
}

static enum direction direction_of(const struct atom *atom)
{
    return atom->letter == 'h' ? ACROSS : atom->letter == 'v' ? DOWN : NO_DIRECTION;
}

static bool read_ends(const struct atom *atoms, struct typed_ship *ship)
{
    struct typed_cell one, other;
    if (!pair(atoms, &one) || !pair(atoms + 2, &other))
        return false;
    ship->head =
        (struct typed_cell){(char)MIN(one.letter, other.letter), MIN(one.number, other.number)};
    ship->direction = one.number == other.number ? ACROSS : DOWN;
    ship->size = span(one, other);
    return ship->size > 0;
}

bool cells_read_ship(const char *text, struct typed_ship *ship)
{
    struct atom atoms[ATOMS_MOST];
    int count = split(text, "to the a al en hacia hasta el la", atoms);
    *ship = (struct typed_ship){0};
    if (count == 2)
        return pair(atoms, &ship->head);
    if (count != 3)
        return count == 4 && read_ends(atoms, ship);

    /* H is a column too, but V is none, so "v5h" can only have its direction first. */
    bool first = atoms[0].letter == 'v' || atoms[0].spelled || !direction_of(&atoms[2]) ||
                 (atoms[0].letter && atoms[1].letter);
    ship->direction = direction_of(&atoms[first ? 0 : 2]);
    return ship->direction && pair(&atoms[first], &ship->head);
}

bool cells_resemble(const char *text)
{
    struct word word;
    word_take(&word, text);
    return strpbrk(text, "0123456789") && strlen(word.text) <= 2;
}

int typed_cell_index(struct typed_cell cell)
{
    int row = cell.number - 1, column = cell.letter - 'A';
    return row >= 0 && row < GRID && column < GRID ? cell_at(row, column) : -1;
}
