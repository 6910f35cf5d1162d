#include "server/base/map.h"

#include <assert.h>
#include <search.h>
#include <stdlib.h>

#include "common/sys/system.h"

struct map_entry {
    struct bytes key;
    void *value;
    int index;
};

static int compare(const void *one, const void *other)
{
    const struct bytes *a = one, *b = other;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    return memcmp(a->data, b->data, a->size);
}

static struct map_entry *find(const struct map *map, struct bytes key)
{
    struct map_entry **node = tfind(&key, &map->tree, compare);
    return node ? *node : NULL;
}

void map_add(struct map *map, struct bytes key, void *value)
{
    if (map->count == map->capacity) {
        map->capacity = MAX(4, 2 * map->capacity);
        map->entries = allocated(realloc(map->entries, map->capacity * sizeof(void *)));
    }
    struct map_entry *entry = xalloc(sizeof *entry);
    *entry = (struct map_entry){key, value, map->count};
    map->entries[map->count++] = entry;

    struct map_entry **node = allocated(tsearch(entry, &map->tree, compare));
    assert(*node == entry);
}

void *map_find(const struct map *map, struct bytes key)
{
    const struct map_entry *entry = find(map, key);
    return entry ? entry->value : NULL;
}

void *map_at(const struct map *map, int index)
{
    assert(index >= 0 && index < map->count);
    return map->entries[index]->value;
}

void map_remove(struct map *map, struct bytes key)
{
    struct map_entry *entry = find(map, key);
    assert(entry);
    struct map_entry *last = map->entries[--map->count];
    map->entries[entry->index] = last;
    last->index = entry->index;
    tdelete(entry, &map->tree, compare);
    free(entry);

    if (map->count == 0) {
        free(map->entries);
        *map = (struct map){0};
    }
}
