/*
 * An untimed game that both its people have left is kept for a week, and then drawn. The week is
 * counted in hours that the server has run, since a wall clock can be wrong.
 */
#pragma once

#include "server/play/match.h"

enum { DESERTED_DAYS = 7 };

/* When the server starts, every running game is deserted. */
void deserted_start(struct matches *all);
void deserted_stop(struct matches *all);

/* The last of its people has left; the first is back. */
void deserted_begin(struct match *match);
void deserted_end(struct match *match);
