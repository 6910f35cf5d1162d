/* One database in memory for all inputs, since making its tables and queries costs ten of them. */
#pragma once

/* With no rows. It is never closed. */
struct store *slate_clean(void);
