#include "client/show/ending.h"

#include "client/text/lettering.h"
#include "client/text/scenery.h"

enum { FRAMES = ENDING_FRAMES - MOVE_FRAMES, SPARK_FRAMES = 12 };

static void draw_confetti(struct canvas *canvas, int frame)
{
    enum { PIECES = 160 };
    static const char *const shapes[] = {"*", "+", "o", "'"};
    struct rng rng = {0};
    int height = canvas->height;
    for (int i = 0; i < PIECES; i++) {
        int column = rng_below(&rng, CANVAS_WIDE);
        int row = frame - rng_below(&rng, MAX(1, FRAMES - height));
        if (row >= 0 && row < height && column < canvas->setting.width &&
            scenery_is_open(canvas, row, column, 2))
            canvas_put(canvas, row, column, STYLE_GREEN + i % 4, shapes[i / 4 % COUNT(shapes)]);
    }
}

/* Sparks fly out along sixteen rays, slow down, and fall. */
static void draw_burst(struct canvas *canvas, struct box sky, struct rng *rng, int age)
{
    static const tint colors[][2] = {{226, 208}, {213, 163}, {123, 39}, {120, 35}, {231, 147}};
    static const int cosines[] = {100,  92,  71,  38,  0, -38, -71, -92,
                                  -100, -92, -71, -38, 0, 38,  71,  92};
    int y = sky.height / 6 + rng_below(rng, sky.height * 2 / 3), x = rng_below(rng, sky.width);
    const tint *color = colors[rng_below(rng, COUNT(colors))];
    int reach = sky.height / 4 + rng_below(rng, sky.height / 6);
    for (int trail = MAX(age - 2, 0); age < SPARK_FRAMES && trail <= age; trail++) {
        int radius = reach * trail * (2 * SPARK_FRAMES - trail) / (SPARK_FRAMES * SPARK_FRAMES);
        for (int ray = 0; ray < COUNT(cosines); ray++) {
            int down = y + radius * cosines[(ray + 4) % COUNT(cosines)] / 100 + trail * trail / 40;
            if (down < sky.height)
                art_dot(canvas, down, x + radius * cosines[ray] / 100,
                        color[trail < age || age > SPARK_FRAMES - 4]);
        }
    }
}

static void draw_fireworks(struct canvas *canvas, int frame)
{
    enum { BURSTS = 16 };
    struct box sky = {0, 0, 2 * canvas->height, canvas->setting.width};
    struct rng rng = {7};
    for (int i = 0; i < BURSTS; i++)
        draw_burst(canvas, sky, &rng, frame - i * (FRAMES - SPARK_FRAMES) / BURSTS);
}

/* A band that opens from the middle, and closes again. */
static void draw_banner(struct canvas *canvas, int frame, const char *word, tint ink, tint ground)
{
    int width = canvas->setting.width, height = canvas->height;
    int unscaled = lettering_width((struct font){FACE_HEADING, 1}, word);
    struct font font = {FACE_HEADING, MAX(1, MIN((width - 8) / MAX(unscaled, 1), height / 10))};
    int rows = (lettering_height(font) + 5) / 2;
    int open = MIN(rows, 2 * MIN(frame, FRAMES - frame + 1));
    struct box band = {(height - open) / 2, 0, open, width};
    art_fill(canvas, band, ground);
    if (open < rows)
        return;

    if (unscaled > 0 && unscaled <= width)
        lettering_draw(canvas, 2 * band.row + 2, (width - unscaled * font.scale) / 2, font, ink,
                       word);
    else
        canvas_center(canvas, (struct box){band.row + rows / 2, 0, 1, width}, STYLE_BOLD, word);
}

void ending_draw(const struct board *board, struct canvas *canvas)
{
    int frame = canvas->setting.frame - MOVE_FRAMES;
    enum result result = result_of(&board->summary);
    if (board->mode != BOARD_ENDED || board->summary.seat == WATCHER || frame <= 0)
        return;
    if (!canvas_is_art(canvas)) {
        if (result == RESULT_WIN)
            draw_confetti(canvas, frame);
    } else if (result == RESULT_WIN) {
        draw_fireworks(canvas, frame);
        /* TRANSLATORS: these three are drawn in large capitals, without accents. */
        draw_banner(canvas, frame, _("VICTORY"), TINT_GOLD, TINT_NIGHT);
    } else {
        draw_banner(canvas, frame, result == RESULT_LOSS ? _("DEFEAT") : _("A DRAW"), TINT_SILVER,
                    result == RESULT_LOSS ? 52 : TINT_SLATE);
    }
}
