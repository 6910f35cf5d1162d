#include "server/store/rating.h"

#include <math.h>

/* The letters are the paper's. */
static const double SCALE = 173.7178, CENTER = 1500;
static const double TAU = 0.5; /* how fast volatility may change */
static const double EPSILON = 0.000001;

struct period {
    double a, phi, v, delta;
};

static double square(double x)
{
    return x * x;
}

static double f(const struct period *p, double x)
{
    double spread = square(p->phi) + p->v + exp(x);
    return exp(x) * (square(p->delta) - spread) / (2 * square(spread)) - (x - p->a) / square(TAU);
}

/* The root of f, by the Illinois method. */
static double new_volatility(const struct period *p)
{
    double excess = square(p->delta) - square(p->phi) - p->v;
    double A = p->a, B = excess > 0 ? log(excess) : p->a - TAU;
    while (excess <= 0 && f(p, B) < 0)
        B -= TAU;

    double fA = f(p, A), fB = f(p, B);
    while (fabs(B - A) > EPSILON) {
        double C = A + (A - B) * fA / (fB - fA), fC = f(p, C);
        if (fC * fB <= 0) {
            A = B;
            fA = fB;
        } else {
            fA /= 2;
        }
        B = C;
        fB = fC;
    }
    return exp(A / 2);
}

struct rating rating_bounded(struct rating rating)
{
    const struct rating least = RATING_LEAST, most = RATING_MOST;
    return (struct rating){fmin(fmax(rating.value, least.value), most.value),
                           fmin(fmax(rating.deviation, least.deviation), most.deviation),
                           fmin(fmax(rating.volatility, least.volatility), most.volatility)};
}

struct rating rating_update(struct rating rating, const struct rated_game *played, int count)
{
    double information = 0, surprise = 0;
    for (const struct rated_game *game = played; game < played + count; game++) {
        double g = 1 / sqrt(1 + 3 * square(game->opponent.deviation / SCALE / M_PI));
        double expected = 1 / (1 + exp(-g * (rating.value - game->opponent.value) / SCALE));
        information += square(g) * expected * (1 - expected);
        surprise += g * (game->score - expected);
    }

    struct period period = {
        .a = log(square(rating.volatility)),
        .phi = rating.deviation / SCALE,
        .v = 1 / information,
        .delta = surprise / information,
    };
    double sigma = new_volatility(&period);
    double phi = 1 / sqrt(1 / (square(period.phi) + square(sigma)) + information);
    double mu = (rating.value - CENTER) / SCALE + square(phi) * surprise;
    return rating_bounded((struct rating){CENTER + SCALE * mu, SCALE * phi, sigma});
}
