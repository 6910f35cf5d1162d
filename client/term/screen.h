/*
 * Where words and pictures go: a table pinned over scrolling messages, or all in one flow. The
 * functions that only ask, screen_refresh and screen_free also take NULL, which is a script's.
 */
#pragma once

#include <event2/event.h>

#include "client/term/typist.h"
#include "client/term/window.h"

enum layout { LAYOUT_PLAIN, LAYOUT_SCROLLING, LAYOUT_PINNED };

struct screen_wishes {
    bool plain, ascii, mouse;
    bool marks; /* even where the terminal could show the art */
};

struct screen *screen_new(struct event_base *base, struct picture picture,
                          struct screen_wishes wishes);

/* Restores the terminal. */
void screen_free(struct screen *screen);

/* Whether the prompt is readline's. If so, screen_read_keys must follow. */
bool screen_takes_keys(const struct screen *screen);
void screen_read_keys(struct screen *screen, const char *history, const struct typist *typist,
                      void *owner);
void screen_discard_typing(struct screen *screen);
/* Puts text at an empty prompt, to be finished or entered. */
void screen_offer(struct screen *screen, const char *text);
void screen_hide_typing(struct screen *screen, bool hidden);

void screen_prefer_marks(struct screen *screen, bool marks);

enum layout screen_layout(const struct screen *screen);
enum look screen_look(const struct screen *screen);

/* What the pinned picture was told when it was last painted. */
struct canvas_setting screen_setting(const struct screen *screen);

/* The rows that a list may have and still be seen whole; the width for its columns, or 0. */
int screen_list_rows(const struct screen *screen);
int screen_grid_width(const struct screen *screen);

/* Lines of a phrase. Empty text writes nothing. */
void screen_say(struct screen *screen, const char *text);

/* The same, for words about the picture and its marks. Nothing where there is no picture. */
void screen_say_of_picture(struct screen *screen, const char *text);

/* What the picture shows has changed. A pinned table follows before the loop next waits. */
void screen_refresh(struct screen *screen);

/* What has been said since the last typed line may cover the picture, until the next key. */
void screen_unfold(struct screen *screen);
void screen_fold(struct screen *screen);

/* Says text, and unfolds from its first line on. */
void screen_say_whole(struct screen *screen, const char *text);

/* Where pictures scroll, prints the usual one, or some other. */
void screen_picture(struct screen *screen);
void screen_picture_of(struct screen *screen, struct picture picture);

/* Any key ends it. */
void screen_animate(struct screen *screen, int frames);
void screen_ring(struct screen *screen);
