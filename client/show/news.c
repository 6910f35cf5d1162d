#include "client/show/news.h"

#include <string.h>

#include "client/games/clock.h"
#include "client/show/lists.h"
#include "client/show/lobby.h"
#include "client/show/tournament.h"
#include "common/sys/system.h"

static const struct person *find_person(const struct roster *roster, const char *name)
{
    for (int i = 0; roster && i < roster->count; i++)
        if (strcmp(roster->people[i].name, name) == 0)
            return &roster->people[i];
    return NULL;
}

/* Those in one roster who are not in the other. */
static int list_absent(const struct roster *from, const struct roster *in, struct phrase *list)
{
    const char *names[PAGE_ROWS];
    int count = 0;
    for (int i = 0; i < from->count; i++)
        if (!find_person(in, from->people[i].name))
            names[count++] = from->people[i].name;
    *list = names_words(names, count, count);
    return count;
}

void news_of_waiting(const struct model *model, const struct roster *before, struct phrase *lines)
{
    const struct roster *lobby = &model->lobby;
    for (const struct person *person = lobby->people; person < lobby->people + lobby->count;
         person++) {
        const struct person *was = find_person(before, person->name);
        bool known = was && was->activity == WAITING && strcmp(was->game, person->game) == 0 &&
                     clock_equal(was->clock, person->clock);
        if (person->activity == WAITING && !known && strcmp(person->name, model->welcome.name) != 0)
            phrase_line(lines, _("%s is waiting for a game: type `play %s`."), person->name,
                        wish_words(person->game, person->clock).text);
    }
}

void news_of_lobby(const struct model *model, const struct model *earlier, struct phrase *lines)
{
    const struct roster *lobby = &model->lobby, *before = &earlier->lobby;
    if (strcmp(lobby->name, before->name) != 0 || board_is_played(&model->board))
        return;

    struct phrase names, comings = {0};
    bool named =
        lobby->count == lobby->total && before->count == before->total && !earlier->lobby_is_stale;
    int count = named ? list_absent(lobby, before, &names) : 0;
    if (count > 0)
        phrase_add(&comings, ngettext("%s has arrived.", "%s have arrived.", count), names.text);
    count = named ? list_absent(before, lobby, &names) : 0;
    if (count > 0)
        phrase_join(&comings, " ", ngettext("%s has left.", "%s have left.", count), names.text);
    if (comings.length > 0)
        phrase_styled(lines, STYLE_DIM, "%s", comings.text);
    news_of_waiting(model, before, lines);
}

void news_of_lapsed_challenges(const struct model *before, struct phrase *lines)
{
    if (*before->asked.name)
        phrase_line(lines, _("Your challenge to %s ended with the connection; ask again."),
                    before->asked.name);
    for (int i = 0; i < CHALLENGES_REMEMBERED && *before->challenges[i].name; i++)
        phrase_line(lines, _("%s's challenge is off."), before->challenges[i].name);
}

void news_of_chat(const struct chat *chat, struct phrase *lines)
{
    static const char *const verbs[TO_OTHER + 1] = {
        N_("%s says:"),      N_("%s says:"), N_("%s says to the watchers:"),
        N_("%s announces:"), N_("%s says:"),
    };
    phrase_styled(lines, chat->audience == TO_ALL ? STYLE_ON_YELLOW : STYLE_CHAT,
                  _(verbs[chat->audience]), chat->from);
    phrase_add(lines, " %s", chat->text);
}

void news_of_missed_end(const struct summary *game, struct phrase *lines)
{
    phrase_line(lines, _("Game %d, %s against %s, ended while you were away."), game->id,
                game_word(game->game), player_words(game, game->seat == 0).text);
    phrase_add(lines, " %s. %s", verdict_words(game).text, ending_words(game).text);
}

static void news_of_overdue(const struct model *model, const struct notice *notice,
                            struct phrase *lines)
{
    struct phrase time = span_words((int64_t)notice->seconds * SECOND);
    if (strcmp(notice->name, model->welcome.name) == 0)
        phrase_line(
            lines, _("Your %s for this move are up: move now, or your opponent may claim the win."),
            time.text);
    else if (board_is_played(&model->board) && !board_my_turn(&model->board))
        phrase_line(lines,
                    _("%s has taken more than %s. Keep waiting, or type `claim` to take the win."),
                    notice->name, time.text);
    else
        phrase_line(lines, _("%s has taken more than %s."), notice->name, time.text);
}

