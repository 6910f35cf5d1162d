#include "common/games/ucno.h"

#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdlib.h>

#include "common/game.h"

enum { CENTER_PILE = SEATS };

/*
 * The nth card of a pile. Every stored game depends on this: HMAC-SHA-256, keyed by the secret, of
 * the pile's byte and a 32-bit n; its first 64 bits, modulo 36. Numbers are big-endian.
 */
static uint8_t deal(const struct secret *secret, int pile, int n)
{
    uint8_t label[5], digest[SHA256_DIGEST_LENGTH];
    struct wire wire = wire_writer(label, sizeof label);
    wire_u8(&wire, pile, CENTER_PILE);
    wire_u32(&wire, n);
    if (!HMAC(EVP_sha256(), secret->bytes, sizeof secret->bytes, label, sizeof label, digest, NULL))
        abort(); /* out of memory */

    uint64_t bits = 0;
    for (size_t i = 0; i < sizeof bits; i++)
        bits = bits << 8 | digest[i];
    return (uint8_t)(bits % CARDS);
}

static uint8_t draw(struct ucno_state *game, int seat)
{
    return deal(&game->secret, seat, game->drawn[seat]++);
}

int ucno_center(const struct ucno_view *view)
{
    return view->turn_count ? view->turns[view->turn_count - 1].center : view->first_center;
}

int ucno_held(const struct ucno_view *view, int seat)
{
    int held = 0;
    for (int slot = 0; slot < SLOTS; slot++)
        held += view->hands[seat][slot] != NO_CARD;
    return held;
}

int ucno_passes(const struct ucno_view *view, int seat)
{
    int passes = 0;
    int latest = view->turn_count - (view->turn_count % SEATS == seat ? 2 : 1);
    for (int turn = latest; turn >= 0 && view->turns[turn].action == UCNO_PASS; turn -= SEATS)
        passes++;
    return passes;
}

enum err ucno_check(const struct ucno_view *view, int seat, struct ucno_move move)
{
    if (move.action == UCNO_PASS)
        return move.slot == 0 ? ERR_NONE : ERR_BAD_MOVE;
    if (move.slot < 0 || move.slot >= SLOTS)
        return ERR_NO_SUCH_SLOT;

    int card = view->hands[seat][move.slot];
    if (card == NO_CARD)
        return ERR_EMPTY_SLOT;
    if (move.action == UCNO_PLAY && !card_matches(card, ucno_center(view)))
        return ERR_NO_MATCH;
    return ERR_NONE;
}

struct move ucno_move_encode(struct ucno_move move)
{
    return (struct move){2, {(uint8_t)move.action, (uint8_t)move.slot}};
}

bool ucno_move_decode(struct ucno_move *move, const struct move *encoded)
{
    struct wire wire = wire_reader(move_bytes(encoded));
    move->action = wire_u8(&wire, 0, UCNO_PASS);
    move->slot = wire_u8(&wire, 0, UINT8_MAX);
    return wire_finished(&wire) && move->action >= UCNO_PLAY;
}

static void wire_view(struct wire *wire, struct ucno_view *view)
{
    for (int seat = 0; seat < SEATS; seat++)
        for (int slot = 0; slot < SLOTS; slot++)
            view->hands[seat][slot] = wire_u8(wire, view->hands[seat][slot], HIDDEN_CARD);
    view->first_center = wire_u8(wire, view->first_center, CARDS - 1);
    view->turn_count = wire_u16(wire, view->turn_count, UCNO_MOVE_LIMIT);
    wire_raw(wire, view->turns, view->turn_count * sizeof view->turns[0]);
}

bool ucno_view_decode(struct ucno_view *view, struct bytes bytes)
{
    struct wire wire = wire_reader(bytes);
    *view = (struct ucno_view){0};
    wire_view(&wire, view);
    for (const struct ucno_turn *turn = view->turns; turn < view->turns + view->turn_count; turn++)
        wire_require(&wire, turn->action >= UCNO_PLAY && turn->action <= UCNO_PASS &&
                                turn->slot < SLOTS && turn->center < CARDS);
    return !wire.failed;
}

static void start(union game_state *state, UNUSED const void *params, UNUSED int revision,
                  const struct secret *secret)
{
    struct ucno_state *game = &state->ucno;
    game->secret = *secret;
    game->cards.first_center = deal(secret, CENTER_PILE, 0);
    for (int seat = 0; seat < SEATS; seat++)
        for (int slot = 0; slot < SLOTS; slot++)
            game->cards.hands[seat][slot] = draw(game, seat);
}

static bool may_move(const union game_state *state, int seat)
{
    return seat == state->ucno.cards.turn_count % SEATS;
}

static enum err apply(union game_state *state, int seat, const struct move *encoded)
{
    struct ucno_view *cards = &state->ucno.cards;
    struct ucno_move move;
    enum err err = ucno_move_decode(&move, encoded) ? ucno_check(cards, seat, move) : ERR_BAD_MOVE;
    if (err)
        return err;

    struct ucno_turn turn = {(uint8_t)move.action, (uint8_t)move.slot, (uint8_t)ucno_center(cards)};
    uint8_t *card = &cards->hands[seat][move.slot];
    if (move.action == UCNO_PLAY) {
        turn.center = *card;
        *card = NO_CARD;
    } else if (move.action == UCNO_SWAP) {
        *card = draw(&state->ucno, seat);
    }
    cards->turns[cards->turn_count++] = turn;
    return ERR_NONE;
}

static struct outcome outcome(const union game_state *state)
{
    const struct ucno_view *cards = &state->ucno.cards;
    int first = ucno_held(cards, 0), second = ucno_held(cards, 1);
    int leader = first == second ? NOBODY : second < first;
    bool round_is_over = cards->turn_count % SEATS == 0;

    if (first == 0 || second == 0)
        return (struct outcome){ENDING_EMPTIED, leader};
    if (round_is_over &&
        (ucno_passes(cards, 0) > PASSES_ALLOWED || ucno_passes(cards, 1) > PASSES_ALLOWED))
        return (struct outcome){ENDING_PASSES, leader};
    if (cards->turn_count == UCNO_MOVE_LIMIT)
        return (struct outcome){ENDING_MOVE_LIMIT, leader};
    return (struct outcome){ENDING_NONE, NOBODY};
}

/* The end reveals nothing: a hand is its owner's alone. */
static void write_view(const union game_state *state, int viewer, UNUSED bool ended,
                       struct wire *wire)
{
    struct ucno_view view = state->ucno.cards;
    for (int seat = 0; seat < SEATS; seat++)
        for (int slot = 0; slot < SLOTS; slot++)
            if (seat != viewer && view.hands[seat][slot] != NO_CARD)
                view.hands[seat][slot] = HIDDEN_CARD;
    wire_view(wire, &view);
}

const struct game ucno_game = {
    .name = "ucno",
    .revision = 1,
    .clock = {60, 3},
    .start = start,
    .may_move = may_move,
    .apply = apply,
    .outcome = outcome,
    .view = write_view,
};
