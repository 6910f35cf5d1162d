/* The database's tables, as the steps that made them. */
#pragma once

enum { SCHEMA_VERSION = 2 };

/* Step n is the SQL that takes version n to n + 1. One that has been released is never edited. */
extern const char *const schema_steps[SCHEMA_VERSION];
