/*
 * Printed by the arena's fit-aim and fit-hiding. The weights in `aim` follow enum clue, four to a
 * row. Those in `hiding` have a row for each ship, and a column for each berth.
 */
#include "server/ai/naval_hard.h"

// clang-format off
const struct fitted naval_fitted = {
    .aim = {
          3.62F,   2.66F,   1.16F,   3.82F,
          6.26F,  -1.04F,  -0.73F,  -1.25F,
          4.39F,   1.24F,   0.79F,   5.17F,
          2.30F,   5.25F,   0.37F,   6.33F,
          9.88F,   5.79F,   2.68F,   1.07F,
         -1.38F,   3.84F,   4.72F,  -3.84F,
         -0.45F,   4.05F,  -1.97F,  -0.64F,
    },
    .hiding.weights = {
        {0.95F, 1.00F, 1.00F, 0.95F, 0.99F, 0.99F, 0.95F, 0.95F, 1.00F},
        {1.00F, 0.10F, 0.04F, 0.01F, 0.01F, 0.01F, 0.01F, 0.01F, 0.01F},
        {1.00F, 0.90F, 0.56F, 0.62F, 0.56F, 0.55F, 0.50F, 0.22F, 0.32F},
        {1.00F, 0.72F, 0.64F, 0.52F, 0.25F, 0.25F, 0.59F, 0.23F, 0.35F},
        {0.94F, 0.77F, 0.72F, 0.91F, 0.40F, 0.43F, 0.70F, 1.00F, 0.69F},
    },
};

const struct fitted classic_fitted = {
    .aim = {
          3.95F,   1.15F,   0.42F,   1.05F,
          4.79F,  -0.09F,   2.49F,   0.55F,
          3.42F,  -0.22F,   0.82F,   0.51F,
          3.41F,   4.72F,   1.14F,   3.00F,
          3.00F,   1.77F,   4.02F,  -2.25F,
          0.95F,   1.76F,   0.00F,   0.00F,
          0.00F,   0.00F,   0.61F,   1.27F,
    },
    .hiding.weights = {
        {1.00F, 0.24F, 0.21F, 0.09F, 0.12F, 0.13F, 0.08F, 0.12F, 0.11F},
        {1.00F, 0.66F, 0.51F, 0.53F, 0.37F, 0.44F, 0.34F, 0.34F, 0.34F},
        {1.00F, 0.71F, 0.69F, 0.62F, 0.53F, 0.56F, 0.40F, 0.40F, 0.40F},
        {0.77F, 1.00F, 0.55F, 0.75F, 0.60F, 0.38F, 0.34F, 0.33F, 0.34F},
        {0.64F, 1.00F, 0.81F, 0.82F, 0.66F, 0.36F, 0.30F, 0.30F, 0.31F},
    },
};
// clang-format on
