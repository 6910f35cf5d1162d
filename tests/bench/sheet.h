/* Rounds of measurements, and the table that judges them. */
#pragma once

#include "tests/bench/rig.h"

enum { ROUNDS_MOST = 15 };

struct sheet {
    int rounds;
    bool judging; /* not when the counts are too small to mean anything */
    int missed;
};

/* What a row's first figure, divided by its second, is held to. 0 is no demand. */
struct goal {
    double must, aim;
    bool is_rate; /* the figures are costs, shown as so many a CPU-second, and more is better */
};

struct trial {
    const struct rig *rig;
    probe *measure;
    int size;
};

void sheet_heading(const char *title, const char *first, const char *second);
void sheet_row(struct sheet *sheet, const char *label, struct goal goal, double first,
               double second);

/* Runs the two in turn, once to warm up and then for each round, and reports their medians. */
void sheet_trials(struct sheet *sheet, const char *label, struct goal goal, struct trial first,
                  struct trial second);

/* A figure that must be exactly what is wanted. */
void sheet_count(struct sheet *sheet, const char *label, double count, double wanted);
