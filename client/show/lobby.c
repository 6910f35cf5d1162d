#include "client/show/lobby.h"

#include <string.h>

#include "client/games/clock.h"
#include "client/show/menu.h"

enum {
    NAMES_LISTED = 3,
    NAME_WIDTH = 13,
    RATINGS_COLUMN = 24,
    RATING_WIDTH = 6,
    STATE_COLUMN = 59,
};

struct phrase names_words(const char *const *names, int count, int total)
{
    struct phrase list = {0};
    int listed = MIN(count, total <= NAMES_LISTED + 1 ? total : NAMES_LISTED),
        more = total - listed;
    for (int i = 0; i < listed - (more == 0); i++)
        phrase_join(&list, ", ", "%s", names[i]);

    struct phrase last = more > 0 ? phrase_of(listed ? ngettext("%d more", "%d more", more)
                                                     : ngettext("%d other", "%d others", more),
                                              more)
                                  : phrase_of("%s", listed > 0 ? names[listed - 1] : "");
    return list.length ? phrase_of(_("%s and %s"), list.text, last.text) : last;
}

static bool is_me(const struct model *model, const struct person *person)
{
    return strcmp(person->name, model->welcome.name) == 0;
}

struct phrase company_words(const struct model *model)
{
    const struct roster *lobby = &model->lobby;
    if (model->alone)
        return phrase_of(_("%s, against the computer"), model->welcome.name);
    if (lobby->total <= 1)
        return phrase_of(_("%s in %s, alone so far"), model->welcome.name, lobby_word(lobby->name));

    const char *names[PAGE_ROWS];
    int count = 0;
    for (const struct person *person = lobby->people; person < lobby->people + lobby->count;
         person++)
        if (!is_me(model, person))
            names[count++] = person->name;
    return phrase_of(_("%s in %s, with %s"), model->welcome.name, lobby_word(lobby->name),
                     names_words(names, count, lobby->total - 1).text);
}

const struct person *lobby_waiter(const struct model *model)
{
    const struct roster *lobby = &model->lobby;
    for (const struct person *person = lobby->people; person < lobby->people + lobby->count;
         person++)
        if (person->activity == WAITING && !is_me(model, person))
            return person;
    return NULL;
}

static void draw_games(const struct model *model, struct menu *menu)
{
    bool wide = canvas_is_wide(menu->canvas);
    for (int i = 0; i < GAME_COUNT; i++) {
        const char *word = _(game_uis[i]->word);
        if (!model_offers(model, game_uis[i]))
            continue;
        menu_next(menu);
        menu_put(menu, 0, menu->width, STYLE_PLAIN, phrase_of(_("`play %s`"), word).text);
        menu_put(menu, NAME_WIDTH + 2, menu->width, STYLE_PLAIN,
                 phrase_of(_("`solo %s`"), word).text);
        if (wide)
            menu_put(menu, 2 * NAME_WIDTH + 3, menu->width, STYLE_DIM, _(game_uis[i]->tagline));
    }
    if (!has_feature(model->welcome.features, FEATURE_DAILY) || menu_room(menu) < 6)
        return;
    menu_next(menu);
    menu_put(menu, NAME_WIDTH + 2, menu->width, STYLE_PLAIN,
             phrase_of("`%s`", _(daily_ui.word)).text);
    if (wide)
        menu_put(menu, 2 * NAME_WIDTH + 3, menu->width, STYLE_DIM, _(daily_ui.tagline));
}

static void put_button(struct menu *menu, int column, const char *label, const char *command)
{
    menu_button(menu, column, MIN(canvas_measure(menu->canvas, label), menu->width - column),
                command);
    menu_put(menu, column, menu->width, STYLE_TYPED, label);
}

static const struct notice *challenge_from(const struct model *model, const struct person *person)
{
    for (int i = 0; i < CHALLENGES_REMEMBERED; i++)
        if (strcmp(model->challenges[i].name, person->name) == 0)
            return &model->challenges[i];
    return NULL;
}

