/* Why a salvo was a mistake, where the position proves it. */
#pragma once

#include "common/games/naval_advice.h"
#include "server/ai/naval_odds.h"

/* Its kind is LESSON_NONE if nothing simple tells the two apart. */
struct naval_lesson naval_lesson_find(const struct odds *odds, const struct salvo *played,
                                      const struct salvo *better);
