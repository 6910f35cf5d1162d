/* What every game must bring. */
#include <limits.h>

#include "client/games/board.h"
#include "common/view.h"
#include "server/ai/mind.h"
#include "tests/support/play.h"
#include "tests/support/test.h"

enum { SEEDS = 5 };

/* cmocka does not declare that a failure never returns. */
#define assert_has(table, part)                           \
    do {                                                  \
        if (!(table)->part) {                             \
            fail_msg("%s_" #table " lacks " #part, name); \
            return;                                       \
        }                                                 \
    } while (0)

static void check_rules(const struct game *game, const char *name)
{
    assert_has(game, name);
    assert_string_equal(game->name, name);
    assert_has(game, revision);
    assert_has(game, clock.seconds);
    assert_true(clock_is_lawful(game->clock));
    assert_has(game, start);
    assert_has(game, may_move);
    assert_has(game, apply);
    assert_has(game, outcome);
    assert_has(game, view);
}

static void check_mind(const struct mind *mind, const struct game_ui *ui, const char *name)
{
    assert_has(mind, move);
    if (mind->coach || mind->revealed || ui->coach) {
        assert_has(mind, coach);
        assert_has(mind, coach->hint);
        assert_has(mind, coach->judge);
        assert_has(mind, coach->luck);
        assert_has(ui, coach);
    }
    if (mind->revealed)
        assert_has(mind, coach->notice);
}

static void check_parts(const struct game_ui *ui, const char *name)
{
    assert_has(ui, game);
    assert_has(ui, names);
    assert_has(ui, word);
    assert_has(ui, tagline);
    assert_has(ui, rules);
    assert_has(ui, verbs);
    assert_has(ui, verb_count);
    assert_has(ui, load);
    assert_has(ui, parse);
    assert_has(ui, draw);
    assert_has(ui, status);
    assert_has(ui, prompt);
    assert_has(ui, tell_moves);
    assert_has(ui, tell_position);
    assert_has(ui, view_json);
    for (int verb = 0; verb < ui->verb_count; verb++)
        assert_true(ui->verbs[verb].names && ui->verbs[verb].usage && ui->verbs[verb].help);
    if (ui->brief)
        assert_true(ui->brief->tell_changes && ui->brief->prompt && ui->brief->answer &&
                    ui->brief->topics && ui->brief->questions);
    if (ui->draft || ui->game->random_setup) {
        assert_has(ui, draft);
        assert_true(ui->draft->encode && ui->draft->finish_setup && ui->draft->tell &&
                    ui->draft->json);
    }
    if (ui->coach)
        assert_true(ui->coach->take_advice && ui->coach->explain_hint &&
                    ui->coach->explain_moment && ui->coach->point_to_lesson &&
                    ui->coach->luck_words && ui->coach->advice_json && ui->coach->lesson_json &&
                    ui->coach->command);
    for (int lesson = 1; ui->coach && lesson < ui->coach->lesson_count; lesson++)
        assert_true(ui->coach->lessons[lesson].name && ui->coach->lessons[lesson].rule);
}

/* From 76 columns by 13 rows up, and in a narrow window of the usual height. */
static void check_picture(const struct board *board, struct rng *rng)
{
    bool narrow = rng_below(rng, 4) == 0;
    struct canvas canvas = {0};
    struct canvas_setting setting = {
        .width = narrow ? 40 + rng_below(rng, CANVAS_WIDE - 40) : CANVAS_WIDE + rng_below(rng, 180),
        .height = (narrow ? 19 : 13) + rng_below(rng, 55),
        .look = rng_below(rng, 2) ? LOOK_ART : rng_below(rng, LOOK_ART),
        .pinned = true,
        .focus = rng_below(rng, CELLS),
        .aiming = true,
        .frame = rng_below(rng, MOVE_FRAMES + 1),
    };
    canvas_start(&canvas, setting.width, setting);
    board->ui->draw(board, &canvas);
    if (canvas.height == 0 || canvas.height >= setting.height)
        fail_msg("%s takes %d rows of %d x %d", board->ui->word, canvas.height, setting.width,
                 setting.height);
    for (int i = 0; i < canvas.spot_count; i++) {
        struct box box = canvas.spots[i].box;
        assert_in_range(box.row + box.height, 1, canvas.height);
        assert_in_range(box.column + box.width - 1, 0, setting.width);
    }
    assert_true(canvas.spot_count > 0 || !board_my_turn(board));
    canvas_free(&canvas);
}

static void check_view(const struct position *game, int viewer, struct rng *rng)
{
    uint8_t buffer[VIEW_SIZE];
    struct board board;
    struct summary summary = {.seat = viewer, .names = {"ana", "bruno"}};
    TEXT_COPY(summary.game, game->game->name);
    struct view view = view_of(game, 0, viewer, position_outcome(game).ending, buffer);
    assert_true(board_open(&board, BOARD_LIVE, &summary) && board_update(&board, &view));

    struct phrase position = {0};
    board.ui->tell_position(&board, &position);
    assert_true(position.length > 0);
    check_picture(&board, rng);
}

static void check_game(const struct game_ui *ui, int seed)
{
    struct position game = started(ui->game, seed);
    struct rng rng = {seed};
    while (!position_outcome(&game).ending) {
        int seat = !position_may_move(&game, 0);
        assert_applies(&game, seat, level_move(&game, seat, LEVEL_EASY, &rng));
        check_view(&game, rng_below(&rng, WATCHER + 1), &rng);
    }

    struct outcome outcome = position_outcome(&game);
    struct ending_words words = ui->endings[outcome.ending];
    if (outcome.winner == NOBODY ? !words.drawn : !words.mine || !words.theirs)
        fail_msg("%s has no words for the ending %s", ui->word, ending_name(outcome.ending));
}

TEST(every_game_has_all_its_parts_and_can_tell_and_draw_a_whole_game)
{
#define ROW(name) #name,
    static const char *const names[GAME_COUNT] = {EACH_GAME(ROW)};
    for (enum ending ending = ENDING_NONE + 1; ending < ENDING_COUNT; ending++)
        if (!ending_name(ending))
            fail_msg("ending %d has no name in common/game.c", ending);
    for (int i = 0; i < GAME_COUNT; i++) {
        check_rules(games[i], names[i]);
        check_mind(mind_for(games[i]), game_uis[i], names[i]);
        check_parts(game_uis[i], names[i]);
        assert_ptr_equal(game_uis[i]->game, games[i]);
        assert_ptr_equal(game_ui_find(games[i]->name), game_uis[i]);
        for (int seed = 0; seed < SEEDS; seed++)
            check_game(game_uis[i], seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_game_has_all_its_parts_and_can_tell_and_draw_a_whole_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
