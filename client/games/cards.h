/* One card, in any look. Its color is written on it, and one that can be played stands out. */
#pragma once

#include "client/games/ucno.h"
#include "client/text/art.h"

enum card_edge { EDGE_PLAIN, EDGE_PLAYABLE, EDGE_FRESH, EDGE_ADVISED };

/* In the art, the size at which a card's number is `scale` times the font's. */
static inline struct box card_box(int scale)
{
    return (struct box){.height = 4 * scale + 3, .width = 7 * scale + 4};
}

/* Also a hidden card, whose box may be of any height, and an empty slot. */
void card_draw(struct canvas *canvas, struct box box, int card, enum card_edge edge);
