/* CSV that a spreadsheet opens as it was meant: RFC 4180, in UTF-8 with a byte order mark. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* `columns` ends with NULL. */
void csv_heading(FILE *file, char separator, const char *const *columns);

/* `values` is an array of strings, integers and nulls. */
void csv_row(FILE *file, char separator, const json_t *values);
