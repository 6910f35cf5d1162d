/* `naval status`. */
#pragma once

#include "client/admin/inquiry.h"

/* True if the server answers and is saving. */
bool status_print(struct inquiry *inquiry, const struct options *options);
