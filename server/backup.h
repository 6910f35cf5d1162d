/* navald --backup. */
#pragma once

#include "common/base.h"

/* Copies a state folder, in use or not. Says why if it fails, and an earlier copy then stays. */
bool backup_make(const char *state, const char *folder);
