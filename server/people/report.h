/* What `naval status` and `naval export` ask for. They claim no name, and nobody hears of them. */
#pragma once

#include "server/people/people.h"

conn_handler handle_status, handle_results;

/* Whether the connection may have an export, and the tournament that it names exists. */
conn_handler report_admit;
