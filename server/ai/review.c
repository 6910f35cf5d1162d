/* The coach's judgment of the moves in a record, for any game. */
#include <math.h>
#include <string.h>

#include "server/ai/mind.h"

static int thousandths(double worth)
{
    return (int)lround(1000 * worth);
}

static int moment_cost(const struct moment *moment)
{
    return moment->better_worth - moment->played_worth;
}

/* Makes room for a mistake in order of cost. NULL if the review is full of costlier ones. */
static struct moment *make_room(struct review *review, int cost)
{
    int at = review->count;
    while (at > 0 && moment_cost(&review->moments[at - 1]) < cost)
        at--;
    if (at == REVIEW_MOMENTS)
        return NULL;

    review->count = MIN(review->count + 1, REVIEW_MOMENTS);
    for (int i = review->count - 1; i > at; i--)
        review->moments[i] = review->moments[i - 1];
    return &review->moments[at];
}

static void fill_moment(struct moment *moment, int number, struct bytes view,
                        const struct move *played, const struct verdict *verdict)
{
    *moment = (struct moment){
        .number = number,
        .view_size = view.size,
        .played = *played,
        .better = verdict->better,
        .played_worth = thousandths(verdict->played_worth),
        .better_worth = thousandths(verdict->better_worth),
    };
    memcpy(moment->view, view.data, view.size);
}

/* Never `ended`: the coach gets no hindsight, even for the last move. */
static struct sight look(const struct position *position, int seat, uint8_t buffer[VIEW_SIZE])
{
    return (struct sight){position->game, seat, position_view(position, seat, false, buffer)};
}

/* 1 for the least of mistakes. */
static double severity(const struct coach *coach, const struct verdict *verdict)
{
    return fmax(0, verdict->better_worth - verdict->played_worth) / coach->least_mistake;
}

/* What a review adds up on its way. */
struct totals {
    double credit, luck[SEATS];
    double lesson_costs[UINT8_MAX + 1];
    int lesson_counts[UINT8_MAX + 1];
};

static void judge_move(struct review *review, struct totals *totals, const struct sight *sight,
                       int number, const struct move *played, struct rng *rng)
{
    const struct coach *coach = mind_for(sight->game)->coach;
    struct verdict verdict;
    if (!coach->judge(sight, played, rng, &verdict))
        return;

    double cost = severity(coach, &verdict);
    review->judged++;
    totals->credit += 1 / (1 + cost * cost);
    if (cost < 1)
        return;

    review->mistakes++;
    review->explained += verdict.lesson != 0;
    totals->lesson_costs[verdict.lesson] += cost;
    totals->lesson_counts[verdict.lesson]++;

    struct moment moment;
    fill_moment(&moment, number, sight->view, played, &verdict);
    struct moment *room = make_room(review, moment_cost(&moment));
    if (room)
        *room = moment;
}

static void choose_lesson(struct review *review, const struct totals *totals)
{
    double costliest = 0;
    review->has_lessons = true;
    for (int lesson = 1; lesson < COUNT(totals->lesson_costs); lesson++) {
        if (totals->lesson_costs[lesson] > costliest) {
            costliest = totals->lesson_costs[lesson];
            review->lesson = lesson;
            review->lesson_count = totals->lesson_counts[lesson];
        }
    }
}

/*
 * Luck that is added up move by move misses some kinds, such as which ship a hit found. But nobody
 * wins sooner than `hard` usually does by skill, so such a win shows the least that luck gave.
 */
static void credit_quick_win(struct totals *totals, const struct position *end)
{
    const struct coach *coach = mind_for(end->game)->coach;
    int winner = position_outcome(end).winner;
    if (winner == NOBODY || end->moves[winner] >= coach->usual_moves)
        return;
    int saved = coach->usual_moves - end->moves[winner];
    totals->luck[winner] = fmax(totals->luck[winner], saved * coach->luck_a_move);
}

void ai_review(const struct record *record, int seat, struct rng *rng, struct review *review)
{
    const struct coach *coach = mind_for(record->game)->coach;
    struct totals totals = {0};
    struct position position;
    struct step step;

    memset(review, 0, sizeof *review);
    record_replay(record, 0, &position);
    for (size_t at = 0; record_next(record, &at, &step);) {
        uint8_t buffers[2][VIEW_SIZE];
        struct sight before = look(&position, step.seat, buffers[0]);
        if (position_apply(&position, step.seat, &step.move))
            break;
        struct sight after = look(&position, step.seat, buffers[1]);
        totals.luck[step.seat] += coach->luck(&before, &after, rng);
        if (step.seat == seat)
            judge_move(review, &totals, &before, position.moves[seat] - 1, &step.move, rng);
    }

    choose_lesson(review, &totals);
    credit_quick_win(&totals, &position);
    review->accuracy = review->judged ? (int)lround(100 * totals.credit / review->judged) : 100;
    for (int i = 0; i < SEATS; i++)
        review->luck[i] = thousandths(totals.luck[i]);
}

/* False if the seat made no move of that number. */
static bool replay_until(const struct record *record, int seat, int number,
                         struct position *position)
{
    struct step step;
    record_replay(record, 0, position);
    for (size_t at = 0; record_next(record, &at, &step);) {
        if (step.seat == seat && position->moves[seat] == number)
            return true;
        position_apply(position, step.seat, &step.move);
    }
    return false;
}

enum err ai_retry(const struct record *record, int seat, int number, const struct move *move,
                  struct rng *rng, struct retry *retry)
{
    const struct coach *coach = mind_for(record->game)->coach;
    struct position position;
    if (!replay_until(record, seat, number, &position))
        return ERR_BAD_MOVE;

    uint8_t buffer[VIEW_SIZE];
    struct sight sight = look(&position, seat, buffer);
    struct verdict verdict;
    enum err err = position_apply(&position, seat, move);
    if (err || !coach->judge(&sight, move, rng, &verdict))
        return err ? err : ERR_BAD_MOVE;

    fill_moment(&retry->moment, number, sight.view, move, &verdict);
    retry->mistake = severity(coach, &verdict) >= 1;
    return ERR_NONE;
}
