#include "server/table.h"

#include <assert.h>
#include <search.h>
#include <stdlib.h>

#include "common/sys/system.h"

struct table_entry {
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

static struct table_entry *find(const struct table *table, struct bytes key)
{
    struct table_entry **node = tfind(&key, &table->tree, compare);
    return node ? *node : NULL;
}

void table_add(struct table *table, struct bytes key, void *value)
{
    if (table->count == table->capacity) {
        table->capacity = MAX(4, 2 * table->capacity);
        table->entries = allocated(reallocarray(table->entries, table->capacity, sizeof(void *)));
    }
    struct table_entry *entry = xalloc(sizeof *entry);
    *entry = (struct table_entry){key, value, table->count};
    table->entries[table->count++] = entry;

    struct table_entry **node = allocated(tsearch(entry, &table->tree, compare));
    assert(*node == entry);
}

void *table_find(const struct table *table, struct bytes key)
{
    const struct table_entry *entry = find(table, key);
    return entry ? entry->value : NULL;
}

void *table_at(const struct table *table, int index)
{
    assert(index >= 0 && index < table->count);
    return table->entries[index]->value;
}

void table_remove(struct table *table, struct bytes key)
{
    struct table_entry *entry = find(table, key);
    assert(entry);
    struct table_entry *last = table->entries[--table->count];
    table->entries[entry->index] = last;
    last->index = entry->index;
    tdelete(entry, &table->tree, compare);
    free(entry);

    if (table->count == 0) {
        free(table->entries);
        *table = (struct table){0};
    }
}
