#include "server/ai/ai.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "server/ai/mind.h"

static const struct {
    const struct game *game;
    const struct mind *mind;
} minds[GAME_COUNT] = {
    {&naval_game, &naval_mind},
    {&classic_game, &classic_mind},
    {&ucno_game, &ucno_mind},
};

static const struct mind *mind_for(const struct game *game)
{
    int i = game_index(game);
    assert(minds[i].game == game);
    return minds[i].mind;
}

struct move ai_move(const struct sight *sight, enum level level, struct rng *rng)
{
    return mind_for(sight->game)->move(sight, level, rng);
}

enum err ai_advise(const struct sight *sight, const struct move *draft, struct rng *rng,
                   struct advice *advice)
{
    return mind_for(sight->game)->advise(sight, draft, rng, advice);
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
    const struct mind *mind = mind_for(record->game);
    double credit = 0, luck[SEATS] = {0};
    struct position position;
    struct step step;

    memset(review, 0, sizeof *review);
    position_start(&position, record->game, &record->secret);
    for (size_t at = 0; record_next(record, &at, &step);) {
        uint8_t buffers[2][VIEW_SIZE];
        struct sight before = look(&position, step.seat, buffers[0]);
        if (position_apply(&position, step.seat, &step.move))
            break;
        struct sight after = look(&position, step.seat, buffers[1]);
        luck[step.seat] += mind->luck(&before, &after, rng);

        struct verdict verdict;
        if (step.seat != seat || !mind->judge(&before, &step.move, rng, &verdict))
            continue;
        review->judged++;
        double severity =
            fmax(0, verdict.better_worth - verdict.played_worth) / mind->least_mistake;
        credit += 1 / (1 + severity * severity); /* a half for the least of mistakes */
        if (severity >= 1)
            note_mistake(review, position.moves[seat] - 1, before.view, &step.move, &verdict);
    }

    review->accuracy = review->judged ? (int)lround(100 * credit / review->judged) : 100;
    for (int i = 0; i < SEATS; i++)
        review->luck[i] = thousandths(luck[i]);
}
