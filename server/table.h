/* Things found by a key, which can also be walked or paged by number. A zeroed table is empty. */
#pragma once

#include <string.h>

#include "common/base.h"

struct table {
    void *tree;
    struct table_entry **entries;
    int count, capacity;
};

/* A key is borrowed for as long as its value is in the table. */
static inline struct bytes text_key(const char *text)
{
    return (struct bytes){(const uint8_t *)text, strlen(text)};
}

static inline struct bytes id_key(const int *id)
{
    return (struct bytes){(const uint8_t *)id, sizeof *id};
}

/* The key must be new. */
void table_add(struct table *table, struct bytes key, void *value);
void *table_find(const struct table *table, struct bytes key);
void *table_at(const struct table *table, int index);

/* The key must be there. The last value takes its place; an emptied table holds no memory. */
void table_remove(struct table *table, struct bytes key);
