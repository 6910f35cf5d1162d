#include "client/admin/csv.h"

#include <string.h>

#include "common/text.h"

/* Quotation marks do not stop a spreadsheet from running =1+1, or from making a date of 3/2. */
static bool needs_apostrophe(const char *text)
{
    static const char *const beginnings[] = {"=", "+", "-", "@", "'", "＝", "＋", "－", "＠"};
    for (int i = 0; i < COUNT(beginnings); i++)
        if (strncmp(text, beginnings[i], strlen(beginnings[i])) == 0)
            return true;
    return strpbrk(text, "0123456789") && !text[strspn(text, "0123456789 .,:/-+%$()")];
}

/* Every usual separator is quoted, since a spreadsheet may split at several. */
static void write_text(FILE *file, const char *text)
{
    const char *quote = strpbrk(text, "\",;|") ? "\"" : "";
    fprintf(file, "%s%s", quote, needs_apostrophe(text) ? "'" : "");
    for (; *text; text++) {
        if (*text == '"')
            putc('"', file);
        putc(*text, file);
    }
    fputs(quote, file);
}

void csv_heading(FILE *file, char separator, const char *const *columns)
{
    fputs(BYTE_ORDER_MARK, file);
    for (; columns[1]; columns++)
        fprintf(file, "%s%c", *columns, separator);
    fprintf(file, "%s\r\n", *columns);
}

void csv_row(FILE *file, char separator, const json_t *values)
{
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *value = json_array_get(values, i);
        if (i > 0)
            putc(separator, file);
        if (json_is_string(value))
            write_text(file, json_string_value(value));
        else if (json_is_integer(value))
            fprintf(file, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    }
    fputs("\r\n", file);
}
