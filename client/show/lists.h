/* The server's lists, for a person. */
#pragma once

#include "client/show/present.h"

void lists_tell(struct show *show, enum message_type type, const struct page *page);

/* "You win", "bruno wins" or "A draw"; and a sentence on why. */
struct phrase verdict_words(const struct summary *summary);
struct phrase ending_words(const struct summary *summary);

/* "bruno", or "the computer (hard)". */
struct phrase player_words(const struct summary *summary, int seat);
