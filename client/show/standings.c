#include "client/show/standings.h"

#include <string.h>

#include "client/show/podium.h"
#include "client/show/tournament.h"
#include "client/term/screen.h"
#include "client/text/lettering.h"
#include "client/text/times.h"
#include "common/sys/system.h"

enum {
    A_CLASS = 30,      /* names are never enlarged so far that fewer fit, of as many */
    BORROWED_ROWS = 1, /* from the messages, which matter little here */
    LINE_LEAST = 38,   /* columns for a name in text */
    LINE_MOST = 66,
    CARD_LEAST = 54, /* and for one in lettering, before scaling */
    CARD_MOST = 100,
    SCALE_MOST = 2,
    STATE_ROOM = 8,
    LAST_MINUTE = 60 * SECOND,
    TINT_MIST = 67,
};

/* The banner's rows. All but a bare one end in a row of waves. */
enum { HEAD_BARE = 3, HEAD_LOW = 4, HEAD_USUAL = 6, HEAD_LARGE = 10 };

/* The head is the banner or the podium. Under it, names run down each column in turn. */
struct plan {
    int head, height, width;
    int columns, lines;
    int scale; /* of the lettering, or 0 for text */
    int pitch; /* rows for each name */
};

static const struct tournament_news *news_of(const struct model *model)
{
    const struct arena *arena = &model->arena;
    return arena_has_standings(arena) ? &arena->standings.tournament : &arena->news;
}

static bool has_podium(const struct tournament_news *news, int height)
{
    return news->winner_count > 0 && height >= PODIUM_HEIGHT_LEAST + 4;
}

static int head_height(const struct tournament_news *news, struct canvas_setting setting,
                       int height)
{
    if (has_podium(news, height))
        return MAX(PODIUM_HEIGHT_LEAST, height * 3 / 5);
    if (height < 19 || setting.width < CANVAS_WIDE)
        return HEAD_BARE;
    if (setting.look != LOOK_ART || height < 23)
        return HEAD_LOW;
    return height >= 44 && setting.width >= 160 ? HEAD_LARGE : HEAD_USUAL;
}

static struct plan plan_of(const struct model *model, struct canvas_setting setting)
{
    const struct tournament_news *news = news_of(model);
    int height = setting.height - 1 + (setting.height >= 17 ? BORROWED_ROWS : 0);
    struct plan plan = {head_height(news, setting, height), height, .width = setting.width};
    int players = MAX(1, MIN(news->players, STANDINGS_ROWS)), room = height - plan.head;

    for (plan.scale = setting.look == LOOK_ART ? SCALE_MOST : 0;; plan.scale--) {
        plan.pitch = plan.scale ? lettering_rows((struct font){FACE_SMALL, plan.scale}) : 1;
        plan.columns = plan.width / (plan.scale ? plan.scale * CARD_LEAST : LINE_LEAST);
        plan.lines = room / plan.pitch;
        if (!plan.scale || plan.columns * plan.lines >= MIN(players, A_CLASS))
            break;
    }
    plan.lines = MAX(1, plan.lines);
    plan.columns = MAX(1, MIN(plan.columns, (players + plan.lines - 1) / plan.lines));
    plan.lines = MIN(plan.lines, (players + plan.columns - 1) / plan.columns);
    plan.lines = MIN(plan.lines, STANDINGS_ROWS / plan.columns);
    plan.pitch += plan.lines * (plan.pitch + 1) <= room;
    return plan;
}

int standings_page_rows(const struct model *model, struct canvas_setting setting)
{
    struct plan plan = plan_of(model, setting);
    return MAX(1, plan.columns * plan.lines);
}

bool standings_can_show(const struct model *model, const struct screen *screen)
{
    return screen_layout(screen) == LAYOUT_PINNED && !model_live_game(model);
}

bool standings_are_shown(const struct model *model)
{
    const struct arena *arena = &model->arena;
    return arena->on_screen && model->board.mode == BOARD_NONE &&
           (arena->known || arena_has_standings(arena));
}

