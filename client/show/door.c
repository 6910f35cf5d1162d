#include "client/show/door.h"

#include "client/show/menu.h"

enum {
    WORD_COLUMN = 3,
    ABOUT_COLUMN = 14,
    NOTE_COLUMN = 55,
    SERVERS_SHOWN = 4,
    LINES_USUAL = GAME_COUNT + 8,
};

struct item {
    int number; /* that picks it, or 0 */
    const char *word, *about, *note, *command;
    bool about_matters; /* so it is not left out of a narrow window */
};

static void draw_item(struct menu *menu, struct item item)
{
    bool wide = canvas_is_wide(menu->canvas);
    menu_next(menu);
    menu_button(menu, 0, menu->width, item.command);
    if (item.number)
        menu_put(menu, 0, WORD_COLUMN, STYLE_TYPED, phrase_of("%d", item.number).text);
    menu_put(menu, WORD_COLUMN, menu->width, STYLE_TYPED, item.word);
    if (wide || item.about_matters)
        menu_put(menu, ABOUT_COLUMN, NOTE_COLUMN - ABOUT_COLUMN - 1,
                 item.about_matters ? STYLE_BOLD : STYLE_PLAIN, item.about);
    if (item.note && (wide || !item.about_matters))
        menu_put(menu, wide ? NOTE_COLUMN : ABOUT_COLUMN, menu->width, menu_accent(menu),
                 item.note);
}

static const char *kept_note(const struct model *model, int game)
{
    return model->kept[game] ? _("kept: go on") : NULL;
}

static struct phrase daily_note(const struct today *today)
{
    switch (today->state) {
    case TODAY_BEGUN:
        return phrase_of(_("kept: go on"));
    case TODAY_SUNK:
        return phrase_of(_("sunk in %d"), today->shots);
    case TODAY_GIVEN_UP:
        return phrase_of(_("given up"));
    default:
        return phrase_of(_("new today"));
    }
}

static void draw_games(const struct model *model, struct menu *menu)
{
    for (int i = 0; i < GAME_COUNT; i++) {
        const struct game_ui *ui = game_uis[i];
        draw_item(menu, (struct item){.number = i + 1,
                                      _(ui->word),
                                      _(ui->tagline),
                                      kept_note(model, i),
                                      phrase_of("solo %s", ui->game->name).text});
    }
    if (has_feature(model->welcome.features, FEATURE_DAILY))
        draw_item(menu, (struct item){.word = _(daily_ui.word),
                                      _(daily_ui.tagline),
                                      daily_note(&model->today).text,
                                      "daily"});
}

static void draw_company(const struct door *door, struct menu *menu)
{
    int shown = 0, more = 0;
    draw_item(menu, (struct item){.word = _("host"),
                                  _("let friends on this network join you"),
                                  .command = "host"});
    for (int i = 0; i < door->found.count; i++) {
        const struct found_server *server = &door->found.servers[i];
        if (server->gone)
            continue;
        if (shown > 0 && (menu_room(menu) <= 2 || shown == SERVERS_SHOWN)) {
            more++;
            continue;
        }
        shown++;
        draw_item(menu, (struct item){.word = phrase_of("%s %d", _("connect"), i + 1).text,
                                      server->title,
                                      _("on this network"),
                                      phrase_of("connect %d", i + 1).text,
                                      true});
    }
    if (shown == 0 || more > 0)
        draw_item(menu,
                  (struct item){.word = _("connect"),
                                more ? phrase_of(ngettext("%d more", "%d more", more), more).text
                                     : _("join a friend who is hosting"),
                                .command = "connect"});
}

static void draw_settings(const struct door *door, struct menu *menu)
{
    bool wide = canvas_is_wide(menu->canvas);
    struct phrase levels = {0}, others = {0};
    for (enum level level = LEVEL_EASY; level < LEVEL_COUNT; level++) {
        phrase_add(&levels, level == LEVEL_EASY ? "" : "  ");
        if (level == (door->level ? door->level : LEVEL_NORMAL))
            phrase_styled(&levels, STYLE_REVERSE, "%s", level_word(level));
        else
            phrase_add(&levels, "`%s`", level_word(level));
    }
    /* TRANSLATORS: the other language, by its own name. */
    phrase_add(&others, menu->canvas->setting.look == LOOK_ASCII ? _("`spanish`") : _("`español`"));
    if (canvas_is_art(menu->canvas) || door->marks)
        phrase_join(&others, "  ", door->marks ? _("`use art`") : _("`use marks`"));
    phrase_join(&others, "  ", _("`use text`"));

    menu_next(menu);
    menu_put(menu, wide ? WORD_COLUMN : 0, ABOUT_COLUMN, STYLE_DIM, _("level"));
    menu_put(menu, wide ? ABOUT_COLUMN : 7, menu->width, STYLE_PLAIN, levels.text);
    if (!wide)
        menu_next(menu);
    menu_put(menu, wide ? menu->width - canvas_measure(menu->canvas, others.text) : 0, menu->width,
             STYLE_PLAIN, others.text);
}

/* A blank line, if `needed` more still fit after it. */
static void pause_before(struct menu *menu, int needed)
{
    if (menu_room(menu) > needed)
        menu_next(menu);
}

void door_draw(const struct model *model, struct canvas *canvas)
{
    int narrow = !canvas_is_wide(canvas);
    struct menu menu = menu_start(canvas, LINES_USUAL + narrow, 6);
    if (model->welcomed) {
        pause_before(&menu, GAME_COUNT + 5 + narrow);
        draw_games(model, &menu);
    }
    if (model->welcomed && model->door) {
        pause_before(&menu, 3 + narrow);
        draw_company(model->door, &menu);
        pause_before(&menu, 1 + narrow);
        draw_settings(model->door, &menu);
    }
    menu_finish(&menu);
    canvas->aims_at_once = model->welcomed;
}

void door_tell(const struct model *model, struct phrase *lines)
{
    for (int i = 0; i < GAME_COUNT; i++) {
        phrase_line(lines, "%d. %s: %s.", i + 1, _(game_uis[i]->word), _(game_uis[i]->tagline));
        if (model->door && model->kept[i])
            phrase_join(lines, " ", _("A game is kept."));
    }
    if (!model->door)
        return;
    phrase_line(lines, "`%s`: %s; %s.", _(daily_ui.word), _(daily_ui.tagline),
                daily_note(&model->today).text);
    phrase_line(
        lines,
        _("To play with others, type `host` or `connect`. The settings are `language`, `level` and `plain`."));
}
