/* What the server tells those who look after it. */
#pragma once

#include "common/err.h"
#include "common/text.h"
#include "common/wire.h"

enum { SANCTION_ROWS = 50, EXPORT_PAGES = 10 /* for one request */ };

struct status {
    char version[WORD_SIZE];
    int uptime; /* seconds */
    int players, games;
    enum err trouble; /* ERR_NONE while it is saving, else ERR_STORAGE or one of its causes */
};

struct sanction {
    char name[NAME_SIZE];
    bool banned, muted;
};

/* `count` rows of a list of `total`, from row `first`. */
struct sanctions {
    bool quiet, locked;
    int first, total, count;
    struct sanction rows[SANCTION_ROWS];
};

void wire_status(struct wire *wire, struct status *status);
void wire_sanctions(struct wire *wire, struct sanctions *sanctions);
