/* The keys of the servers that this account has met. naval(6) gives the file's format. */
#pragma once

#include "common/sys/tls.h"

#define KNOWN_FILE "known_servers"

enum { KNOWN_SIZE_MOST = 1 << 20 };

struct known {
    enum {
        KNOWN_NOT,
        KNOWN_FOUND,
        KNOWN_DAMAGED, /* at `line` */
        KNOWN_NEWER,   /* a later release wrote the file */
        KNOWN_FAILED,  /* errno says why */
    } result;
    int line;
    struct fingerprint key;
};

/* Looks through a file's text. Unless it is NULL, `rest` gets every line but the label's. */
struct known known_scan(FILE *file, const char *label, FILE *rest);

struct known known_find(const char *folder, const char *label);
bool known_has_key(const char *folder, const struct fingerprint *key); /* under any label */

/* Remembers a key or, with NULL, forgets it. Returns what was there before. */
struct known known_change(const char *folder, const char *label, const struct fingerprint *key);
