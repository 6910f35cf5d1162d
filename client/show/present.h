/* How what happens is told: as JSON for a script, or in prose and pictures for a person. */
#pragma once

#include <stdio.h>

#include "client/net/discover.h"
#include "client/session/model.h"
#include "client/text/grid.h"

struct show {
    const struct presenter *presenter;
    const struct model *model;
    struct screen *screen; /* NULL for JSON */
    FILE *events;          /* where JSON goes; NULL for standard output */
    bool bell;
    int page;           /* of the list last asked for */
    int64_t last_view;  /* when, on clock_now() */
    struct phrase held; /* words that wait for the next picture */
    bool rules_due;     /* with the first picture's words */
};

/* Each is called after the model has changed. */
struct presenter {
    void (*message)(struct show *show, const struct message *message, const struct model *before);
    /* `code` is NULL for success. `request` is NULL if the server was never asked. */
    void (*answer)(struct show *show, const struct request *request, const char *code,
                   const char *why);
    void (*draft)(struct show *show);
    void (*board)(struct show *show);
    void (*lobby)(struct show *show); /* the player has come to it, and needs telling what to do */
    /* The answer to `command` or, with NULL, a remark. */
    void (*text)(struct show *show, const char *command, const char *text);
    void (*link)(struct show *show, bool up);
    void (*farewell)(struct show *show, enum err err, const char *why);
};

extern const struct presenter json_presenter, prose_presenter;

/* These two are for a person. The bell rings only if it is wanted. */
void show_ring(const struct show *show);
void show_grid(const struct show *show, const struct grid *grid);

/* "12 in all. `who 2` shows more.", where `command` is the format of the second part. */
struct phrase more_words(const struct show *show, int total, const char *command);

struct phrase unsaved_words(void);

/* On standard error, with the program's name. */
void complain(const char *text);

struct phrase found_words(const struct found *found);
