/* Why a move at cards was a mistake, where the position proves it. */
#pragma once

#include "common/games/ucno_advice.h"
#include "server/ai/ucno_search.h"

/* Its kind is UCNO_NO_LESSON if nothing simple tells the two apart. */
struct ucno_lesson ucno_lesson_find(const struct scene *scene, struct ucno_move played,
                                    struct ucno_move better);
