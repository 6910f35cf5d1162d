#include "client/games/cells.h"

#include <ctype.h>
#include <string.h>

#include "client/words.h"

enum { ATOMS_MOST = 2 * TYPED_CELLS_MOST, NUMBER_MOST = 9999 };

/* A letter, a number or a direction spelled out. */
struct atom {
    int number;
    char letter; /* 0 for a number */
    bool spelled;
};

static const char *take_letter(struct atom *atom, const char *text)
{
    struct word word;
    const char *rest = word_take(&word, text);
    bool across = word_among(word.text, "horizontal across right east derecha este");
    bool down = word_among(word.text, "vertical down south abajo sur");
    if (!across && !down) {
        *atom = (struct atom){.letter = *text};
        return text + 1;
    }
    *atom = (struct atom){.letter = across ? 'h' : 'v', .spelled = true};
    return rest;
}

/* Separators carry no meaning, since letters and numbers can pair up in only one way. */
static int split(const char *text, struct atom atoms[ATOMS_MOST])
{
    int count = 0;
    while (*(text = skip_separators(text))) {
        if (count == ATOMS_MOST || !isascii(*text) || !isalnum(*text))
            return -1;
        struct atom *atom = &atoms[count++];
        if (isalpha(*text)) {
            text = take_letter(atom, text);
            continue;
        }
        *atom = (struct atom){0};
        for (; *text >= '0' && *text <= '9'; text++)
            atom->number = MIN(atom->number * 10 + *text - '0', NUMBER_MOST);
    }
    return count;
}

static bool pair(const struct atom *atoms, struct typed_cell *cell)
{
    const struct atom *letter = &atoms[!atoms[0].letter], *number = &atoms[!!atoms[0].letter];
    *cell = (struct typed_cell){(char)toupper(letter->letter), number->number};
    return letter->letter && !letter->spelled && !number->letter;
}

int cells_read(const char *text, struct typed_cell cells[TYPED_CELLS_MOST])
{
    struct atom atoms[ATOMS_MOST];
    int count = split(text, atoms);
    if (count < 0 || count % 2 != 0)
        return -1;
    for (int i = 0; i < count; i += 2)
        if (!pair(&atoms[i], &cells[i / 2]))
            return -1;
    return count / 2;
}

static enum direction direction_of(const struct atom *atom)
{
    return atom->letter == 'h' ? ACROSS : atom->letter == 'v' ? DOWN : NO_DIRECTION;
}

bool cells_read_ship(const char *text, struct typed_cell *head, enum direction *direction)
{
    struct atom atoms[ATOMS_MOST];
    int count = split(text, atoms);
    *direction = NO_DIRECTION;
    if (count == 2)
        return pair(atoms, head);
    if (count != 3)
        return false;

    /* H is a column too, but V is none, so "v5h" can only have its direction first. */
    bool first = atoms[0].letter == 'v' || atoms[0].spelled || !direction_of(&atoms[2]) ||
                 (atoms[0].letter && atoms[1].letter);
    *direction = direction_of(&atoms[first ? 0 : 2]);
    return *direction && pair(&atoms[first], head);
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
