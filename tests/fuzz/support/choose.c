#include "tests/fuzz/support/choose.h"

#include <string.h>

#include "common/text.h"

static struct bytes take(struct bytes *input, size_t size)
{
    struct bytes taken = {input->data, MIN(size, input->size)};
    input->data += taken.size;
    input->size -= taken.size;
    return taken;
}

int choose(struct bytes *input, int count)
{
    struct bytes digits = take(input, count > 256 ? 2 : 1);
    int value = 0;
    for (size_t i = 0; i < digits.size; i++)
        value = value << 8 | digits.data[i];
    return value % count;
}

bool choose_rarely(struct bytes *input, int times)
{
    return choose(input, times) == times - 1;
}

int choose_number(struct bytes *input)
{
    int value = choose(input, 256);
    return value < 192 ? value % 8 : value < 248 ? 20 * (value - 191) : INT32_MAX - (255 - value);
}

struct bytes choose_bytes(struct bytes *input, int most)
{
    return take(input, choose(input, most + 1));
}

struct bytes choose_line(struct bytes *input)
{
    size_t size = 0;
    while (size < input->size && input->data[size] != '\n' && input->data[size] != '\r')
        size++;
    struct bytes line = take(input, size);
    take(input, 1);
    return line;
}

struct bytes choose_paragraph(struct bytes *input)
{
    const uint8_t *end = memmem(input->data, input->size, "\n\n", 2);
    struct bytes paragraph = take(input, end ? (size_t)(end - input->data) : input->size);
    take(input, 2);
    return paragraph;
}

void choose_name(struct bytes *input, char *name, size_t size)
{
    static const char *const names[] = {"ana", "bo", "José Luis", "艦長", "ANA", "", "%s`%n"};
    if (!choose_rarely(input, 16)) {
        text_copy(name, size, CHOOSE(input, names));
        return;
    }
    struct bytes raw = choose_bytes(input, (int)size - 1);
    memcpy(name, raw.data, raw.size);
    name[raw.size] = '\0';
    text_scrub(name);
}

void choose_game_name(struct bytes *input, char *name, size_t size)
{
    if (choose_rarely(input, 16))
        choose_name(input, name, size);
    else
        text_copy(name, size, CHOOSE(input, games)->name);
}

struct move choose_move(struct bytes *input)
{
    struct bytes raw = choose_bytes(input, MOVE_SIZE);
    struct move move = {.size = (uint8_t)raw.size};
    memcpy(move.data, raw.data, raw.size);
    return move;
}

void choose_damage(struct bytes *input, uint8_t *data, size_t size)
{
    while (size > 0 && choose_rarely(input, 8)) {
        int at = choose(input, (int)size);
        data[at] = (uint8_t)choose(input, 256);
    }
}
