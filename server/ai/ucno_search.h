/* Looks ahead in ucno, tracking what each of the enemy's slots can still hold. */
#pragma once

#include "server/ai/ucno_values.h"

typedef uint64_t cardset;

/* A position as one seat sees it. */
struct scene {
    int seat, turn_count;
    struct hand hand;
    int passes, enemy_passes;
    enum ucno_action enemy_action; /* the latest; a play before the first */
    cardset enemy[SLOTS];          /* all equally likely; empty for an empty slot */
};

struct scene scene_of(const struct ucno_view *view, int seat);
int scene_enemy_held(const struct scene *scene);

/* The chance of winning, a draw counting half, with our move to make: by the table alone. */
double scene_estimate(const struct scene *scene);

/* The chance of winning with a lawful move, by weighing every draw and every reply. */
double scene_worth(const struct scene *scene, struct ucno_move move);

/* The same when the move has just been made. */
double scene_prospect(const struct scene *scene);

/* The chance that the enemy holds a match for a card. */
double scene_threat(const struct scene *scene, int card);
