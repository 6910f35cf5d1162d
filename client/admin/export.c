#include "client/admin/export.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "client/admin/csv.h"
#include "client/show/json.h"
#include "client/show/present.h"
#include "common/sys/charset.h"
#include "common/sys/system.h"

static const char *const game_columns[] = {
    "id",     "game",   "started", "ended",      "first", "second",
    "winner", "reason", "moves",   "tournament", NULL,
};
static const char *const standing_columns[] = {
    "rank", "name", "points", "wins", "draws", "losses", NULL,
};

struct table {
    const struct options *options;
    const char *const *columns;
    FILE *file;
    struct request next; /* for what follows the rows so far */
    bool whole;
};

/* Takes `values`, which has one for each column. */
static void add_row(const struct table *table, json_t *values)
{
    if (table->options->json) {
        json_t *fields = json_object();
        for (int i = 0; table->columns[i]; i++)
            json_object_set(fields, table->columns[i], json_array_get(values, i));
        json_emit(table->file, "export", fields);
    } else {
        csv_row(table->file, table->options->separator, values);
    }
    json_decref(values);
}

static json_t *time_json(int64_t seconds)
{
    char text[32];
    struct tm time;
    bool known =
        gmtime_r(&(time_t){seconds}, &time) && strftime(text, sizeof text, "%FT%TZ", &time);
    return known ? json_string(text) : json_null();
}

static json_t *game_values(const struct finished *finished)
{
    const struct summary *game = &finished->summary;
    int winner = game->outcome.winner;
    return json_pack("[i s o o s s s? s? i o?]", game->id, game->game, time_json(game->started),
                     time_json(finished->ended), game->names[0], game->names[1],
                     winner == NOBODY ? NULL : game->names[winner],
                     ending_name(game->outcome.ending), game->moves,
                     game->tournament ? json_integer(game->tournament) : NULL);
}

static bool read_games(void *data, const struct message *message)
{
    struct table *table = data;
    const struct results *results = &message->results;
    if (message->type != MSG_RESULTS || table->whole)
        return false;
    for (int i = 0; i < results->count; i++) {
        if (results->rows[i].summary.id <= table->next.number)
            return false;
        table->next.number = results->rows[i].summary.id;
        add_row(table, game_values(&results->rows[i]));
    }
    table->whole = results->count < PAGE_ROWS;
    return true;
}

static bool read_standings(void *data, const struct message *message)
{
    struct table *table = data;
    const struct standings *standings = &message->standings;
    if (message->type != MSG_STANDINGS || table->whole || standings->first != table->next.number ||
        standings->first > INT32_MAX - STANDINGS_ROWS)
        return false;
    for (int i = 0; i < standings->count; i++) {
        const struct ranking *row = &standings->rows[i];
        add_row(table, json_pack("[i s i i i i]", row->rank, row->name, row->points, row->wins,
                                 row->draws, row->losses));
    }
    table->next.id = standings->tournament.id; /* another may become the latest meanwhile */
    table->next.number += standings->count;
    table->whole = standings->count < STANDINGS_ROWS;
    return true;
}

static bool fetch(struct inquiry *inquiry, const struct options *options, FILE *file)
{
    bool standings = options->exported == EXPORT_STANDINGS;
    struct table table = {
        .options = options,
        .columns = standings ? standing_columns : game_columns,
        .file = file,
        .next = {.type = standings ? REQ_RANKINGS : REQ_RESULTS, .id = options->tournament},
    };
    if (!options->json)
        csv_heading(file, options->separator, table.columns);
    while (!table.whole) {
        int before = table.next.number;
        if (!inquiry_ask(inquiry, table.next, standings ? read_standings : read_games, &table))
            return false;
        if (!table.whole && table.next.number == before)
            return inquiry_reject(inquiry);
    }
    return true;
}

static bool print(const char *text, size_t size)
{
    charset_stop();
    if (fwrite(text, 1, size, stdout) == size && fflush(stdout) == 0)
        return true;
    if (errno != EPIPE)
        complain(phrase_of(_("The export could not be written (%s); check the free space."),
                           strerror(errno))
                     .text);
    return false;
}

bool export_print(struct inquiry *inquiry, const struct options *options)
{
    char *text;
    size_t size;
    FILE *file = allocated(open_memstream(&text, &size));
    bool fetched = fetch(inquiry, options, file);
    allocated(fflush(file) == 0 && !ferror(file) ? file : NULL);
    bool printed = fetched && print(text, size);
    fclose(file);
    free(text);
    return printed;
}
