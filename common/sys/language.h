/* The locale, and the catalog of translations. */
#pragma once

#include <libintl.h>

#include "common/base.h"

#define _(sentence) gettext(sentence)

/* Follows the environment, even to a locale that is not generated. Returns whether it is UTF-8. */
bool language_start(void);

/* Overrides the environment, for children too. */
void language_choose(const char *code);
