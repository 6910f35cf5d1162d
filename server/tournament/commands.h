/* The requests about tournaments. */
#pragma once

#include "server/people/people.h"

handler handle_tournament, handle_stop, handle_pause, handle_resume, handle_standings;

/* For a reader who is in no lobby, so that id 0 is the latest on the server. */
enum err tournament_standings(struct people *people, int id, int first, int rows,
                              struct standings *standings);
