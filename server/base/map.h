/* Things found by a key, which can also be walked or paged by number. A zeroed map is empty. */
#pragma once

#include <string.h>

#include "common/base.h"

struct map {
    void *tree;
    struct map_entry **entries;
    int count, capacity;
};

/* A key is borrowed for as long as its value is in the map. */
static inline struct bytes text_key(const char *text)
{
    return (struct bytes){(const uint8_t *)text, strlen(text)};
}

static inline struct bytes id_key(const int *id)
{
    return (struct bytes){(const uint8_t *)id, sizeof *id};
}

/* The key must be new. */
void map_add(struct map *map, struct bytes key, void *value);
void *map_find(const struct map *map, struct bytes key);
void *map_at(const struct map *map, int index);

/* The key must be there. The last value takes its place; an emptied map holds no memory. */
void map_remove(struct map *map, struct bytes key);
