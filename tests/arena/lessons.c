#include "tests/arena/lessons.h"

#include <stdio.h>

#include "server/ai/ai.h"
#include "tests/arena/cards.h"

enum { USUAL_GAMES = 1000 };

struct course {
    struct plan plan;
    const struct game *game;
    enum level level;
    atomic_int mistakes, explained;
};

static void review_one(void *context, int number)
{
    struct course *course = context;
    struct rng rng = plan_rng(course->plan, number);
    struct secret secret = draw_secret(&rng);
    struct position position;
    struct record record;

    record_start(&record, course->game, &secret);
    for (position_start(&position, course->game, &secret); !position_outcome(&position).ending;) {
        uint8_t view[VIEW_SIZE];
        int seat = position_may_move(&position, 0) ? 0 : 1;
        struct sight sight = {course->game, seat, position_view(&position, seat, false, view)};
        struct step step = {seat, ai_move(&sight, course->level, &rng)};
        position_apply(&position, seat, &step.move);
        record_add(&record, step);
    }

    struct review review;
    ai_review(&record, number % SEATS, &rng, &review);
    course->mistakes += review.mistakes;
    course->explained += review.explained;
}

bool report_lessons(struct plan plan, const struct game *game, const char *level)
{
    plan.games = plan.games ? plan.games : USUAL_GAMES;
    struct course course = {plan, game, .level = level_find(level)};
    if (!course.level)
        return false;

    char title[64];
    snprintf(title, sizeof title, "%s lessons %s", game->name, level);
    plan_run(plan, title, review_one, &course);
    printf("%-32s %5.1f%% of %d mistakes\n", title,
           100.0 * course.explained / MAX(course.mistakes, 1), course.mistakes);
    fflush(stdout);
    return true;
}
