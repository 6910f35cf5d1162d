#include "client/show/coach.h"

#include "client/show/json.h"
#include "client/show/json_lists.h"
#include "client/term/screen.h"

void coach_tell_hint(const struct show *show)
{
    const struct board *board = &show->model->board;
    struct phrase lines = {0};
    screen_picture(show->screen);
    board->ui->coach->explain_hint(board, screen_layout(show->screen) != LAYOUT_PLAIN, &lines);
    screen_say(show->screen, lines.text);
}

static void tell_moment(const struct screen *screen, const struct board *board,
                        const struct moment *moment, struct phrase *lines)
{
    board->ui->coach->explain_moment(board, moment, lines);
    if (screen_layout(screen) != LAYOUT_PLAIN)
        board->ui->coach->point_to_lesson(board, screen_look(screen) == LOOK_ART, lines);
}

/* NULL if there is none, or it is a later release's. */
static const struct lesson_words *chief_lesson(const struct report *report)
{
    const struct coach_ui *coach = game_ui_of(report->summary.game)->coach;
    int lesson = report->review.lesson;
    return lesson > 0 && lesson < coach->lesson_count ? &coach->lessons[lesson] : NULL;
}

static void tell_chief_lesson(const struct report *report, struct phrase *lines)
{
    const struct lesson_words *lesson = chief_lesson(report);
    if (!lesson)
        return;
    struct phrase rule = {0};
    phrase_styled(&rule, STYLE_BOLD, "%s", _(lesson->rule));
    phrase_line(lines, _("The habit to work on: %s."), rule.text);
}

/* Returns its name for scripts, or NULL if the computer has noticed none. */
static const char *tell_noticed_habit(const struct report *report, struct phrase *lines)
{
    struct board board;
    board_open(&board, BOARD_REVIEW, &report->summary);
    const struct coach_ui *coach = board.ui->coach;
    return coach->explain_habit ? coach->explain_habit(&board, report->review.habit, lines) : NULL;
}

/* `gap` parts the quality from the luck. */
static void tell_totals(const struct report *report, const char *gap, struct phrase *lines)
{
    const struct review *review = &report->review;
    const struct summary *game = &report->summary;
    const struct game_ui *ui = game_ui_of(game->game);
    if (review->judged == 0) {
        phrase_line(lines, _("Game %d has no move of yours to judge."), game->id);
        return;
    }

    phrase_styled(lines, STYLE_BOLD,
                  ngettext("Quality of your %d move: %d out of 100.",
                           "Quality of your %d moves: %d out of 100.", review->judged),
                  review->judged, review->accuracy);
    if (review->count == 0)
        phrase_join(lines, " ", _("No real mistakes."));

    int far = other_seat(game->seat);
    struct phrase mine = ui->coach->luck_words(review->luck[game->seat]);
    if (ui == &daily_ui)
        phrase_join(lines, gap, _("Your luck: %s."), mine.text);
    else
        phrase_join(lines, gap, _("Your luck: %s; %s's: %s."), mine.text, summary_name(game, far),
                    ui->coach->luck_words(review->luck[far]).text);
}

static void draw_board(const void *subject, struct canvas *canvas)
{
    const struct board *board = subject;
    board->ui->draw(board, canvas);
}

static void tell_each_moment(struct screen *screen, const struct report *report)
{
    for (int i = 0; i < report->review.count; i++) {
        struct board board;
        struct phrase lines = {0};
        board_open_moment(&board, &report->summary, &report->review.moments[i]);
        screen_picture_of(screen, (struct picture){draw_board, &board});
        tell_moment(screen, &board, &report->review.moments[i], &lines);
        screen_say(screen, lines.text);
    }
}

/* What a pinned table's label offers. */
static void tell_choices(const struct show *show, struct phrase *lines)
{
    const struct review *review = &show->model->report.review;
    struct phrase choices = {0};
    if (screen_layout(show->screen) == LAYOUT_PLAIN)
        phrase_add(&choices, review->count > 1
                                 ? _("`board` reads out the first position, and `next` the others.")
                                 : _("`board` reads out that position."));
    if (model_can_retry(show->model))
        phrase_join(&choices, " ",
                    review->count > 1 ? _("To choose again, type `retry 1` or `retry 2`.")
                                      : _("To choose again, type `retry`."));
    if (choices.length > 0)
        phrase_line(lines, "%s", choices.text);
}

void coach_tell_review(const struct show *show)
{
    const struct model *model = show->model;
    const struct report *report = &model->report;
    bool pinned = screen_layout(show->screen) == LAYOUT_PINNED;
    struct phrase lines = {0};
    if (!pinned)
        tell_each_moment(show->screen, report);

    tell_totals(report, pinned ? " " : "\n", &lines);
    /* A pinned table has few rows for words: one mistake at a time, and the habits with the last.
     */
    if (pinned && report->review.count > 0) {
        coach_tell_board(show, &lines);
    } else {
        tell_noticed_habit(report, &lines);
        if (report->review.count > 0)
            tell_choices(show, &lines);
        tell_chief_lesson(report, &lines);
    }
    screen_say_whole(show->screen, lines.text);
}

static bool is_best(const struct retry *retry)
{
    return retry->moment.played_worth >= retry->moment.better_worth;
}

