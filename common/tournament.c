#include "common/tournament.h"

static void wire_ranking(struct wire *wire, void *item)
{
    struct ranking *row = item;
    row->rank = wire_u32(wire, row->rank);
    WIRE_TEXT(wire, row->name);
    row->points = wire_u32(wire, row->points);
    row->wins = wire_u32(wire, row->wins);
    row->draws = wire_u32(wire, row->draws);
    row->losses = wire_u32(wire, row->losses);
    row->state = wire_open(wire, row->state, ENTRANT_OUT);
    WIRE_TEXT(wire, row->form);
}

static void wire_news(struct wire *wire, void *item)
{
    struct tournament_news *news = item;
    news->id = wire_u32(wire, news->id);
    WIRE_TEXT(wire, news->game);
    wire_clock(wire, &news->clock);
    news->state = wire_open(wire, news->state, TOURNAMENT_OVER);
    news->left = wire_u32(wire, news->left);
    news->players = wire_u32(wire, news->players);
    news->games = wire_u32(wire, news->games);

    news->you = wire_open(wire, news->you, ENTRANT_OUT);
    news->pause = wire_open(wire, news->pause, PAUSE_OTHER);
    news->wait = wire_u32(wire, news->wait);
    news->points = wire_u32(wire, news->points);
    news->rank = wire_u32(wire, news->rank);
    news->winner_count = WIRE_LIST(wire, wire_ranking, news->winners, news->winner_count);
}

/* A list of one, so that it can grow inside the standings too. */
void wire_tournament_news(struct wire *wire, struct tournament_news *news)
{
    wire_require(wire, wire_list(wire, wire_news, news, sizeof *news, 1, 1) == 1);
}

void wire_standings(struct wire *wire, struct standings *standings)
{
    wire_tournament_news(wire, &standings->tournament);
    WIRE_TEXT(wire, standings->featured);
    standings->first = wire_u32(wire, standings->first);
    standings->count = WIRE_LIST(wire, wire_ranking, standings->rows, standings->count);
}