bool news_of_notice(const struct model *model, const struct notice *notice, struct phrase *lines)
{
    /* Each may use the name, and then the game. */
    static const char *const sentences[NOTICE_COUNT] = {
        [NOTICE_AWAY] = N_("%s is away."),
        [NOTICE_BACK] = N_("%s is back."),
        [NOTICE_CHALLENGE] = N_("%s challenges you to %s. Type `accept` or `decline`."),
        [NOTICE_REMATCH] = N_("%s asks for a rematch at %s. Type `accept` or `decline`."),
        [NOTICE_ASKED] = N_("You have asked %s to play %s. `cancel` takes that back."),
        [NOTICE_DECLINED] = N_("%s declines."),
        [NOTICE_UNAVAILABLE] = N_("%s has left or begun another game, so your challenge is off."),
        [NOTICE_WITHDRAWN] = N_("%s's challenge is off."),
        [NOTICE_MUTED] = N_("%s, the operator, has muted you."),
        [NOTICE_UNMUTED] = N_("%s, the operator, lets you chat again."),
        [NOTICE_STALLED] = N_(
            "The server cannot store the computer's move just now. The game goes on once it can."),
        [NOTICE_DAMAGED] = N_(
            "A game of yours was stored damaged, so it has been set aside. It counts as neither won nor lost."),
        [NOTICE_QUIET] = N_("%s, the operator, has turned chat off for now."),
        [NOTICE_UNQUIET] = N_("%s, the operator, has turned chat on again."),
    };
    if (notice->kind == NOTICE_OVERDUE)
        news_of_overdue(model, notice, lines);
    else if (notice->kind == NOTICE_AWAY && notice->seconds > 0)
        phrase_line(lines, _("%s is away, and has %s to come back."), notice->name,
                    span_words((int64_t)notice->seconds * SECOND).text);
    else if (notice->kind < NOTICE_COUNT && sentences[notice->kind])
        phrase_line(lines, _(sentences[notice->kind]), notice->name,
                    wish_words(notice->game, notice->clock).text);
    return notice->kind == NOTICE_OVERDUE || notice->kind == NOTICE_CHALLENGE ||
           notice->kind == NOTICE_REMATCH;
}

void news_of_success(const struct model *model, const struct request *request, struct phrase *lines)
{
    /* Each may use the name. */
    static const char *const sentences[REQ_COUNT] = {
        [REQ_CANCEL] = N_("You are no longer waiting."),
        [REQ_DECLINE] = N_("You decline."),
        [REQ_IGNORE] = N_("You no longer hear from %s. `unignore` undoes that."),
        [REQ_UNIGNORE] = N_("You hear from %s again."),
        [REQ_KICK] = N_("%s is disconnected."),
        [REQ_BAN] = N_("%s is banned."),
        [REQ_UNBAN] = N_("%s may come in again."),
        [REQ_MUTE] = N_("%s is muted."),
        [REQ_UNMUTE] = N_("%s may chat again."),
        [REQ_RELEASE] = N_("The next key to connect as %s gets that name, with its games."),
        [REQ_LOCK] = N_("No newcomer can come in, until you type `unlock`."),
        [REQ_UNLOCK] = N_("Newcomers can come in again."),
        [REQ_ERASE] = N_("%s is erased."),
    };
    const struct summary *left = &model->board.summary;
    const char *game = game_word(request->game);
    if (request->type == REQ_PLAY && *model->awaited)
        phrase_line(
            lines,
            _("Waiting for someone to play %s. Type `solo %s` to play the computer instead, or `cancel`."),
            wish_words(request->game, request->clock).text, game);
    else if (request->type == REQ_LEAVE && game_ui_of(left->game) == &daily_ui)
        phrase_line(lines, _("Your try is kept: `daily` takes it up again today."));
    else if (request->type == REQ_LEAVE && left->seat != WATCHER)
        phrase_line(lines, _("The game is kept: `solo %s` takes it up again."),
                    game_word(left->game));
    else if (request->type == REQ_QUIET)
        phrase_line(lines, request->force
                               ? _("Only operators can chat, until you type `quiet off`.")
                               : _("Everyone can chat again."));
    else if ((request->type == REQ_PAUSE || request->type == REQ_RESUME) && *request->name)
        phrase_line(lines,
                    request->type == REQ_PAUSE ? _("%s sits out until you type `resume %s`.")
                                               : _("%s may be paired again."),
                    request->name, request->name);
    else if (request->type == REQ_RESUME)
        tournament_tell_status(model, lines);
    else if (sentences[request->type])
        phrase_line(lines, _(sentences[request->type]), request->name);
}
