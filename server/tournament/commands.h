/* The requests about tournaments. */
#pragma once

#include "server/people/people.h"

handler handle_tournament, handle_stop, handle_pause, handle_resume, handle_standings;
conn_handler handle_rankings;
