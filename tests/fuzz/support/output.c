#include "tests/fuzz/support/output.h"

#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "common/sys/system.h"
#include "tests/fuzz/support/fuzz.h"

struct stream {
    bool json;
    size_t size;
    char line[1 << 18];
};

static struct stream standard_output, standard_error;

/* Not text_is_clean, which is among the things on trial. */
bool is_harmless(const char *text, size_t size)
{
    static const wchar_t harmful[][2] = {
        {0x0000, 0x001F}, {0x007F, 0x009F}, {0x061C, 0x061C}, {0x200E, 0x200F},
        {0x2028, 0x202E}, {0x2066, 0x2069}, {0xD800, 0xDFFF}, {0x110000, WCHAR_MAX},
    };
    for (size_t at = 0, step; at < size; at += step) {
        step = 1;
        if (text[at] >= ' ' && text[at] <= '~')
            continue;
        wchar_t character;
        step = mbrtowc(&character, text + at, size - at, &(mbstate_t){0});
        if (step > size - at)
            return false;
        for (int i = 0; i < COUNT(harmful); i++)
            if (character >= harmful[i][0] && character <= harmful[i][1])
                return false;
    }
    return true;
}

static void check_line(const struct stream *stream)
{
    REQUIRE(is_harmless(stream->line, stream->size));
    /* Jansson writes the rest, and parsing that again would take a third of the time. */
    static const char start[] = "{\"event\":\"";
    REQUIRE(!stream->json ||
            (stream->size > sizeof start && memcmp(stream->line, start, sizeof start - 1) == 0 &&
             stream->line[stream->size - 1] == '}'));
}

static ssize_t take(void *cookie, const char *bytes, size_t size)
{
    struct stream *stream = cookie;
    for (size_t at = 0; at < size;) {
        const char *end = memchr(bytes + at, '\n', size - at);
        size_t part = end ? (size_t)(end - bytes) - at : size - at;
        REQUIRE(stream->size + part <= sizeof stream->line);
        memcpy(stream->line + stream->size, bytes + at, part);
        stream->size += part;
        at += part + 1;
        if (end) {
            check_line(stream);
            stream->size = 0;
        }
    }
    return (ssize_t)size;
}

static FILE *open_stream(struct stream *stream)
{
    return allocated(fopencookie(stream, "w", (cookie_io_functions_t){.write = take}));
}

/* libFuzzer and the sanitizers keep the real ones. */
void output_capture(void)
{
    stdout = open_stream(&standard_output);
    stderr = open_stream(&standard_error);
    setlinebuf(stderr);
}

void output_expect_json(bool on)
{
    fflush(stdout);
    standard_output.json = on;
}