/* Praise takes at least half of what the first try gave up. */
static struct phrase verdict_on_retry(const struct model *model, const char *stop)
{
    const struct retry *retry = &model->retry;
    const struct moment *first = &model->report.review.moments[model->moment];
    bool better =
        retry->moment.played_worth >= ((int64_t)first->played_worth + first->better_worth) / 2;
    bool good = is_best(retry) || (better && !retry->mistake);
    const char *words = is_best(retry)   ? _("Well played")
                        : good           ? _("Good enough")
                        : better         ? _("Better, but still a mistake")
                        : retry->mistake ? _("Still a mistake")
                                         : _("Only a little better");
    struct phrase verdict = {0};
    phrase_styled(&verdict, good ? STYLE_ON_GREEN : STYLE_BOLD, "%s%s", words, stop);
    return verdict;
}

static void tell_retry(const struct screen *screen, const struct model *model, struct phrase *lines)
{
    phrase_line(lines, "%s", verdict_on_retry(model, ".").text);
    if (is_best(&model->retry))
        phrase_join(lines, " ", _("The coach would do no better."));
    else
        tell_moment(screen, &model->board, &model->retry.moment, lines);
}

void coach_tell_board(const struct show *show, struct phrase *lines)
{
    const struct model *model = show->model;
    const struct review *review = &model->report.review;
    const struct game_ui *ui = model->board.ui;
    bool last = model->moment == review->count - 1;
    if (model->board.mode == BOARD_RETRY) {
        phrase_line(lines, _("Choose again. It is only practice: the game stays as it was."));
        if (screen_layout(show->screen) != LAYOUT_PINNED)
            (ui->brief ? ui->brief->prompt : ui->prompt)(&model->board, lines);
    } else if (model->retried) {
        tell_retry(show->screen, model, lines);
        if (screen_layout(show->screen) != LAYOUT_PINNED)
            phrase_line(lines, last ? _("Type `retry` or `leave`.")
                                    : _("Type `retry`, `next` or `leave`."));
    } else {
        tell_moment(show->screen, &model->board, &review->moments[model->moment], lines);
        if (last) {
            tell_noticed_habit(&model->report, lines);
            tell_chief_lesson(&model->report, lines);
        }
    }
}

void coach_tell_verdict(const struct show *show)
{
    struct phrase lines = {0};
    screen_picture(show->screen);
    coach_tell_board(show, &lines);
    screen_say(show->screen, lines.text);
}

/* The art leaves few rows for words, so its label keeps the grade in sight. */
struct phrase coach_label(const struct model *model, bool art)
{
    struct phrase label = {0};
    if (model->board.mode == BOARD_RETRY) {
        phrase_add(&label, "%s" SEPARATOR, _("Retry"));
        model->board.ui->status(&model->board, &label);
    } else if (model->retried) {
        label = verdict_on_retry(model, "");
    } else if (art) {
        phrase_add(&label, _("Mistake %d of %d · quality %d/100"), model->moment + 1,
                   model->report.review.count, model->report.review.accuracy);
    } else {
        phrase_add(&label, _("Mistake %d of %d · the better move is in < >"), model->moment + 1,
                   model->report.review.count);
    }
    return label;
}

json_t *hint_json(const struct board *board, const struct advice *advice)
{
    struct phrase why = {0};
    board->ui->coach->explain_hint(board, false, &why);
    json_t *fields =
        json_pack("{ss so}", "command", board->ui->coach->command(board, &advice->move).text,
                  "message", text_json(why.text));
    board->ui->coach->advice_json(board, fields);
    return fields;
}

static json_t *moment_json(const struct summary *game, const struct moment *moment)
{
    struct board board;
    struct phrase why = {0};
    json_t *view = json_object();
    board_open_moment(&board, game, moment);
    const struct coach_ui *coach = board.ui->coach;
    board.ui->view_json(&board, view);
    coach->explain_moment(&board, moment, &why);
    return json_pack("{si ss ss sf sf so so? so}", "move", moment->number, "played",
                     coach->command(&board, &moment->played).text, "better",
                     coach->command(&board, &moment->better.move).text, "played_worth",
                     moment->played_worth / 1000.0, "better_worth", moment->better_worth / 1000.0,
                     "board", view, "lesson", coach->lesson_json(&board), "message",
                     text_json(why.text));
}

static json_t *chief_lesson_json(const struct report *report)
{
    const struct lesson_words *lesson = chief_lesson(report);
    struct phrase words = {0};
    tell_chief_lesson(report, &words);
    return lesson ? json_pack("{ss si si so}", "name", lesson->name, "count",
                              report->review.lesson_count, "of", report->review.mistakes, "message",
                              text_json(words.text))
                  : NULL;
}

static json_t *habit_json(const struct report *report)
{
    struct phrase words = {0};
    const char *name = tell_noticed_habit(report, &words);
    return name ? json_pack("{ss so}", "name", name, "message", text_json(words.text)) : NULL;
}

json_t *review_json(const struct report *report)
{
    const struct review *review = &report->review;
    json_t *mistakes = json_array();
    for (int i = 0; i < review->count; i++)
        json_array_append_new(mistakes, moment_json(&report->summary, &review->moments[i]));
    return json_pack("{si so si si s[ff] so so? so?}", "id", report->summary.id, "summary",
                     summary_json(&report->summary), "judged", review->judged, "accuracy",
                     review->accuracy, "luck", review->luck[0] / 1000.0, review->luck[1] / 1000.0,
                     "mistakes", mistakes, "lesson", chief_lesson_json(report), "habit",
                     habit_json(report));
}

json_t *retry_json(const struct model *model)
{
    const struct retry *retry = &model->retry;
    json_t *fields = json_pack("{si sb}", "id", retry->id, "mistake", retry->mistake);
    json_object_update_new(fields, moment_json(&model->report.summary, &retry->moment));
    return fields;
}
