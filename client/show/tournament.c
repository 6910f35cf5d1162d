#include "client/show/tournament.h"

#include "client/games/clock.h"
#include "client/term/screen.h"

struct phrase points_words(int points)
{
    return phrase_of(ngettext("%d point", "%d points", points), points);
}

const char *entrant_word(enum entrant_state state)
{
    static const char *const words[ENTRANT_OUT + 1] = {N_("free"), N_("playing"), N_("paused"),
                                                       N_("away")};
    return _(words[state]);
}

struct phrase tournament_title(const struct tournament_news *news)
{
    return phrase_of(_("Tournament of %s"), wish_words(news->game, news->clock).text);
}

struct phrase tournament_score(const struct tournament_news *news)
{
    struct phrase label = points_words(news->points);
    phrase_join(&label, SEPARATOR, _("rank %d of %d"), news->rank, news->players);
    return label;
}

struct phrase tournament_status(const struct model *model)
{
    const struct arena *arena = &model->arena;
    const struct tournament_news *news = &arena->news;
    struct phrase label = {0};
    if (!arena_is_entered(arena))
        return label;
    if (news->state == TOURNAMENT_RUNNING)
        phrase_add(&label, _("%s left"), time_word(arena_time_left(arena)).text);
    else
        phrase_add(&label, _("last games"));
    phrase_join(&label, SEPARATOR, "%s", tournament_score(news).text);
    return label;
}

struct phrase tournament_offer(const struct model *model)
{
    const struct arena *arena = &model->arena;
    const struct tournament_news *news = &arena->news;
    struct word wait = time_word(arena_wait(arena));
    if (!arena_is_entered(arena))
        return (struct phrase){0};
    if (news->state == TOURNAMENT_FINISHING)
        return phrase_of(_("winners within %s"), time_word(arena_time_left(arena)).text);
    if (news->pause == PAUSE_IMPOSED)
        return phrase_of(_("paused by the operator"));
    if (news->pause == PAUSE_RESIGNING)
        return phrase_of(_("paused for %s"), wait.text);
    if (news->pause)
        return phrase_of(_("paused · `resume`"));
    if (board_is_played(&model->board))
        return phrase_of(_("another game follows"));
    if (arena_wait(arena) >= arena_time_left(arena))
        return phrase_of(_("time is nearly up · `resume`"));
    return arena_wait(arena) > 0 ? phrase_of(_("next game in %s · `resume`"), wait.text)
                                 : phrase_of(_("finding an opponent · `pause`"));
}

static struct phrase pause_words(const struct arena *arena)
{
    switch (arena->news.pause) {
    case PAUSE_IDLE:
        return phrase_of(
            _("Your time ran out before you moved, so you are paused. Type `resume` to play on."));
    case PAUSE_RESIGNING:
        return phrase_of(_("You resigned two games running, so you sit out for %s."),
                         span_words(arena_wait(arena)).text);
    case PAUSE_IMPOSED:
        return phrase_of("%s", _(err_sentence(ERR_KEPT_OUT)));
    default:
        return phrase_of(_("You are paused. Type `resume` to be paired."));
    }
}

static struct phrase next_words(const struct model *model)
{
    const struct arena *arena = &model->arena;
    if (arena->news.state == TOURNAMENT_FINISHING)
        return phrase_of(_("The winners are announced once the last games end, within %s."),
                         span_words(arena_time_left(arena)).text);
    if (arena->news.pause)
        return pause_words(arena);
    if (board_is_played(&model->board))
        return phrase_of(_("You are paired again once this game ends."));
    if (arena_wait(arena) >= arena_time_left(arena))
        return phrase_of(_("The time is nearly up: type `resume` now for one more game."));
    if (arena_wait(arena) > 0)
        return phrase_of(_("Next game in %s: `resume` skips the wait, and `pause` sits out."),
                         span_words(arena_wait(arena)).text);
    return phrase_of(_("You are paired as soon as an opponent is free. `pause` sits out."));
}

static void tell_score(const struct arena *arena, struct phrase *lines)
{
    const struct tournament_news *news = &arena->news;
    phrase_line(lines, _("You have %s: rank %d of %d."), points_words(news->points).text,
                news->rank, news->players);
    if (news->state == TOURNAMENT_RUNNING)
        phrase_join(lines, " ", _("The tournament ends in %s."),
                    span_words(arena_time_left(arena)).text);
}

