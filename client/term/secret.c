#include "client/term/secret.h"

#include <openssl/crypto.h>
#include <string.h>

enum { CONTROL_U = 025, CONTROL_W = 027, ESCAPE = 033, DELETE = 0177 };

void secret_add(struct secret *secret, const void *text, size_t size)
{
    size = MIN(size, SECRET_SIZE - 1 - secret->length);
    memcpy(secret->text + secret->length, text, size);
    secret->length += size;
}

static void erase_character(struct secret *secret)
{
    for (bool inside = true; inside && secret->length > 0;) {
        char *last = &secret->text[--secret->length];
        inside = (*last & 0xC0) == 0x80;
        *last = '\0';
    }
}

static void erase_run(struct secret *secret, bool of_spaces)
{
    while (secret->length > 0 && (secret->text[secret->length - 1] == ' ') == of_spaces)
        erase_character(secret);
}

void secret_edit(struct secret *secret, struct key key, const uint8_t *bytes)
{
    uint8_t last = bytes[key.size - 1];
    bool backspace = last == DELETE || last == '\b';
    if (key.kind == KEY_TEXT || key.kind == KEY_SPACE) {
        secret_add(secret, bytes, key.size);
    } else if (key.kind == KEY_PASTE_START) {
        secret_add(secret, bytes + strlen(PASTE_START), key.size - strlen(PASTE_START PASTE_END));
    } else if (*bytes == CONTROL_U) {
        secret_clear(secret);
    } else if (*bytes == CONTROL_W || (*bytes == ESCAPE && backspace)) {
        erase_run(secret, true);
        erase_run(secret, false);
    } else if (backspace) {
        erase_character(secret);
    }
}

void secret_clear(struct secret *secret)
{
    OPENSSL_cleanse(secret, sizeof *secret);
}
