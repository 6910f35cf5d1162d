/* The catalogs of client/po/, as embed-catalogs writes them into the programs. */
#pragma once

#include "common/base.h"

struct catalog {
    const char *code;
    const unsigned char *mo;                 /* what msgfmt made of it */
    int (*plural_form)(unsigned long count); /* the rule in its header */
};

/* The last has no code. */
extern const struct catalog catalogs[];

/* A sentence's translation in one of its plural forms, or NULL if it has none. */
const char *catalog_find(const struct catalog *catalog, const char *sentence, int form);
