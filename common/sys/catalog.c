#include "common/sys/catalog.h"

#include <string.h>

/* An MO file's header points to two tables in the same order: the sentences, sorted, and their
 * translations. Each row is a length and an offset. All of these are little-endian words. */
enum { ROW_COUNT_AT = 8, SENTENCES_AT = 12, TRANSLATIONS_AT = 16, WORD_BYTES = 4 };

static uint32_t word_at(const unsigned char *mo, uint32_t offset)
{
    const unsigned char *word = mo + offset;
    return word[0] | word[1] << 8 | word[2] << 16 | (uint32_t)word[3] << 24;
}

/* A row's text holds its plural forms end to end. NULL if it has too few. */
static const char *text_in(const unsigned char *mo, uint32_t table_at, uint32_t row, int form)
{
    uint32_t row_at = word_at(mo, table_at) + row * 2 * WORD_BYTES;
    const char *text = (const char *)mo + word_at(mo, row_at + WORD_BYTES);
    const char *end = text + word_at(mo, row_at);
    for (; form > 0 && text < end; form--)
        text += strlen(text) + 1;
    return text < end ? text : NULL;
}

const char *catalog_find(const struct catalog *catalog, const char *sentence, int form)
{
    /* Row 0 is the catalog's header, under the empty sentence. */
    for (uint32_t low = 1, high = word_at(catalog->mo, ROW_COUNT_AT); low < high;) {
        uint32_t row = (low + high) / 2;
        int order = strcmp(sentence, text_in(catalog->mo, SENTENCES_AT, row, 0));
        if (order == 0)
            return text_in(catalog->mo, TRANSLATIONS_AT, row, form);
        if (order < 0)
            high = row;
        else
            low = row + 1;
    }
    return NULL;
}
