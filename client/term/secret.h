/* A password as it is typed. Readline never sees it, so no kill ring, undo or macro can keep it. */
#pragma once

#include "client/term/keys.h"

enum { SECRET_SIZE = 4096 };

struct secret {
    char text[SECRET_SIZE];
    size_t length;
};

/* Whatever does not fit is dropped; what is left is then too long for any line. */
void secret_add(struct secret *secret, const void *text, size_t size);

/* Takes text, a paste, and the keys that erase a character, a word or the line. */
void secret_edit(struct secret *secret, struct key key, const uint8_t *bytes);

void secret_clear(struct secret *secret);