/* The banner */

/* Empty if there is only one. */
static struct phrase page_words(const struct model *model, const struct plan *plan)
{
    const struct standings *standings = &model->arena.standings;
    int rows = plan->columns * plan->lines, last = standings->tournament.players - 1;
    if (!arena_has_standings(&model->arena) || last < rows)
        return (struct phrase){0};
    return phrase_of(_("page %d of %d"), MIN(standings->first, last) / rows + 1, last / rows + 1);
}

static struct phrase crowd_words(const struct model *model, const struct plan *plan)
{
    const struct tournament_news *news = news_of(model);
    struct phrase words = page_words(model, plan);
    phrase_join(&words, SEPARATOR, ngettext("%d player", "%d players", news->players),
                news->players);
    if (news->games > 0)
        phrase_join(&words, SEPARATOR, ngettext("%d game on", "%d games on", news->games),
                    news->games);
    return words;
}

static struct phrase invitation_words(const struct model *model)
{
    const struct tournament_news *news = news_of(model);
    struct phrase words = {0};
    if (news->state == TOURNAMENT_FINISHING)
        return phrase_of(_("Time is up: these are the last games"));
    if (news->state == TOURNAMENT_OVER) {
        tournament_tell_winners(news, &words);
        return words;
    }
    phrase_add(&words, "%s ", _("To join:"));
    phrase_styled(&words, STYLE_BOLD, "naval connect %s", model->welcome.address);
    if (strcmp(model->lobby.name, MAIN_LOBBY) != 0) {
        phrase_add(&words, "%s%s ", *model->welcome.address ? " " : "", _("and then"));
        phrase_styled(&words, STYLE_BOLD, _("join %s"), model->lobby.name);
    }
    return words;
}

static void draw_waves(struct canvas *canvas, int row, int seconds)
{
    for (int x = 0; x < canvas->setting.width; x++) {
        if ((x + seconds) % 8 < 3)
            art_dot(canvas, 2 * row, x, TINT_SEA);
        art_dot(canvas, 2 * row + 1, x, TINT_SEA);
    }
}

/* At the right. Returns the columns that it takes. */
static int draw_time(struct canvas *canvas, const struct plan *plan, int64_t left)
{
    struct word time = time_word(left);
    bool late = left <= LAST_MINUTE;
    if (!canvas_is_art(canvas) || plan->head < HEAD_LOW) {
        struct phrase words = phrase_of(_("%s left"), time.text);
        int width = canvas_measure(canvas, words.text);
        canvas_put(canvas, 0, plan->width - 2 - width, late ? STYLE_ON_YELLOW : STYLE_BOLD,
                   words.text);
        return width;
    }
    bool roomy = plan->head > HEAD_LOW;
    struct font font = {roomy ? FACE_LARGE : FACE_SMALL, plan->head >= HEAD_LARGE ? 2 : 1};
    int width = lettering_width(font, time.text);
    lettering_draw(canvas, roomy ? 2 : 1, plan->width - 3 - width, font,
                   late ? TINT_ORANGE : TINT_GOLD, time.text);
    return width + 1;
}

static void draw_banner(const struct model *model, struct canvas *canvas, const struct plan *plan)
{
    const struct tournament_news *news = news_of(model);
    int64_t left = arena_time_left(&model->arena);
    int room = plan->width - 6, row = plan->head > HEAD_LOW;
    if (canvas_is_art(canvas) && plan->head >= HEAD_LOW)
        draw_waves(canvas, plan->head - 1, (int)(left / SECOND));
    else if (plan->head >= HEAD_LOW)
        canvas_repeat(canvas, plan->head - 1, 0, plan->width, STYLE_BLUE, "~");
    int beside = room - (news->state != TOURNAMENT_OVER ? draw_time(canvas, plan, left) : 0);

    struct phrase title = tournament_title(news), invitation = invitation_words(model);
    const char *address = model->welcome.address;
    bool large = plan->head >= HEAD_LARGE;
    canvas_fit(canvas, row, 2, beside, STYLE_BOLD, title.text);
    canvas_fit(canvas, row + 1, 2, beside, STYLE_DIM, crowd_words(model, plan).text);
    canvas_fit(canvas, row + 2 + large, 2,
               canvas_is_art(canvas) && plan->head >= HEAD_LOW ? beside : room + 4, STYLE_PLAIN,
               invitation.text);
    /* The address alone, since a shell would not take the rest in capitals. */
    struct font font = {FACE_SMALL, 1};
    int width = lettering_width(font, address);
    if (large && news->state == TOURNAMENT_RUNNING && width > 0 && width <= beside)
        lettering_draw(canvas, 2 * row + 9, 2, font, TINT_FOAM, address);
}

