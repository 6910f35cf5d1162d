/*
 * The enemy is taken to follow the rule-book: to play the lowest slot that matches, and otherwise
 * to swap or pass on the toss of a coin. So a move that plays nothing, or skips a slot, rules cards
 * out. An enemy who holds cards back fools this for a while, but loses turns by it.
 */
#include "server/ai/ucno_search.h"

#define ALL_CARDS (((cardset)1 << CARDS) - 1)
#define ALL_GREEN (((cardset)1 << NUMBERS) - 1)
#define ALL_ONES (ALL_CARDS / ALL_GREEN)

static cardset same_color(int card)
{
    return ALL_GREEN << card_color(card) * NUMBERS;
}

static cardset matches(int card)
{
    return same_color(card) | ALL_ONES << (card_number(card) - 1);
}

static int cardset_count(cardset set)
{
    return __builtin_popcountll(set);
}

int scene_enemy_held(const struct scene *scene)
{
    int held = 0;
    for (int slot = 0; slot < SLOTS; slot++)
        held += scene->enemy[slot] != 0;
    return held;
}

/* When nothing would be left, the enemy is not the rule-book, and the older clues are dropped. */
static void rule_out_match(cardset *slot, int center)
{
    if (*slot)
        *slot = (*slot & ~matches(center) ? *slot : ALL_CARDS) & ~matches(center);
}

static void observe(struct scene *scene, struct ucno_turn turn)
{
    for (int slot = 0; slot < (turn.action == UCNO_PLAY ? turn.slot : SLOTS); slot++)
        rule_out_match(&scene->enemy[slot], scene->hand.center);
    if (turn.action != UCNO_PASS)
        scene->enemy[turn.slot] = turn.action == UCNO_SWAP ? ALL_CARDS : 0;
    scene->enemy_passes = turn.action == UCNO_PASS ? scene->enemy_passes + 1 : 0;
    scene->enemy_action = turn.action;
    scene->hand.center = turn.center;
    scene->turn_count++;
}

struct scene scene_of(const struct ucno_view *view, int seat)
{
    struct scene scene = {
        .seat = seat, .passes = ucno_passes(view, seat), .enemy_action = UCNO_PLAY};
    scene.hand.center = view->first_center;
    for (int slot = 0; slot < SLOTS; slot++) {
        scene.hand.cards[slot] = view->hands[seat][slot];
        scene.enemy[slot] = view->hands[other_seat(seat)][slot] == NO_CARD ? 0 : ALL_CARDS;
    }
    while (scene.turn_count < view->turn_count) {
        if (scene.turn_count % SEATS == seat)
            scene.hand.center = view->turns[scene.turn_count++].center;
        else
            observe(&scene, view->turns[scene.turn_count]);
    }
    return scene;
}

static bool is_over(const struct scene *scene)
{
    bool passed_out = MAX(scene->passes, scene->enemy_passes) > PASSES_ALLOWED;
    return hand_held(scene->hand) == 0 || scene_enemy_held(scene) == 0 ||
           (scene->turn_count % SEATS == 0 && passed_out) || scene->turn_count == UCNO_MOVE_LIMIT;
}

static int stance(const struct scene *scene)
{
    if (scene->enemy_action == UCNO_SWAP)
        return AFTER_SWAP;
    if (scene->enemy_action == UCNO_PASS)
        return AFTER_PASS + scene->enemy_passes - 1;

    int lacking = 0;
    for (int slot = 0; slot < SLOTS; slot++)
        lacking += scene->enemy[slot] && !(scene->enemy[slot] & same_color(scene->hand.center));
    return AFTER_PLAY + lacking;
}

double scene_estimate(const struct scene *scene)
{
    if (is_over(scene))
        return count_cards(hand_held(scene->hand), scene_enemy_held(scene));

    const struct ucno_values *values = ucno_values(scene->seat);
    int shape = shape_of(&values->shapes, scene->hand);
    return values->chances[shape][scene_enemy_held(scene) - 1][scene->passes][stance(scene)];
}

static double after_reply(struct scene scene, enum ucno_action action, int slot, int center)
{
    observe(&scene, (struct ucno_turn){(uint8_t)action, (uint8_t)slot, (uint8_t)center});
    return scene_estimate(&scene);
}

double scene_prospect(const struct scene *scene)
{
    int held = scene_enemy_held(scene), center = scene->hand.center;
    if (is_over(scene))
        return count_cards(hand_held(scene->hand), held);

    double chance = 0, stuck = 1;
    for (int slot = 0; slot < SLOTS; slot++) {
        cardset plays = scene->enemy[slot] & matches(center);
        if (!plays)
            continue;
        double each = stuck / cardset_count(scene->enemy[slot]);
        stuck = each * cardset_count(scene->enemy[slot] & ~plays);
        for (; plays; plays &= plays - 1)
            chance += each * after_reply(*scene, UCNO_PLAY, slot, __builtin_ctzll(plays));
    }
    for (int slot = 0; slot < SLOTS; slot++)
        if (scene->enemy[slot])
            chance += stuck / 2 / held * after_reply(*scene, UCNO_SWAP, slot, center);
    return chance + stuck / 2 * after_reply(*scene, UCNO_PASS, 0, center);
}

double scene_worth(const struct scene *scene, struct ucno_move move)
{
    struct scene next = *scene;
    next.turn_count++;
    next.passes = move.action == UCNO_PASS ? scene->passes + 1 : 0;
    if (move.action == UCNO_PLAY)
        next.hand = hand_after_play(scene->hand, move.slot);
    if (move.action != UCNO_SWAP)
        return scene_prospect(&next);

    double sum = 0;
    for (int card = 0; card < CARDS; card++) {
        next.hand = hand_with_card(scene->hand, move.slot, card);
        sum += scene_prospect(&next);
    }
    return sum / CARDS;
}

double scene_threat(const struct scene *scene, int card)
{
    double stuck = 1;
    for (const cardset *slot = scene->enemy; slot < scene->enemy + SLOTS; slot++)
        if (*slot)
            stuck *= (double)cardset_count(*slot & ~matches(card)) / cardset_count(*slot);
    return 1 - stuck;
}
