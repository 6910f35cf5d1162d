/* naval and classic in the client. naval.c holds their tables, and the other files a job each. */
#pragma once

#include "client/games/board.h"

enum { NAVAL_FIRE, NAVAL_PLACE, NAVAL_ROTATE, NAVAL_RANDOM, NAVAL_READY, NAVAL_GO, NAVAL_UNDO };

struct cell_name {
    char text[4];
};

struct cell_name cell_name(int cell);
json_t *cell_json(int cell);

/* From the top row down. */
struct phrase cells_words(cellset cells, const char *separator);
json_t *cells_json(cellset cells);

static inline char ship_letter(int ship)
{
    return (char)('A' + ship);
}

static inline const struct naval_params *naval_params(const struct board *board)
{
    return board->ui->game->params;
}

static inline const struct side *naval_side(const struct board *board, int seat)
{
    return &board->naval.view.sides[seat];
}

/* By size, but for the first of two that are alike. */
enum ship_class { GUNBOAT, DESTROYER, CRUISER, BATTLESHIP, CARRIER, SUBMARINE, SHIP_CLASSES };
enum ship_class ship_class(const struct board *board, int ship);

/* Translated, in lower case and without an article. */
const char *ship_name(const struct board *board, int ship);

/* Both fleets are in. */
bool naval_firing(const struct board *board);

/* This player still has a fleet to hand in. */
bool naval_placing(const struct board *board);

/* As far as the view shows it, or as the player has drafted it. */
const struct fleet *naval_fleet(const struct board *board, int seat);
struct phrase naval_fleet_title(const struct board *board, int seat);

/* The sunk ship that a shot into a seat's waters is known to have hit, or -1. */
int naval_wreck_at(const struct board *board, int seat, struct shot shot);

/* The cells that the player has yet to fire at. */
cellset naval_open_cells(const struct board *board);

/* The first shot of a seat's latest salvo. */
int naval_last_salvo(const struct board *board, int seat);

/* Those of the player's next salvo that are not yet aimed. */
int naval_shots_left(const struct board *board);

/* What `cell` holds among a side's shots, or NULL. */
const struct shot *naval_shot_at(const struct side *side, int cell);

/* What follows the verb in the line that makes a move; empty for handing in a whole draft. */
struct phrase naval_move_words(const struct board *board, const struct naval_move *move);

/* naval_parse.c */
enum err naval_parse(struct board *board, const struct game_input *input, struct parsed *parsed,
                     struct phrase *why);

/* naval_draw.c */
void naval_draw(const struct board *board, struct canvas *canvas);

/* naval_words.c */
struct phrase naval_next_ship(const struct board *board);
void naval_status(const struct board *board, struct phrase *label);
void naval_figures(const struct board *board, struct phrase *label);
void naval_prompt(const struct board *board, struct phrase *lines);
void naval_prompt_briefly(const struct board *board, struct phrase *lines);
void naval_tell_moves(const struct board *board, int moves, struct phrase *lines);
void naval_tell_changes(const struct board *board, int moves, bool drawn, struct phrase *lines);
void naval_tell_draft(const struct board *board, struct phrase *lines);

/* naval_position.c. A seat here is the one whose waters are meant. */
struct phrase naval_cell_words(const struct board *board, int seat, int cell);
void naval_tell_ship(const struct board *board, int ship, cellset cells, struct phrase *lines);
void naval_tell_afloat(const struct board *board, int seat, struct phrase *lines);
void naval_tell_briefly(const struct board *board, struct phrase *lines);
void naval_tell_position(const struct board *board, struct phrase *lines);
bool naval_answer(const struct board *board, const char *question, struct phrase *lines);

/* naval_coach.c */
extern const struct coach_ui naval_coach;

/* naval_json.c */
void naval_view_json(const struct board *board, json_t *event);
void naval_draft_json(const struct board *board, json_t *event);