/* The names */

static const char *state_word(const struct ranking *row, const struct tournament_news *news)
{
    return news->state == TOURNAMENT_OVER || row->state == ENTRANT_FREE ? ""
                                                                        : entrant_word(row->state);
}

/* 0 for a row that is not on the podium. */
static tint medal_of(const struct ranking *row)
{
    return row->points > 0 ? podium_tint(row->rank) : 0;
}

static void draw_form(struct canvas *canvas, int row, int column, const char *form)
{
    column += FORM_GAMES - (int)strlen(form);
    for (; *form; form++, column++)
        if (*form == 'w')
            /* TRANSLATORS: W, D and L are one letter each: won, drawn and lost, in a league table.
             */
            canvas_put(canvas, row, column, STYLE_GREEN, _("W"));
        else if (*form == 'd')
            canvas_put(canvas, row, column, STYLE_PLAIN, _("D"));
        else
            canvas_put(canvas, row, column, STYLE_DIM, _("L"));
}

static void draw_line(struct canvas *canvas, struct box box, const struct ranking *row,
                      const struct tournament_news *news, bool mine)
{
    int digits = (int)phrase_of("%d", MAX(news->players, 10)).length;
    int name = box.column + digits + 3, state = box.column + box.width - 1;
    if (news->state != TOURNAMENT_OVER)
        state -= STATE_ROOM;
    int points = state - 4, form = points - 1 - FORM_GAMES;
    canvas_put(canvas, box.row, box.column + 1, STYLE_DIM,
               phrase_of("%*d", digits, row->rank).text);
    if (mine)
        canvas_put(canvas, box.row, name - 1, STYLE_TYPED, "►");
    canvas_fit(canvas, box.row, name, form - 1 - name,
               mine || medal_of(row) ? STYLE_BOLD : STYLE_PLAIN, row->name);
    draw_form(canvas, box.row, form, row->form);
    canvas_put(canvas, box.row, points, STYLE_BOLD, phrase_of("%3d", row->points).text);
    canvas_fit(canvas, box.row, state + 1, STATE_ROOM, STYLE_DIM, state_word(row, news));
    if (medal_of(row) && canvas_is_art(canvas)) {
        art_ink(canvas, (struct box){box.row, box.column, 1, form - 1 - box.column}, medal_of(row));
        art_ink(canvas, (struct box){box.row, points, 1, 3}, medal_of(row));
    }
}

static void draw_card(struct canvas *canvas, struct box box, int scale, const struct ranking *row,
                      const struct tournament_news *news, bool mine)
{
    struct phrase rank = phrase_of("%3d", row->rank), points = phrase_of("%d", row->points);
    bool out = row->state >= ENTRANT_PAUSED && news->state != TOURNAMENT_OVER;
    tint ink = medal_of(row) ? medal_of(row) : mine ? TINT_FOAM : out ? TINT_MIST : TINT_WHITE;
    struct font font = {FACE_SMALL, scale};
    int y = 2 * box.row + (2 * box.height - lettering_height(font)) / 2;
    int points_width = lettering_width(font, points.text);
    int name = box.column + 5, middle = box.row + (box.height - 1) / 2;
    int end = box.column + box.width - 1, room = end - points_width - 2 * scale - name;

    canvas_put(canvas, middle, box.column, STYLE_BOLD, rank.text);
    lettering_draw(canvas, y, end - points_width, font, medal_of(row) ? medal_of(row) : TINT_FOAM,
                   points.text);
    if (lettering_width(font, row->name))
        lettering_draw(canvas, y, name, font, ink, lettering_clipped(font, row->name, room).text);
    else
        canvas_fit(canvas, middle, name, room, STYLE_BOLD, row->name);
}

