/* Cuts what a terminal sends into whole keys, so that readline never waits for the rest of one. */
#pragma once

#include "common/base.h"
#include "common/sys/charset.h"

enum key_kind {
    KEY_UNFINISHED, /* more bytes may follow; of size 0 */
    KEY_OTHER,
    KEY_TEXT,
    KEY_UP,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_ENTER,
    KEY_SPACE,
    KEY_REPAINT,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_PASTE_START,

    /* The mouse */
    KEY_CLICK,
    KEY_RIGHT_CLICK,
    KEY_HOVER,
    KEY_WHEEL_UP,
    KEY_WHEEL_DOWN,
    KEY_POSITION,   /* no key, but the terminal's answer to term_ask_width */
    KEY_IGNORED,    /* a release, another button, or a report that makes no sense */
    KEY_LONG_PASTE, /* of more than PASTE_MOST, which the queue drops by itself */
};

#define PASTE_START "\033[200~"
#define PASTE_END "\033[201~"

enum { KEY_SIZE_MOST = 32, PASTE_MOST = 16384 };

struct key {
    enum key_kind kind;
    size_t size;
    int row, column; /* of the mouse, from 0 */
};

/* Whether a person has pressed something. */
static inline bool key_is_deliberate(struct key key)
{
    return key.kind != KEY_HOVER && key.kind < KEY_POSITION;
}

/* The first key of bytes that are not empty. Never unfinished once KEY_SIZE_MOST are there. */
struct key key_decode(struct bytes bytes);

/* What has been read, and not yet taken. A zeroed queue is empty. */
struct key_queue {
    uint8_t bytes[PASTE_MOST + CHARSET_READ_LEAST];
    size_t size;
    bool dropping_paste;
};

/* The first key, which stays until it is dropped. A paste is one key, with both its brackets. */
struct key key_queue_peek(struct key_queue *queue);
void key_queue_drop(struct key_queue *queue, size_t size);
void key_queue_clear(struct key_queue *queue);

/* The size of the letters and spaces at its start, as in a paste without brackets. */
size_t key_queue_text(const struct key_queue *queue);
