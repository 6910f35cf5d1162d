/* ucno in the client: ucno.c holds its table, and the other files a job each. */
#pragma once

#include "client/games/board.h"

/* As scripts and the English commands have it. */
const char *ucno_action_name(enum ucno_action action);

/* ucno_parse.c */
enum err ucno_parse(struct board *board, const struct game_input *input, struct parsed *parsed,
                    struct phrase *why);

/* ucno_draw.c */
void ucno_draw(const struct board *board, struct canvas *canvas);

/* ucno_words.c */
const char *color_word(enum color color);
struct phrase card_words(int card);
void ucno_status(const struct board *board, struct phrase *label);
void ucno_figures(const struct board *board, struct phrase *label);
void ucno_prompt(const struct board *board, struct phrase *lines);
void ucno_tell_moves(const struct board *board, int moves, struct phrase *lines);
void ucno_tell_position(const struct board *board, struct phrase *lines);
void ucno_tell_briefly(const struct board *board, struct phrase *lines);
void ucno_tell_changes(const struct board *board, int moves, bool drawn, struct phrase *lines);
void ucno_prompt_briefly(const struct board *board, struct phrase *lines);
bool ucno_answer(const struct board *board, const char *question, struct phrase *lines);

/* ucno_coach.c */
extern const struct coach_ui ucno_coach;

/* ucno_json.c */
void ucno_view_json(const struct board *board, json_t *event);
