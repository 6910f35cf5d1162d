#include "server/ai/ai.h"

#include <math.h>
#include <string.h>

#include "server/ai/mind.h"

#define ROW(name) &name##_mind,
static const struct mind *const minds[GAME_COUNT] = {EACH_GAME(ROW)};

static const struct mind *mind_for(const struct game *game)
{
    return minds[game_index(game)];
}

bool ai_coaches(const struct game *game)
{
    return mind_for(game)->coach != NULL;
}

struct move ai_move(const struct sight *sight, enum level level, struct rng *rng)
{
    return mind_for(sight->game)->move(sight, level, rng);
}

enum err ai_advise(const struct sight *sight, const struct move *draft, struct rng *rng,
                   struct advice *advice)
{
    return mind_for(sight->game)->coach->hint(sight, draft, rng, advice);
}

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

static void note_mistake(struct review *review, int number, struct bytes view,
                         const struct move *played, const struct verdict *verdict)
{
    struct moment moment = {
        .number = number,
        .view_size = view.size,
        .played = *played,
        .better = verdict->better,
        .played_worth = thousandths(verdict->played_worth),
        .better_worth = thousandths(verdict->better_worth),
    };
    memcpy(moment.view, view.data, view.size);

    struct moment *room = make_room(review, moment_cost(&moment));
    if (room)
        *room = moment;
}

/* Never `ended`: the coach gets no hindsight, even for the last move. */
static struct sight look(const struct position *position, int seat, uint8_t buffer[VIEW_SIZE])
{
    return (struct sight){position->game, seat, position_view(position, seat, false, buffer)};
}

void ai_review(const struct record *record, int seat, struct rng *rng, struct review *review)
{
    const struct coach *coach = mind_for(record->game)->coach;
    double credit = 0, luck[SEATS] = {0};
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
        luck[step.seat] += coach->luck(&before, &after, rng);

        struct verdict verdict;
        if (step.seat != seat || !coach->judge(&before, &step.move, rng, &verdict))
            continue;
        review->judged++;
        double severity =
            fmax(0, verdict.better_worth - verdict.played_worth) / coach->least_mistake;
        credit += 1 / (1 + severity * severity); /* a half for the least of mistakes */
        if (severity >= 1)
            note_mistake(review, position.moves[seat] - 1, before.view, &step.move, &verdict);
    }

    review->accuracy = review->judged ? (int)lround(100 * credit / review->judged) : 100;
    for (int i = 0; i < SEATS; i++)
        review->luck[i] = thousandths(luck[i]);
}
