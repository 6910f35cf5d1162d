/*
 * Typed moves, given straight to the board, which is far quicker than through the client. An
 * input's first line chooses a position. Each of the others is a verb's number and then its words.
 */
#include <string.h>

#include "client/games/board.h"
#include "common/view.h"
#include "tests/fuzz/support/choose.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/output.h"
#include "tests/fuzz/support/play.h"

struct sitting {
    struct position position;
    struct board board;
    struct rng rng;
};

static void update_board(struct sitting *sitting)
{
    uint8_t buffer[VIEW_SIZE];
    bool over = position_outcome(&sitting->position).ending;
    struct view view = view_of(&sitting->position, 0, sitting->board.summary.seat, over, buffer);
    REQUIRE(board_update(&sitting->board, &view));
}

static void sit_down(struct sitting *sitting, struct bytes choices)
{
    const struct game *game = CHOOSE(&choices, games);
    struct summary summary = {.seat = choose(&choices, SEATS)};
    TEXT_COPY(summary.game, game->name);
    position_start(&sitting->position, game, &(struct secret){{0}});
    play_on(&sitting->position, choose(&choices, 8), &sitting->rng);
    REQUIRE(board_open(&sitting->board, BOARD_LIVE, &summary));
    update_board(sitting);
}

static void type(struct sitting *sitting, struct bytes line)
{
    struct board *board = &sitting->board, copy = *board;
    char typed[LINE_SIZE] = "", tidy[LINE_SIZE], simple[LINE_SIZE];
    int verb = NO_VERB + choose(&line, board->ui->verb_count + 1);
    memcpy(typed, line.data, MIN(line.size, sizeof typed - 1));
    if (!text_tidy(tidy, sizeof tidy, typed) || !text_simplify(simple, sizeof simple, tidy))
        return;

    struct parsed parsed = {0};
    struct phrase why = {0};
    struct game_input input = {verb, simple, board->question, &sitting->rng};
    copy.question = board->question = 0;
    if (board->ui->parse(&copy, &input, &parsed, &why)) {
        why = phrase_flatten(why.text);
        REQUIRE(is_harmless(why.text, why.length));
    } else if (parsed.kind == PARSED_MOVE) {
        /* What the client lets through, the rules accept. */
        REQUIRE(position_apply(&sitting->position, board->summary.seat, &parsed.move) == ERR_NONE);
        if (!position_may_move(&sitting->position, board->summary.seat))
            play_on(&sitting->position, 1, &sitting->rng);
        update_board(sitting);
    } else {
        *board = copy;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bytes input = {data, size};
    struct sitting sitting = {0};
    sit_down(&sitting, choose_line(&input));
    while (input.size > 0 && !sitting.board.view.over)
        type(&sitting, choose_line(&input));
    return 0;
}
