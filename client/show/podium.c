#include "client/show/podium.h"

#include "client/show/tournament.h"
#include "client/text/lettering.h"
#include "common/rng.h"

enum { STEP_WIDTH_MOST = 54, LARGE_HEIGHT = 24, CUP_WIDTH = 11, CUP_ROWS = 4, DOTS_A_STAR = 70 };

static const tint metals[PODIUM_PLACES] = {TINT_GOLD, TINT_SILVER, TINT_BRONZE};
static const tint gleams[PODIUM_PLACES] = {229, TINT_WHITE, 216};
static const tint shades[PODIUM_PLACES] = {136, 244, 94};

/* clang-format off */
static const char *const cup[] = {
    "00010000200",
    "0 0100002 0",
    " 001000020 ",
    "   00002   ",
    "     0     ",
    "    002    ",
    "   00002   ",
    NULL,
};
/* clang-format on */

/* Those who share one place. */
struct step {
    int place;
    const struct ranking *winners;
    int count;
    struct box box;
};

tint podium_tint(int rank)
{
    return rank >= 1 && rank <= PODIUM_PLACES ? metals[rank - 1] : 0;
}

/* To each side, where no name goes. */
static void draw_confetti(struct canvas *canvas, struct box sky, struct box stage)
{
    static const tint colors[] = {TINT_GOLD,  TINT_PINK,  TINT_FOAM,
                                  TINT_GREEN, TINT_SWELL, TINT_SWELL};
    struct rng rng = {0};
    for (int i = 0; i < 2 * sky.height * sky.width / DOTS_A_STAR; i++) {
        int y = 4 + rng_below(&rng, 2 * sky.height - 4), x = rng_below(&rng, sky.width);
        if (x < stage.column - 1 || x > stage.column + stage.width)
            art_dot(canvas, 2 * sky.row + y, sky.column + x, colors[i % COUNT(colors)]);
    }
}

static void draw_block(struct canvas *canvas, const struct step *step, int scale)
{
    struct box box = step->box;
    int metal = step->place - 1;
    struct phrase place = phrase_of("%d", step->place);
    struct phrase points = step->count ? points_words(step->winners->points) : (struct phrase){0};
    int digit = lettering_width(scale, place.text), words = phrase_width(points.text);
    int left = box.column + (box.width - digit - (words ? words + 2 : 0)) / 2;
    int y = 2 * box.row + 1 + (2 * box.height - 1 - LETTERING_HEIGHT * scale) / 2;
    art_fill(canvas, box, metals[metal]);
    art_dots(canvas, (struct box){2 * box.row, box.column, 1, box.width}, gleams[metal]);
    lettering_draw(canvas, (struct box){y, left, .width = digit}, scale, shades[metal], place.text);

    struct box line = {box.row + box.height / 2, left + digit + 2, 1, words};
    canvas_put(canvas, line.row, line.column, STYLE_BOLD, points.text);
    art_ink(canvas, line, TINT_BLACK);
}

static void draw_outline(struct canvas *canvas, const struct step *step)
{
    struct box box = step->box;
    int right = box.column + box.width - 1, bottom = box.row + box.height - 1;
    enum style style = step->place == 1 ? STYLE_YELLOW : STYLE_DIM;
    for (int row = box.row; row <= bottom; row++) {
        if (row == box.row || row == bottom)
            canvas_repeat(canvas, row, box.column, box.width, style, "─");
        canvas_put(canvas, row, box.column, style, row == box.row ? "╭" : row < bottom ? "│" : "╰");
        canvas_put(canvas, row, right, style, row == box.row ? "╮" : row < bottom ? "│" : "╯");
    }
    struct phrase words = phrase_of("%d", step->place);
    if (step->count)
        phrase_add(&words, ": %s", points_words(step->winners->points).text);
    canvas_center(canvas,
                  (struct box){box.row + (box.height - 1) / 2, box.column + 1, 1, box.width - 2},
                  STYLE_BOLD, words.text);
}

/* The largest lettering in which all of them fit above the step, or 0. */
static int names_scale(const struct canvas *canvas, const struct step *step, int room, int scale)
{
    for (int i = 0; i < step->count && scale > 0; i++)
        while (scale > 0 && (!canvas_is_art(canvas) || 3 * scale * step->count > room ||
                             !lettering_width(scale, step->winners[i].name) ||
                             lettering_width(scale, step->winners[i].name) > step->box.width - 2))
            scale--;
    return scale;
}

/* Returns the highest row that they take. */
static int draw_winners(struct canvas *canvas, const struct step *step, int top, int scale)
{
    struct box line = {step->box.row, step->box.column + 1, 1, step->box.width - 2};
    int room = line.row - top, shown = MIN(step->count, room);
    scale = names_scale(canvas, step, room, scale);
    for (int i = shown - 1; i >= 0; i--) {
        const char *name = step->winners[i].name;
        int more = i == shown - 1 ? step->count - shown : 0, width = lettering_width(scale, name);
        line.row -= scale ? 3 * scale : 1;
        if (scale) {
            lettering_draw(
                canvas,
                (struct box){2 * line.row, line.column + (line.width - width) / 2, .width = width},
                scale, TINT_WHITE, name);
            continue;
        }
        canvas_center(canvas, line, STYLE_BOLD,
                      more ? phrase_of(ngettext("%d more", "%d more", more + 1), more + 1).text
                           : name);
    }
    return line.row;
}

void podium_draw(struct canvas *canvas, struct box box, const struct tournament_news *news)
{
    static const int order[PODIUM_PLACES] = {1, 0, 2};
    int scale = box.height >= LARGE_HEIGHT && box.width >= 140 ? 2 : 1;
    int width = MIN(box.width >= CANVAS_WIDE ? box.width * 7 / 25 : box.width / 3, STEP_WIDTH_MOST);
    struct box stage = {.column = box.column + (box.width - PODIUM_PLACES * width) / 2,
                        .width = PODIUM_PLACES * width};
    bool art = canvas_is_art(canvas) && box.width >= CANVAS_WIDE;
    if (art)
        draw_confetti(canvas, box, stage);

    for (int place = 1, next = 0; place <= PODIUM_PLACES; place++) {
        int height = (3 + PODIUM_PLACES - place) * scale + art;
        struct step step = {place, news->winners + next,
                            .box = {box.row + box.height - height,
                                    stage.column + order[place - 1] * width, height, width}};
        for (; next < news->winner_count && news->winners[next].rank <= place; next++)
            step.count++;
        if (art)
            draw_block(canvas, &step, scale);
        else
            draw_outline(canvas, &step);

        bool lettered = art && box.height >= PODIUM_HEIGHT_LEAST + 3;
        int top = draw_winners(canvas, &step, box.row + 2, lettered ? scale : 0) - CUP_ROWS * scale;
        if (art && place == 1 && top >= box.row)
            art_sprite(canvas, 2 * top + (lettered ? 0 : 1),
                       step.box.column + (width - CUP_WIDTH * scale) / 2, scale, cup,
                       (tint[]){TINT_GOLD, gleams[0], shades[0]});
    }
}
