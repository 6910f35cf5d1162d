#include "client/term/keys.h"

#include <string.h>

enum { ESCAPE = 033, CONTROL_L = 014, DELETE = 0177, NUMBER_MOST = 9999 };

static struct key key_of(enum key_kind kind, size_t size, size_t available)
{
    return size <= available ? (struct key){.kind = kind, .size = size} : (struct key){0};
}

static enum key_kind mouse_kind(int button, bool pressed)
{
    enum { MODIFIERS = 4 | 8 | 16, MOVED = 32, WHEEL = 64 };
    /* urxvt adds the last button that was pressed to MOVED, and for none it adds -1. */
    if (pressed && button >= 0 && (button & MOVED || button == MOVED - 1))
        return KEY_HOVER;
    switch (pressed ? button & ~MODIFIERS : -1) {
    case 0:
        return KEY_CLICK;
    case 2:
        return KEY_RIGHT_CLICK;
    case WHEEL:
        return KEY_WHEEL_UP;
    case WHEEL + 1:
        return KEY_WHEEL_DOWN;
    default:
        return KEY_IGNORED;
    }
}

/* False unless the bytes are just so many numbers, between semicolons. */
static bool read_numbers(const uint8_t *from, const uint8_t *to, int *numbers, int count)
{
    int last = 0;
    for (const uint8_t *c = from; c < to; c++) {
        if (*c >= '0' && *c <= '9')
            numbers[last] = MIN(numbers[last] * 10 + *c - '0', NUMBER_MOST);
        else if (*c != ';' || ++last == count)
            return false;
    }
    return last == count - 1 && numbers[last - 1] > 0 && numbers[last] > 0;
}

/* ESC [ < button ; column ; row, and M for a press or m for a release. */
static struct key decode_mouse(const uint8_t *report, size_t size)
{
    int numbers[3] = {0};
    if (!read_numbers(report + 3, report + size - 1, numbers, COUNT(numbers)))
        return key_of(KEY_IGNORED, size, size);
    return (struct key){mouse_kind(numbers[0], report[size - 1] == 'M'), size, numbers[2] - 1,
                        numbers[1] - 1};
}

/* ESC [ row ; column R */
static struct key decode_position(const uint8_t *report, size_t size)
{
    int numbers[2] = {0};
    if (!read_numbers(report + 2, report + size - 1, numbers, COUNT(numbers)))
        return key_of(KEY_IGNORED, size, size);
    return (struct key){KEY_POSITION, size, numbers[0] - 1, numbers[1] - 1};
}

static enum key_kind name_sequence(const uint8_t *sequence, size_t size)
{
    static const struct {
        const char *tail;
        enum key_kind kind;
    } known[] = {
        {"A", KEY_UP},
        {"B", KEY_DOWN},
        {"C", KEY_RIGHT},
        {"D", KEY_LEFT},
        {"5~", KEY_PAGE_UP},
        {"6~", KEY_PAGE_DOWN},
        {"200~", KEY_PASTE_START},
        {"201~", KEY_IGNORED},
    };
    for (int i = 0; i < COUNT(known); i++)
        if (size == 2 + strlen(known[i].tail) && memcmp(sequence + 2, known[i].tail, size - 2) == 0)
            return known[i].kind;
    return KEY_OTHER;
}

/* ESC [ or ESC O, parameters, and a final byte. */
static struct key decode_sequence(struct bytes bytes)
{
    const uint8_t *data = bytes.data;
    size_t end = 2;
    while (end < bytes.size && end < KEY_SIZE_MOST - 1 && data[end] >= ' ' && data[end] < '@')
        end++;
    if (end == bytes.size)
        return (struct key){0};
    if (data[end] < '@' || data[end] > '~')
        return key_of(KEY_IGNORED, end, bytes.size);

    /* A terminal that does not know mode 1006 reports in three raw bytes. */
    if (end == 2 && data[1] == '[' && data[2] == 'M') {
        struct key key = key_of(KEY_IGNORED, 6, bytes.size);
        if (key.kind && data[4] > ' ' && data[5] > ' ')
            key = (struct key){mouse_kind(data[3] - ' ', true), 6, data[5] - ' ' - 1,
                               data[4] - ' ' - 1};
        return key;
    }
    if (data[2] == '<')
        return decode_mouse(data, end + 1);
    if (data[1] == '[' && data[end] == 'R')
        return decode_position(data, end + 1);
    return key_of(name_sequence(data, end + 1), end + 1, bytes.size);
}

static struct key decode_character(struct bytes bytes)
{
    uint8_t first = bytes.data[0];
    size_t size = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : first >= 0xC0 ? 2 : 1;
    for (size_t i = 1; i < MIN(size, bytes.size); i++)
        if ((bytes.data[i] & 0xC0) != 0x80)
            size = i;

    if (first == '\r' || first == '\n')
        return key_of(KEY_ENTER, size, bytes.size);
    if (first == ' ' || first == CONTROL_L)
        return key_of(first == ' ' ? KEY_SPACE : KEY_REPAINT, size, bytes.size);
    return key_of(first > ' ' && first != DELETE ? KEY_TEXT : KEY_OTHER, size, bytes.size);
}

struct key key_decode(struct bytes bytes)
{
    if (bytes.data[0] != ESCAPE)
        return decode_character(bytes);
    if (bytes.size == 1)
        return (struct key){0};

    uint8_t second = bytes.data[1];
    if (second == '[' || second == 'O')
        return decode_sequence(bytes);
    if (second == ESCAPE || second >= 0x80)
        return key_of(KEY_OTHER, 1, bytes.size);
    return key_of(second == CONTROL_L ? KEY_REPAINT : KEY_OTHER, 2, bytes.size);
}

void key_queue_drop(struct key_queue *queue, size_t size)
{
    size = MIN(size, queue->size);
    queue->size -= size;
    memmove(queue->bytes, queue->bytes + size, queue->size);
}

void key_queue_clear(struct key_queue *queue)
{
    queue->size = 0;
    queue->dropping_paste = false;
}

/* 0 until its end has come. */
static size_t paste_size(const struct key_queue *queue)
{
    const uint8_t *end = memmem(queue->bytes, queue->size, PASTE_END, strlen(PASTE_END));
    return end ? end - queue->bytes + strlen(PASTE_END) : 0;
}

/* Until the paste's end has gone by, what could be the start of that end is kept. */
static void drop_paste(struct key_queue *queue)
{
    size_t size = paste_size(queue);
    key_queue_drop(queue, size ? size : queue->size - MIN(queue->size, strlen(PASTE_END)));
    queue->dropping_paste = size == 0;
}

struct key key_queue_peek(struct key_queue *queue)
{
    if (queue->dropping_paste)
        drop_paste(queue);
    if (queue->dropping_paste || queue->size == 0)
        return (struct key){0};
    struct key key = key_decode((struct bytes){queue->bytes, queue->size});
    if (key.kind != KEY_PASTE_START)
        return key;

    key.size = paste_size(queue);
    queue->dropping_paste = key.size ? key.size > PASTE_MOST : queue->size >= PASTE_MOST;
    if (queue->dropping_paste)
        return (struct key){.kind = KEY_LONG_PASTE};
    return key.size ? key : (struct key){0};
}

size_t key_queue_text(const struct key_queue *queue)
{
    size_t size = 0;
    while (size < queue->size) {
        struct key key = key_decode((struct bytes){queue->bytes + size, queue->size - size});
        if (key.kind != KEY_TEXT && key.kind != KEY_SPACE)
            break;
        size += key.size;
    }
    return size;
}
