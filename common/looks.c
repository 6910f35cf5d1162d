#include "common/looks.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/proto.h"

/* Each ASCII character, then those of other scripts that common fonts draw like it. */
static const char twins[] =
    "AАΑᎪꓮ BВΒᏴꓐ CСϹᏟꓚ DᎠꓓ EЕΕᎬꓰ FϜꓝ GԌᏀꓖ HНΗᎻꓧ IІΙӀƖꓲ "
    "JЈͿᎫꓙ KКΚᏦꓗ LᏞꓡ MМΜϺᎷꓟ NΝꓠ OОΟՕꓳ PРΡᏢꓑ QԚ RᎡᏒꓣ "
    "SЅՏᏚꓢ TТΤᎢꓔ UՍꓴ VѴᏙꓦ WԜᎳꓪ XХΧꓫ YУҮΥꓬ ZΖᏃꓜ "
    "aаαɑ bЬᏏ cсϲᴄ dԁ eеҽ gɡցƍ hһհᏂ iіιıɩ jјϳ kкκĸ lӏǀ nոп oоοօσᴏ "
    "pрρ qԛզ rг sѕꜱ uսυʋᴜ vνѵᴠ wԝѡաᴡ xхχ× yуүγ zᴢ 3ЗƷ 6б "
    " ⠀"; /* a space, and a blank of Braille */

/* As looks_roughly gives them. */
static const char *const reserved[] = {COMPUTER_NAME,    "the computer", "you", "computadora",
                                       "la computadora", "tu\u0301",     "?"};

/* What else is taken for a letter, as pairs. Capitals matter: `I` passes for `l`, and `i` not. */
#define BY_SHAPE "Il1l|l0O"
#define BY_LETTER "1l|l0o"
#define ROUGHLY "il1l|l0o"

/* With accents apart from their letters, and without what cannot be seen. */
static char *decompose(const char *text, utf8proc_option_t options)
{
    uint8_t *mapped = NULL;
    utf8proc_map((const uint8_t *)text, 0, &mapped,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE |
                     UTF8PROC_LUMP | options);
    return (char *)mapped;
}

static char ascii_twin(const char *character, size_t size)
{
    const char *found = size > 1 ? memmem(twins, sizeof twins, character, size) : NULL;
    if (!found)
        return 0;
    while (*found & 0x80)
        found--;
    return *found;
}

/* In place. Outer spaces go, and inner runs become one. */
static void latinize(char *text)
{
    char *to = text;
    int columns;
    for (const char *from = text; *from;) {
        size_t size = text_step(from, &columns);
        char twin = ascii_twin(from, size);
        size_t kept = twin ? 1 : size;
        memmove(to, twin ? &twin : from, kept);
        if (*to != ' ' || (to > text && to[-1] != ' '))
            to += kept;
        from += size;
    }
    to[to > text && to[-1] == ' ' ? -1 : 0] = '\0';
}

static void sketch(const char *name, bool any_case, const char *pairs, char looks[LOOKS_SIZE])
{
    char *shapes = decompose(name, 0);
    if (shapes)
        latinize(shapes);
    char *letters = shapes && any_case ? decompose(shapes, UTF8PROC_CASEFOLD) : NULL;
    text_copy(looks, LOOKS_SIZE, letters ? letters : shapes ? shapes : name);
    free(shapes);
    free(letters);

    for (; *pairs; pairs += 2)
        for (char *found = looks; (found = strchr(found, pairs[0]));)
            *found = pairs[1];
}

static bool same_sketch(const char *one, const char *other, bool any_case, const char *pairs)
{
    char a[LOOKS_SIZE], b[LOOKS_SIZE];
    sketch(one, any_case, pairs, a);
    sketch(other, any_case, pairs, b);
    return strcmp(a, b) == 0;
}

void looks_roughly(const char *name, char looks[LOOKS_SIZE])
{
    sketch(name, true, ROUGHLY, looks);
}

bool looks_alike(const char *one, const char *other)
{
    return same_sketch(one, other, false, BY_SHAPE) || same_sketch(one, other, true, BY_LETTER);
}

bool looks_reserved(const char *name)
{
    char looks[LOOKS_SIZE];
    looks_roughly(name, looks);
    for (int i = 0; i < COUNT(reserved); i++)
        if (strcmp(looks, reserved[i]) == 0)
            return true;
    return false;
}
