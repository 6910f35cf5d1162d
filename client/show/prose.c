/* Tells a person what happens. The screen pins a picture, prints it or leaves it out. */
#include "client/show/bans.h"
#include "client/show/coach.h"
#include "client/show/daily.h"
#include "client/show/door.h"
#include "client/show/game.h"
#include "client/show/lists.h"
#include "client/show/lobby.h"
#include "client/show/news.h"
#include "client/show/tournament.h"
#include "client/term/screen.h"

static bool same_game(const struct model *before, const struct board *board)
{
    return before->board.mode == BOARD_LIVE && before->board.summary.id == board->summary.id &&
           before->board.summary.started == board->summary.started;
}

static void tell_welcome(struct show *show, const struct welcome *welcome)
{
    struct phrase lines = {0};
    if (*welcome->address)
        phrase_line(
            &lines,
            _("Others join with `naval connect` or, if that finds nothing, with `naval connect %s`. They should see the key %s"),
            welcome->address, show->model->server_key.text);
    if (!welcome->saving)
        phrase_line(&lines, "%s", unsaved_words().text);
    screen_say(show->screen, lines.text);
}

static void tell_return(struct show *show, const struct model *before)
{
    struct phrase lines = {0};
    news_of_lapsed_challenges(before, &lines);
    screen_say(show->screen, lines.text);
}

static bool could_start_tournament(const struct model *model)
{
    return model->welcome.is_operator && !arena_is_entered(&model->arena) &&
           has_feature(model->welcome.features, FEATURE_TOURNAMENTS);
}

/* In place of the picture. */
static void tell_games(const struct model *model, struct phrase *lines)
{
    phrase_line(lines, _("You are %s."), company_words(model).text);
    if (model->alone) {
        door_tell(model, lines);
        return;
    }
    for (int i = 0; i < GAME_COUNT; i++)
        if (model_offers(model, game_uis[i]))
            phrase_line(lines, "%s: %s.", _(game_uis[i]->word), _(game_uis[i]->tagline));
}

static void tell_choices(const struct model *model, struct phrase *lines)
{
    struct phrase numbers = {0};
    for (int i = 0; i < GAME_COUNT; i++)
        phrase_join(&numbers, i == GAME_COUNT - 1 ? _(" or ") : ", ", "`%d`", i + 1);
    if (model->alone)
        phrase_line(
            lines,
            _("Which game? Type %s, and add `easy` or `hard` if you like. `help` lists the commands."),
            numbers.text);
    else
        phrase_line(
            lines,
            _("Type `play GAME` to meet a person, or `solo GAME` to play the computer. `help` lists the commands."));
}

static void tell_lobby(struct show *show)
{
    const struct model *model = show->model;
    struct phrase lines = {0};
    if (model->arena.on_screen)
        return;
    if (arena_engages(&model->arena)) {
        screen_say(
            show->screen,
            phrase_of(
                _("Type `standings` to see how the tournament stands. `help` lists the commands."))
                .text);
        return;
    }
    enum layout layout = screen_layout(show->screen);
    screen_picture(show->screen);
    if (model->alone && layout == LAYOUT_PINNED)
        return; /* the front door says it all */
    if (layout == LAYOUT_PLAIN)
        tell_games(model, &lines);
    tell_choices(model, &lines);
    if (layout == LAYOUT_PINNED && could_start_tournament(model))
        phrase_line(&lines, _("`tournament naval MINUTES` starts a tournament for everyone here."));
    news_of_waiting(model, NULL, &lines);
    screen_say(show->screen, lines.text);
}

/* That of the game on the board waits for its end. */
static void tell_daily(struct show *show, const struct daily *daily)
{
    struct phrase lines = {0};
    if (model_live_game(show->model) == daily->id)
        return;
    daily_tell_score(show, &lines);
    screen_say(show->screen, lines.text);
    screen_unfold(show->screen);
}

static void tell_news(struct show *show, const struct message *message, const struct model *before)
{
    struct phrase lines = {0};
    bool urgent = false;
    if (message->type == MSG_LOBBY)
        news_of_lobby(show->model, before, &lines);
    else if (message->type == MSG_CHAT)
        news_of_chat(&message->chat, &lines);
    else if (message->type == MSG_MISSED)
        news_of_missed_end(&message->missed, &lines);
    else if (message->type == MSG_TOURNAMENT)
        urgent = tournament_tell_news(show->model, &before->arena, &lines);
    else if (message->type == MSG_NOTICE)
        urgent = news_of_notice(show->model, &message->notice, &lines);
    if (urgent)
        show_ring(show);
    screen_say(show->screen, lines.text);
}

static void tell_message(struct show *show, const struct message *message,
                         const struct model *before)
{
    screen_refresh(show->screen);
    switch (message->type) {
    case MSG_WELCOME:
        if (before->welcomed)
            tell_return(show, before);
        else
            tell_welcome(show, &message->welcome);
        break;
    case MSG_START:
        if (!same_game(before, &show->model->board))
            game_tell_start(show, &message->start);
        break;
    case MSG_VIEW:
        game_tell_view(show, &before->board);
        break;
    case MSG_END:
        game_tell_end(show, &message->end);
        break;
    case MSG_BANS:
        bans_tell(show, &message->bans);
        break;
    case MSG_DAILY:
        tell_daily(show, &message->daily);
        break;
    case MSG_STANDINGS:
        tournament_tell_standings(show, &message->standings);
        break;
    case MSG_HINT:
        coach_tell_hint(show);
        break;
    case MSG_REPLAY:
        game_tell_replay(show, &before->board);
        break;
    case MSG_REVIEW:
        coach_tell_review(show);
        break;
    case MSG_RETRY:
        coach_tell_verdict(show);
        break;
    default:
        if (!message_kinds[message->type].rows) {
            tell_news(show, message, before);
            break;
        }
        lists_tell(show, message->type, &message->page);
        screen_unfold(show->screen);
    }
}

static void tell_answer(struct show *show, const struct request *request, const char *code,
                        const char *why)
{
    struct phrase lines = {0};
    screen_refresh(show->screen);
    if (code)
        phrase_styled(&lines, STYLE_RED, "%s", why);
    else if (request)
        news_of_success(show->model, request, &lines);
    screen_say(show->screen, lines.text);
    if (!code && request && (request->type == REQ_LEAVE || request->type == REQ_JOIN) &&
        show->model->board.mode == BOARD_NONE)
        tell_lobby(show);
}

static void tell_text(struct show *show, const char *command, const char *text)
{
    screen_say(show->screen, text);
    if (command)
        screen_unfold(show->screen);
}

static void tell_link(struct show *show, bool up)
{
    if (up)
        screen_say(show->screen, _("Connected again."));
    else if (show->model->lost_by == ERR_SHUTDOWN)
        screen_say(show->screen,
                   _("The server has been stopped. Waiting for it; games are kept meanwhile."));
    else
        screen_say(show->screen,
                   _("The connection is lost. Trying again; games are kept meanwhile."));
}

/* It goes to standard error, once the terminal is restored. */
static void tell_farewell(UNUSED struct show *show, UNUSED enum err err, UNUSED const char *why)
{
}

const struct presenter prose_presenter = {
    tell_message, tell_answer, game_tell_draft, game_tell_board,
    tell_lobby,   tell_text,   tell_link,       tell_farewell,
};
