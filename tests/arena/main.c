/* The arena measures the computer and fits its constants. naval-strength(7) has the results. */
#include <err.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/sys/platform.h"
#include "common/text.h"
#include "server/ai/ai.h"
#include "tests/arena/cards.h"
#include "tests/arena/fit.h"
#include "tests/arena/lessons.h"
#include "tests/arena/series.h"
#include "tests/arena/ships.h"

enum { REPORT_SEED = 1, FIT_SEED = 2, THREADS_MOST = 1024 };

static int usage(void)
{
    fputs("usage: arena [-j threads] [-n games] [-s seed] [command]\n"
          "  (no command)                 every figure in the manual\n"
          "  naval|classic SHOOTER FLEET...\n"
          "                               mean turns to sink each kind of fleet\n"
          "  naval|classic remembering PLAYER...\n"
          "                               the same for hard, in games 6 to 20 with one player\n"
          "  GAME lessons LEVEL           the share of its mistakes that get a lesson\n"
          "  ucno LEVEL LEVEL             the first one's score from each seat\n"
          "  fit-aim naval|classic        better weights for the clues\n"
          "  fit-hiding naval|classic     better weights for the berths\n"
          "LEVEL:   easy normal hard\n"
          "SHOOTER: a level, density, greedy (the likeliest cell), or informed (hard,\n"
          "         told how hard hides)\n"
          "FLEET:   uniform edge apart rim inland packed north striped, or hidden (as hard hides)\n"
          "PLAYER:  a FLEET, same (one fleet), three (one of three), or reformed (edge for five\n"
          "         games and then uniform; counted from game 11)\n",
          stderr);
    return 2;
}

static int number(const char *text, int most)
{
    int value;
    if (!text_to_int(text, 1, most, &value))
        errx(2, "%s: not a number from 1 to %d", text, most);
    return value;
}

static const struct game *ship_game(const char *name)
{
    const struct game *game = game_find(name);
    return game && hard_tactics(game) ? game : NULL;
}

static void report_battle(struct plan plan, const struct game *game)
{
    static const char *const shooters[] = {"normal", "density", "hard"};
    static const char *const fleets[] = {"uniform", "edge", "rim", "apart"};
    static const char *const players[] = {"uniform", "edge", "rim",     "apart",
                                          "north",   "same", "reformed"};

    for (int i = 0; i < COUNT(players); i++)
        report_series(plan, game, players[i]);
    for (int shooter = 0; shooter < COUNT(shooters); shooter++)
        for (int fleet = 0; fleet < COUNT(fleets); fleet++)
            report_ships(plan, game, shooters[shooter], fleets[fleet]);
    report_ships(plan, game, "density", "hidden");
    report_ships(plan, game, "informed", "hidden");
}

static void report_all(struct plan plan)
{
    for (int i = 0; i < GAME_COUNT; i++) {
        if (hard_tactics(games[i]))
            report_battle(plan, games[i]);
        for (enum level level = LEVEL_EASY; ai_coaches(games[i]) && level < LEVEL_HARD; level++)
            report_lessons(plan, games[i], level_name(level));
    }
    for (enum level level = LEVEL_EASY; level < LEVEL_COUNT; level++)
        report_cards(plan, level_name(level), "easy");
}

static bool report(struct plan plan, int count, char **words)
{
    plan.seed = plan.seed ? plan.seed : REPORT_SEED;
    if (count == 0) {
        report_all(plan);
        return true;
    }
    if (count == 3 && game_find(words[0]) && strcmp(words[1], "lessons") == 0)
        return report_lessons(plan, game_find(words[0]), words[2]);
    if (count == 3 && game_find(words[0]) == &ucno_game)
        return report_cards(plan, words[1], words[2]);

    bool understood = count >= 3 && ship_game(words[0]);
    for (int i = 2; understood && i < count; i++)
        understood = strcmp(words[1], "remembering") == 0
                         ? report_series(plan, ship_game(words[0]), words[i])
                         : report_ships(plan, ship_game(words[0]), words[1], words[i]);
    return understood;
}

static bool fit(struct plan plan, const char *what, const struct game *game)
{
    plan.seed = plan.seed ? plan.seed : FIT_SEED;
    if (game && strcmp(what, "fit-aim") == 0)
        fit_aim(plan, game);
    else if (game && strcmp(what, "fit-hiding") == 0)
        fit_hiding(plan, game);
    else
        return false;
    return true;
}

int main(int argc, char **argv)
{
    struct plan plan = {.threads = MAX(platform_cores(), 1)};

    for (int option; (option = getopt(argc, argv, "j:n:s:")) != -1;) {
        if (option == 'j')
            plan.threads = number(optarg, THREADS_MOST);
        else if (option == 'n')
            plan.games = number(optarg, INT_MAX / 2);
        else if (option == 's')
            plan.seed = number(optarg, INT_MAX);
        else
            return usage();
    }

    char **words = argv + optind;
    int count = argc - optind;
    if (count == 2 ? fit(plan, words[0], ship_game(words[1])) : report(plan, count, words))
        return 0;
    return usage();
}
