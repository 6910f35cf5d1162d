/* A target's input as a series of choices, each taken off its front. An empty one chooses 0. */
#pragma once

#include "common/game.h"

/* From 0 to count - 1, for a count of at most 65,536. */
int choose(struct bytes *input, int count);
#define CHOOSE(input, array) ((array)[choose(input, COUNT(array))])

/* True once in `times`, and never once the input has run out. */
bool choose_rarely(struct bytes *input, int times);

/* Mostly small, and sometimes at the top of an int. */
int choose_number(struct bytes *input);

struct bytes choose_bytes(struct bytes *input, int most);

/* Up to the next line's end, which is passed over. */
struct bytes choose_line(struct bytes *input);

/* Up to the next blank line. With one for each step, changing a step shifts none of the others. */
struct bytes choose_paragraph(struct bytes *input);

/* One of a few that recur, or anything that the wire would carry. */
void choose_name(struct bytes *input, char *name, size_t size);
void choose_game_name(struct bytes *input, char *name, size_t size);

/* Any bytes at all. */
struct move choose_move(struct bytes *input);

/* Sometimes overwrites a few of the bytes. */
void choose_damage(struct bytes *input, uint8_t *data, size_t size);