/* A rating is also the button that challenges to its game. Those that pass `end` are left out. */
static void draw_ratings(const struct model *model, struct menu *menu, const struct person *person,
                         int end)
{
    bool wide = canvas_is_wide(menu->canvas);
    bool free = person->activity != PLAYING && !is_me(model, person);
    if (wide && free && canvas_measure(menu->canvas, person->name) <= NAME_WIDTH)
        menu_put(menu, NAME_WIDTH + 1, RATINGS_COLUMN, STYLE_DIM, _("challenge"));
    for (int i = 0, column = wide ? RATINGS_COLUMN : NAME_WIDTH; i < GAME_COUNT; i++) {
        struct phrase label = phrase_of("%s", _(game_uis[i]->word));
        int width = canvas_measure(menu->canvas, label.text) + (wide ? RATING_WIDTH : 2);
        bool rated = wide && i < person->rating_count && person->ratings[i];
        if (!model_offers(model, game_uis[i]))
            continue;
        if (rated)
            phrase_add(&label, " %d", person->ratings[i]);
        if (column + canvas_measure(menu->canvas, label.text) > end)
            break;
        if (free)
            put_button(menu, column, label.text,
                       phrase_of("challenge %s %s", person->name, game_uis[i]->game->name).text);
        else if (rated)
            menu_put(menu, column, width, STYLE_DIM, label.text);
        column += width;
    }
}

static void draw_person(const struct model *model, struct menu *menu, const struct person *person)
{
    const struct notice *challenge = challenge_from(model, person);
    bool wide = canvas_is_wide(menu->canvas), mine = is_me(model, person);
    bool waits = person->activity == WAITING && !mine && game_ui_find(person->game);
    struct phrase state = {0};
    if (challenge)
        phrase_add(&state, _("accept %s"), wish_words(challenge->game, challenge->clock).text);
    else if (waits)
        state = phrase_of(_("`play %s`"), wish_words(person->game, person->clock).text);
    else if (wide && person->activity == PLAYING)
        phrase_add(&state, _("playing"));

    int column = wide ? MIN(STATE_COLUMN, menu->width - canvas_measure(menu->canvas, state.text))
                      : NAME_WIDTH;
    menu_next(menu);
    menu_put(menu, 0, (wide ? RATINGS_COLUMN : NAME_WIDTH) - 1, mine ? STYLE_PLAIN : STYLE_BOLD,
             person->name);
    draw_ratings(model, menu, person, state.length ? column - 1 : menu->width);
    if (challenge)
        put_button(menu, column, state.text, phrase_of("accept %s", person->name).text);
    else
        menu_put(menu, column, menu->width, waits ? STYLE_PLAIN : STYLE_DIM, state.text);
}

/* Those who ask for an answer, then the free, then the player, and then the busy. */
static int urgency(const struct model *model, const struct person *person)
{
    if (is_me(model, person))
        return 1;
    if (challenge_from(model, person) || person->activity == WAITING)
        return 3;
    return person->activity == PLAYING ? 0 : 2;
}

static void draw_people(const struct model *model, struct menu *menu, int lines)
{
    const struct roster *lobby = &model->lobby;
    int shown = 0, most = lobby->total <= lines ? lines : lines - 1;
    for (int rank = 3; rank >= 0; rank--)
        for (int i = 0; i < lobby->count && shown < most; i++)
            if (urgency(model, &lobby->people[i]) == rank) {
                draw_person(model, menu, &lobby->people[i]);
                shown++;
            }
    if (shown < lobby->total && lines > 0) {
        menu_next(menu);
        menu_put(menu, 0, menu->width, STYLE_DIM,
                 phrase_of(_("%d more: `who`"), lobby->total - shown).text);
    }
}

static void draw_running(struct menu *menu, const struct summary *game)
{
    bool wide = canvas_is_wide(menu->canvas);
    int column = wide ? STATE_COLUMN : menu->width - 6, room = wide ? 18 : 10;
    menu_next(menu);
    menu_put(menu, 0, column - 1, STYLE_PLAIN,
             phrase_of(_("%s against %s"), clipped(game->names[0], room).text,
                       clipped(summary_name(game, 1), room).text)
                 .text);
    put_button(menu, column,
               wide ? phrase_of(_("watch %s"), game_word(game->game)).text : _("watch"),
               phrase_of("watch %s", game->names[0]).text);
}

void lobby_draw(const struct model *model, struct canvas *canvas)
{
    enum { LINES_LEAST = GAME_COUNT + 10 };
    struct menu menu = menu_start(canvas, LINES_LEAST, 3);
    if (!model->welcomed) {
        menu_finish(&menu);
        return;
    }
    if (canvas_is_art(canvas) && menu_room(&menu) > LINES_LEAST)
        menu_next(&menu);
    draw_games(model, &menu);
    if (menu_room(&menu) > 6)
        menu_next(&menu);
    menu_next(&menu);
    menu_put(&menu, 0, menu.width, menu_accent(&menu), company_words(model).text);
    if (!canvas->setting.pinned)
        return;

    int room = menu_room(&menu),
        running = MIN(model->running_count, MAX(room / 3, room - model->lobby.total));
    draw_people(model, &menu, room - running);
    for (int i = 0; i < running; i++)
        draw_running(&menu, &model->running[i]);
    menu_finish(&menu);
}
