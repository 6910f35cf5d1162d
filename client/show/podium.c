#include "client/show/podium.h"

#include "client/show/tournament.h"
#include "client/text/lettering.h"
#include "common/rng.h"

enum { STEP_WIDTH_MOST = 54, LARGE_HEIGHT = 24, CUP_WIDTH = 11, CUP_ROWS = 4, TITLE_ROWS = 2 };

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
    enum { DOTS_A_PIECE = 70 };
    static const tint colors[] = {TINT_GOLD,  TINT_PINK,  TINT_FOAM,
                                  TINT_GREEN, TINT_SWELL, TINT_SWELL};
    struct rng rng = {0};
    for (int i = 0; i < 2 * sky.height * sky.width / DOTS_A_PIECE; i++) {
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
    struct font font = {FACE_SMALL, scale};
    int digit = lettering_width(font, place.text), words = phrase_width(points.text);
    int left = box.column + (box.width - digit - (words ? words + 2 : 0)) / 2;
    int y = 2 * box.row + 1 + (2 * box.height - 1 - lettering_height(font)) / 2;
    art_fill(canvas, box, metals[metal]);
    art_dots(canvas, (struct box){2 * box.row, box.column, 1, box.width}, gleams[metal]);
    lettering_draw(canvas, y, left, font, shades[metal], place.text);

    struct box line = {box.row + box.height / 2, left + digit + 2, 1, words};
    canvas_put(canvas, line.row, line.column, STYLE_BOLD, points.text);
    art_ink(canvas, line, TINT_BLACK);
}

static void draw_outline(struct canvas *canvas, const struct step *step)
{
    struct box box = step->box;
    canvas_frame(canvas, box, step->place == 1 ? STYLE_YELLOW : STYLE_DIM, false);
    struct phrase words = phrase_of("%d", step->place);
    if (step->count)
        phrase_add(&words, ": %s", points_words(step->winners->points).text);
    canvas_center(canvas,
                  (struct box){box.row + (box.height - 1) / 2, box.column + 1, 1, box.width - 2},
                  STYLE_BOLD, words.text);
}

/* Whether all the names can stand in this lettering, in `room` rows above the step. */
static bool names_fit(const struct step *step, struct font font, int room)
{
    for (int i = 0; i < step->count; i++) {
        int width = lettering_width(font, step->winners[i].name);
        if (width == 0 || width > step->box.width - 2)
            return false;
    }
    return step->count * lettering_rows(font) <= room;
}

/* Each of these two returns the highest row that the names take. */
static int write_winners(struct canvas *canvas, const struct step *step, int room)
{
    struct box line = {step->box.row, step->box.column + 1, 1, step->box.width - 2};
    int shown = MIN(step->count, room), rest = step->count - shown + 1;
    for (int i = shown - 1; i >= 0; i--) {
        line.row--;
        canvas_center(canvas, line, STYLE_BOLD,
                      i == shown - 1 && rest > 1
                          ? phrase_of(ngettext("%d more", "%d more", rest), rest).text
                          : step->winners[i].name);
    }
    return line.row;
}

static int draw_winners(struct canvas *canvas, const struct step *step, int room, int scale_most)
{
    struct font font = {FACE_SMALL, scale_most};
    while (font.scale > 0 && !names_fit(step, font, room))
        font.scale--;
    if (font.scale == 0)
        return write_winners(canvas, step, room);

    int top = step->box.row - step->count * lettering_rows(font);
    for (int i = 0; i < step->count; i++) {
        const char *name = step->winners[i].name;
        lettering_draw(canvas, 2 * (top + i * lettering_rows(font)),
                       step->box.column + (step->box.width - lettering_width(font, name)) / 2, font,
                       TINT_WHITE, name);
    }
    return top;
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
        int top =
            draw_winners(canvas, &step, step.box.row - box.row - TITLE_ROWS, lettered ? scale : 0) -
            CUP_ROWS * scale;
        if (art && place == 1 && top >= box.row)
            art_sprite(canvas, 2 * top + (lettered ? 0 : 1),
                       step.box.column + (width - CUP_WIDTH * scale) / 2, scale, cup,
                       (tint[]){TINT_GOLD, gleams[0], shades[0]});
    }
}
