/* The computer's seat at a match. */
#pragma once

#include "server/play/match.h"

enum { UNLAWFUL_MOVES_MOST = 3 }; /* in one position, after which it resigns */

/*
 * Sets the computer thinking if the game waits for it alone. It therefore places second, and what a
 * script sees always comes in the same order.
 */
void computer_prompt(struct match *match);

void computer_free(struct computer *computer);

/* Fills in what a level remembers of a person's finished games against it, which may be nothing. */
enum err computer_recall(struct memory *memory, struct store *store, int person,
                         const struct game *game, enum level level);
