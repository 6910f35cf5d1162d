/* The cards for scripts. */
#include "client/games/ucno.h"

static json_t *card_json(int card)
{
    static const char *const colors[COLORS] = {"green", "blue", "yellow", "red"};
    if (card >= CARDS)
        return json_null();
    return json_pack("{ss si}", "color", colors[card_color(card)], "number", card_number(card));
}

static json_t *last_json(const struct ucno_view *view)
{
    if (view->turn_count == 0)
        return json_null();
    struct ucno_turn turn = view->turns[view->turn_count - 1];
    return json_pack("{si ss so*}", "seat", (view->turn_count - 1) % SEATS, "action",
                     ucno_action_name(turn.action), "slot",
                     turn.action == UCNO_PASS ? NULL : json_integer(turn.slot + 1));
}

void ucno_view_json(const struct board *board, json_t *event)
{
    const struct ucno_view *view = &board->ucno.view;
    int near = board_near(board), far = other_seat(near);
    bool shown = board->summary.seat != WATCHER || board->view.over;
    json_t *hand = shown ? json_array() : NULL, *slots = json_array();
    for (int slot = 0; slot < SLOTS; slot++) {
        if (shown)
            json_array_append_new(hand, card_json(view->hands[near][slot]));
        if (view->hands[far][slot] != NO_CARD)
            json_array_append_new(slots, json_integer(slot + 1));
    }
    json_object_update_new(
        event, json_pack("{so so? si si so s[ii] so}", "center", card_json(ucno_center(view)),
                         "hand", hand, "cards", ucno_held(view, near), "opponent_cards",
                         ucno_held(view, far), "opponent_slots", slots, "passes",
                         ucno_passes(view, 0), ucno_passes(view, 1), "last", last_json(view)));
}
