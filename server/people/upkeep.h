/* An operator's switches, and the list of bans. */
#pragma once

#include "server/people/people.h"

/* At the start. */
void upkeep_load(struct people *people);

handler handle_bans, handle_quiet, handle_lock;
