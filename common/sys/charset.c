#include "common/sys/charset.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <string.h>

#include "common/queue.h"
#include "common/sys/language.h"
#include "common/sys/platform.h"
#include "common/sys/system.h"
#include "common/text.h"

enum { GROWTH_MOST = 4, CHUNK = 1024 };

/* One way through iconv. `held` begins with any part of a character that a chunk ended in. */
struct converter {
    iconv_t iconv;
    char held[CHUNK + 1];
    size_t size;
    FILE *stream; /* that an outward one writes to */
};

struct decoded {
    struct queue_link link;
    char text[];
};

static bool converting;
static struct converter input, output, errors;
static struct queue decoded;

/* What has no counterpart becomes a question mark for each of its columns. */
static size_t convert(struct converter *converter, char *to, size_t room)
{
    char *from = converter->held, *end = to;
    from[converter->size] = '\0';
    while (iconv(converter->iconv, &from, &converter->size, &end, &room) == (size_t)-1 &&
           errno == EILSEQ) {
        int columns = 1;
        size_t size = converter->stream ? text_step(from, &columns) : 1;
        from += size;
        converter->size -= size;
        for (; columns > 0 && room > 0; columns--, room--)
            *end++ = '?';
    }
    memmove(converter->held, from, converter->size);
    return end - to;
}

static size_t hold(struct converter *converter, const char *bytes, size_t size)
{
    size = MIN(size, CHUNK - converter->size);
    memcpy(converter->held + converter->size, bytes, size);
    converter->size += size;
    return size;
}

static ssize_t write_converted(void *data, const char *bytes, size_t size)
{
    struct converter *converter = data;
    char converted[GROWTH_MOST * CHUNK];
    if (!converting)
        fwrite(bytes, 1, size, converter->stream);
    for (size_t at = 0; converting && at < size;) {
        at += hold(converter, bytes + at, size - at);
        fwrite(converted, 1, convert(converter, converted, sizeof converted), converter->stream);
    }
    return fflush(converter->stream) == 0 ? (ssize_t)size : -1;
}

static bool open_converter(struct converter *converter, const char *to, const char *from)
{
    converter->iconv = iconv_open(to, from);
    return (intptr_t)converter->iconv != -1;
}

void charset_start(void)
{
    const char *charset = language_charset();
    converting = *charset && open_converter(&input, "UTF-8", charset) &&
                 open_converter(&output, charset, "UTF-8") &&
                 open_converter(&errors, charset, "UTF-8");
    if (!converting)
        return;
    language_settle(); /* so that a child's words are not converted twice */
    platform_divert(output.stream = stdout, write_converted, &output);
    platform_divert(errors.stream = stderr, write_converted, &errors);
    setvbuf(stderr, NULL, _IONBF, 0);
}

void charset_stop(void)
{
    converting = false;
}

char *charset_decode(char *text)
{
    if (!converting || !text || text_is_utf8(text, strlen(text)))
        return text;
    size_t size = strlen(text), room = GROWTH_MOST * size, length = 0;
    struct decoded *copy = xalloc(sizeof *copy + room + 1);
    queue_push(&decoded, &copy->link);
    struct converter converter = {.iconv = input.iconv};
    for (size_t at = 0; at < size;) {
        at += hold(&converter, text + at, size - at);
        length += convert(&converter, copy->text + length, room - length);
    }
    return copy->text;
}

/* Ctrl-C takes back what the terminal had ready. The flag is not left on: stdout shares it. */
static ssize_t read_at_once(void *bytes, size_t size)
{
    int flags = fcntl(STDIN_FILENO, F_GETFL);
    fcntl(STDIN_FILENO, F_SETFL, flags | O_NONBLOCK);
    ssize_t got = read(STDIN_FILENO, bytes, size);
    fcntl(STDIN_FILENO, F_SETFL, flags);
    return got;
}

ssize_t charset_read(void *bytes, size_t size)
{
    if (!converting)
        return read_at_once(bytes, size);
    ssize_t got =
        read_at_once(input.held + input.size, MIN(size / GROWTH_MOST, CHUNK) - input.size);
    if (got <= 0)
        return got;
    input.size += got;
    size = convert(&input, bytes, size);
    errno = EAGAIN;
    return size > 0 ? (ssize_t)size : -1;
}
