/* What `--log` keeps of one game. A failure to write is kept in `error`. */
#pragma once

#include <event2/buffer.h>
#include <jansson.h>
#include <stdio.h>

#include "common/base.h"

/* With no folder, nothing is written. */
struct transcript {
    const char *folder;
    int id;
    FILE *file;
    int error;
};

void transcript_open(struct transcript *transcript, int id);
void transcript_close(struct transcript *transcript);

/* Whole lines of events, as they are sent to a seat. */
void transcript_events(struct transcript *transcript, int seat, struct bytes lines);

/* Something that a seat did. Takes `fields`. */
void transcript_note(struct transcript *transcript, int seat, json_t *fields);

void transcript_errors(struct transcript *transcript, int seat, struct evbuffer *errors);
