#include "client/match/transcript.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/sys/system.h"

static FILE *create(struct transcript *transcript, const char *path)
{
    FILE *file = fopen(path, "we");
    if (!file)
        transcript->error = errno;
    return file;
}

static void finish(struct transcript *transcript, FILE *file)
{
    bool failed = file && ferror(file);
    if (file && fclose(file) != 0)
        transcript->error = errno;
    else if (failed)
        transcript->error = EIO;
}

void transcript_open(struct transcript *transcript, int id)
{
    if (!transcript->folder)
        return;
    char *path = xformat("%s/%d.jsonl", transcript->folder, id);
    transcript->id = id;
    transcript->file = create(transcript, path);
    free(path);
}

void transcript_close(struct transcript *transcript)
{
    finish(transcript, transcript->file);
    transcript->file = NULL;
}

void transcript_events(struct transcript *transcript, int seat, struct bytes lines)
{
    const char *line = (const char *)lines.data, *end = line + lines.size;
    for (const char *last; transcript->file && (last = memchr(line, '\n', end - line));
         line = last + 1)
        fprintf(transcript->file, "{\"to\":%d,%.*s", seat, (int)(last - line), line + 1);
}

void transcript_note(struct transcript *transcript, int seat, json_t *fields)
{
    json_t *note = json_pack("{si}", "from", seat);
    json_object_update_new(note, fields);
    if (transcript->file && json_dumpf(note, transcript->file, JSON_COMPACT) == 0)
        putc('\n', transcript->file);
    json_decref(note);
}

void transcript_errors(struct transcript *transcript, int seat, struct evbuffer *errors)
{
    if (!transcript->folder)
        return;
    char *path = xformat("%s/%d.seat%d.stderr", transcript->folder, transcript->id, seat);
    size_t size = errors ? evbuffer_get_length(errors) : 0;
    FILE *file = size ? create(transcript, path) : NULL;
    if (file)
        fwrite(evbuffer_pullup(errors, -1), 1, size, file);
    else
        unlink(path); /* an earlier match's */
    finish(transcript, file);
    free(path);
}
