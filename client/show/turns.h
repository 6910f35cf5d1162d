/* What a person is told of each turn: everything at first, and later only what is new to them. */
#pragma once

#include "client/games/board.h"
#include "client/term/screen.h"

/* The `fresh` moves since `before`, and what to do next. */
void turn_words(const struct board *board, const struct board *before, int fresh,
                enum layout layout, struct phrase *lines);

/* What to do next, after a draft has changed. */
void prompt_words(const struct board *board, enum layout layout, struct phrase *lines);

/* For someone who has no picture. */
void position_words(const struct board *board, struct phrase *lines);

/* To a simplified question about part of the position. False if it is none. */
bool answer_words(const struct board *board, const char *question, struct phrase *lines);

/* The player is still on the move that they were on. */
bool turn_is_same(const struct board *board, const struct board *before);