static void draw_names(const struct model *model, struct canvas *canvas, const struct plan *plan)
{
    const struct standings *standings = &model->arena.standings;
    const struct tournament_news *news = &standings->tournament;
    int width = MIN(plan->width / plan->columns, plan->scale ? plan->scale * CARD_MOST : LINE_MOST);
    int left = (plan->width - plan->columns * width) / 2, gap = width >= LINE_LEAST + 6;
    int top =
        plan->head + MIN(plan->pitch, (plan->height - plan->head - plan->lines * plan->pitch) / 2);
    for (int i = 0; i < MIN(standings->count, plan->columns * plan->lines); i++) {
        const struct ranking *row = &standings->rows[i];
        bool mine = strcmp(row->name, model->welcome.name) == 0;
        struct box box = {top + i % plan->lines * plan->pitch, left + i / plan->lines * width + gap,
                          plan->scale ? plan->pitch : 1, width - 2 * gap};
        if (canvas_is_art(canvas) && (i % plan->lines % 2 || box.height < plan->pitch))
            art_fill(canvas, box, TINT_DUSK);
        if (plan->scale)
            draw_card(canvas, box, plan->scale, row, news, mine);
        else
            draw_line(canvas, box, row, news, mine);
        if (row->state == ENTRANT_PLAYING && !mine)
            canvas_spot(canvas, NO_SPOT, box, phrase_of("watch %s", row->name).text);
    }
}

void standings_draw(const struct model *model, struct canvas *canvas)
{
    const struct tournament_news *news = news_of(model);
    struct plan plan = plan_of(model, canvas->setting);
    canvas_at(canvas, plan.height - 1, 0);
    if (canvas_is_art(canvas))
        art_fill(canvas, (struct box){0, 0, plan.height, plan.width}, TINT_NIGHT);
    if (has_podium(news, plan.height)) {
        podium_draw(canvas, (struct box){0, 0, plan.head, plan.width}, news);
        canvas_fit(canvas, 0, 2, plan.width * 3 / 8, STYLE_BOLD, tournament_title(news).text);
        canvas_put(canvas, 1, 2, STYLE_DIM, page_words(model, &plan).text);
    } else {
        draw_banner(model, canvas, &plan);
    }
    if (arena_has_standings(&model->arena))
        draw_names(model, canvas, &plan);
}

/* Whoever only runs the projector has no score to be told. */
static bool takes_part(const struct arena *arena)
{
    return arena_is_entered(arena) && (arena->news.pause != PAUSE_CHOSEN || arena->news.points > 0);
}

struct phrase standings_label(const struct model *model)
{
    const struct tournament_news *news = news_of(model);
    struct phrase label =
        phrase_of(news->state == TOURNAMENT_OVER ? _("Final standings") : _("Standings"));
    if (takes_part(&model->arena))
        return tournament_score(&model->arena.news);
    if (news->state == TOURNAMENT_OVER && news->rank && (news->points || !news->pause))
        phrase_join(&label, SEPARATOR, "%s", tournament_score(news).text);
    return label;
}

struct phrase standings_offer(const struct model *model)
{
    const struct arena *arena = &model->arena;
    struct phrase offer = tournament_offer(model);
    if (!takes_part(arena) && news_of(model)->state != TOURNAMENT_RUNNING)
        offer = (struct phrase){0};
    if (arena_has_standings(arena) && *arena->standings.featured)
        phrase_join(&offer, SEPARATOR, _("`watch`"));
    if (!arena_engages(arena))
        phrase_join(&offer, SEPARATOR, _("`leave`"));
    return offer;
}
