/* What a person is told of a game: everything at first, and later only what is new to them. */
#pragma once

#include "client/show/present.h"

void game_tell_start(struct show *show, const struct start *start);
void game_tell_view(struct show *show, const struct board *before);
void game_tell_end(struct show *show, const struct end *end);
void game_tell_replay(struct show *show, const struct board *before);

/* The whole position, when it is asked for; and what to do next, after a draft has changed. */
void game_tell_board(struct show *show);
void game_tell_draft(struct show *show);

/* To a simplified question about part of the position. False if it is none. */
bool answer_words(const struct board *board, const char *question, struct phrase *lines);
