/* What the coach says: hints, reviews and the verdict on a retry, for a person and for a script. */
#pragma once

#include "client/show/present.h"

/* Each tells what the model holds. */
void coach_tell_hint(const struct show *show);
void coach_tell_review(const struct show *show);
void coach_tell_verdict(const struct show *show);

/* The words that go with a board in BOARD_REVIEW or BOARD_RETRY, and its label. */
void coach_tell_board(const struct show *show, struct phrase *lines);
struct phrase coach_label(const struct model *model, bool art);

json_t *hint_json(const struct board *board, const struct advice *advice);
json_t *review_json(const struct report *report);
json_t *retry_json(const struct model *model);
