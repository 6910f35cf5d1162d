/* The table of requests. */
#pragma once

#include "server/people/people.h"

conn_handler request_handle;
