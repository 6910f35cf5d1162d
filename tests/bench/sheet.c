#include "tests/bench/sheet.h"

#include <stdio.h>

#include "common/sys/system.h"
#include "tests/bench/probes.h"

enum { LABEL_WIDTH = 40 };

void sheet_heading(const char *title, const char *first, const char *second)
{
    printf("\n%-*s %8s %8s %6s\n", LABEL_WIDTH + 2, title, first, second, *second ? "ratio" : "");
}

static void print_figure(double figure)
{
    printf(" %8.*f", figure < 1000, figure);
}

static bool print_demand(const char *name, double bound, bool at_least, double ratio)
{
    bool met = bound == 0 || (at_least ? ratio >= bound : ratio <= bound);
    if (bound != 0)
        printf("  %s %s %.2f %s", name, at_least ? ">=" : "<=", bound, met ? "met" : "MISSED");
    return met;
}

void sheet_row(struct sheet *sheet, const char *label, struct goal goal, double first,
               double second)
{
    if (goal.is_rate) {
        first = SECOND / first;
        second = SECOND / second;
    }
    double ratio = first / second;
    printf("  %-*s", LABEL_WIDTH, label);
    print_figure(first);
    print_figure(second);
    printf(" %6.2f", ratio);
    if (sheet->judging) {
        sheet->missed += !print_demand("must", goal.must, goal.is_rate, ratio);
        print_demand("aim", goal.aim, goal.is_rate, ratio);
    }
    putchar('\n');
}

void sheet_trials(struct sheet *sheet, const char *label, struct goal goal, struct trial first,
                  struct trial second)
{
    double firsts[1 + ROUNDS_MOST], seconds[1 + ROUNDS_MOST];
    for (int round = 0; round <= sheet->rounds; round++) {
        firsts[round] = rig_run(first.rig, first.measure, first.size);
        seconds[round] = rig_run(second.rig, second.measure, second.size);
    }
    sheet_row(sheet, label, goal, quantile(firsts + 1, sheet->rounds, 0.5),
              quantile(seconds + 1, sheet->rounds, 0.5));
}

void sheet_count(struct sheet *sheet, const char *label, double count, double wanted)
{
    printf("  %-*s %8.0f", LABEL_WIDTH, label, count);
    if (sheet->judging) {
        printf("%16s  must be %.0f %s", "", wanted, count == wanted ? "met" : "MISSED");
        sheet->missed += count != wanted;
    }
    putchar('\n');
}
