#include "common/game.h"

#define ROW(name) &name##_game,
const struct game *const games[GAME_COUNT] = {EACH_GAME(ROW)};
