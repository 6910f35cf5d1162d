/* ucno in the client: ucno.c reads, and the other three draw, speak and write JSON. */
#pragma once

#include "client/games/board.h"

/* As scripts and the English commands have it. */
const char *ucno_action_name(enum ucno_action action);

/* ucno_draw.c */
void ucno_draw(const struct board *board, struct canvas *canvas);

/* ucno_words.c */
const char *color_word(enum color color);
struct phrase card_words(int card);
void ucno_status(const struct board *board, struct phrase *label);
void ucno_figures(const struct board *board, struct phrase *label);
void ucno_prompt(const struct board *board, struct phrase *lines);
bool ucno_tell_moves(const struct board *board, int moves, struct phrase *lines);
void ucno_tell_position(const struct board *board, struct phrase *lines);
void ucno_tell_briefly(const struct board *board, struct phrase *lines);
void ucno_explain_hint(const struct board *board, bool drawn, struct phrase *lines);
void ucno_explain_moment(const struct board *board, const struct moment *moment,
                         struct phrase *lines);
void ucno_explain_luck(const char *name, int luck, struct phrase *lines);

/* ucno_json.c */
void ucno_view_json(const struct board *board, json_t *event);
void ucno_advice_json(const struct board *board, json_t *event);
