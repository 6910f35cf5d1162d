/* The server's lists, for a script. */
#pragma once

#include "client/session/model.h"

json_t *page_json(enum message_type type, const struct page *page);

json_t *roster_json(const struct roster *roster);
json_t *summary_json(const struct summary *summary);
const char *result_name(const struct summary *summary);
