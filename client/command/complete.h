/* What Tab offers. */
#pragma once

#include "client/session/model.h"
#include "client/term/typist.h"

/* Adds the words that could end `line`, which stops at the cursor. */
void complete(const struct model *model, const char *line, struct completions *completions);
