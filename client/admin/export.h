/* `naval export`. */
#pragma once

#include "client/admin/inquiry.h"

/* Prints all of the table, or none of it. */
bool export_print(struct inquiry *inquiry, const struct options *options);