void tournament_tell_status(const struct model *model, struct phrase *lines)
{
    if (!arena_is_entered(&model->arena))
        return;
    tell_score(&model->arena, lines);
    phrase_line(lines, "%s", next_words(model).text);
}

void tournament_tell_winners(const struct tournament_news *news, struct phrase *lines)
{
    struct phrase list = {0};
    for (const struct ranking *row = news->winners; row < news->winners + news->winner_count; row++)
        phrase_join(&list, "; ", "%d. %s, %s", row->rank, row->name,
                    points_words(row->points).text);
    if (list.length > 0)
        phrase_join(lines, " ", _("The winners: %s."), list.text);
    else
        phrase_join(lines, " ", _("Nobody scored."));
}

static void tell_end(const struct tournament_news *news, struct phrase *lines)
{
    phrase_styled(lines, STYLE_BOLD, _("The tournament is over."));
    tournament_tell_winners(news, lines);
    if (news->rank && news->pause != PAUSE_CHOSEN)
        phrase_line(lines, _("You finish with %s: rank %d of %d."), points_words(news->points).text,
                    news->rank, news->players);
}

static void tell_opening(const struct model *model, struct phrase *lines)
{
    const struct tournament_news *news = &model->arena.news;
    if (news->state == TOURNAMENT_RUNNING) {
        phrase_styled(lines, STYLE_BOLD, _("A tournament of %s is on, for %s."),
                      wish_words(news->game, news->clock).text,
                      span_words(arena_time_left(&model->arena)).text);
        phrase_join(lines, " ", _("A win is %d points, and a draw %d."), POINTS_FOR_WIN,
                    POINTS_FOR_DRAW);
    } else {
        phrase_styled(lines, STYLE_BOLD,
                      _("The tournament's time is up, and no more games begin."));
    }
    if (news->points > 0)
        tell_score(&model->arena, lines);
    if (news->you != ENTRANT_OUT || news->state != TOURNAMENT_RUNNING)
        phrase_line(lines, "%s", next_words(model).text);
}

bool tournament_tell_news(const struct model *model, const struct arena *before,
                          struct phrase *lines)
{
    const struct tournament_news *news = &model->arena.news, *was = &before->news;
    if (news->id != was->id || news->state != was->state) {
        if (news->state == TOURNAMENT_OVER)
            tell_end(news, lines);
        else if (news->state == TOURNAMENT_RUNNING || news->games > 0)
            tell_opening(model, lines);
        return news->state == TOURNAMENT_OVER && news->id == was->id;
    }
    if (was->you == ENTRANT_PLAYING && news->you != ENTRANT_PLAYING)
        tournament_tell_status(model, lines);
    else if (arena_is_entered(&model->arena) && news->pause != was->pause &&
             (news->pause || was->pause == PAUSE_IMPOSED || was->pause == PAUSE_RESIGNING))
        phrase_line(lines, "%s", next_words(model).text);
    return false;
}

static void add_ranking(struct grid *grid, const struct ranking *row, bool over)
{
    struct phrase results = phrase_of(ngettext("%d win", "%d wins", row->wins), row->wins);
    if (row->draws)
        phrase_join(&results, ", ", ngettext("%d draw", "%d draws", row->draws), row->draws);
    phrase_join(&results, ", ", ngettext("%d loss", "%d losses", row->losses), row->losses);
    grid_row(grid);
    grid_cell(grid, "%d. %s", row->rank, row->name);
    grid_cell(grid, "%s", points_words(row->points).text);
    grid_cell(grid, "%s", results.text);
    grid_cell(grid, "%s", over ? "" : entrant_word(row->state));
}

void tournament_tell_standings(const struct show *show, const struct standings *standings)
{
    const struct tournament_news *news = &standings->tournament;
    bool over = news->state == TOURNAMENT_OVER;
    struct grid grid = {0};
    struct phrase title = tournament_title(news);
    struct phrase after = {0};
    for (int i = 0; i < MIN(standings->count, GRID_ROWS_MOST); i++)
        add_ranking(&grid, &standings->rows[i], over);
    if (grid.count == 0) {
        screen_say(show->screen, _("There is no such page."));
        return;
    }

    phrase_add(&title, over ? _(", as it ended:") : ":");
    screen_say(show->screen, title.text);
    show_grid(show, &grid);
    if (news->players - grid.count > standings->first)
        after = more_words(show, news->players, _("`standings %d` shows more."));
    tournament_tell_status(show->model, &after);
    screen_say(show->screen, after.text);
    screen_unfold(show->screen);
}
