/* Reading what follows a command's word. Each says why in the call, if it refuses. */
#pragma once

#include "client/command/command.h"

enum err refuse_usage(struct call *call);

/* `ui` is NULL after a refusal. */
enum err read_game(struct call *call, const char *typed, const struct game_ui **ui);
enum err read_name(struct call *call, const char *typed, char name[NAME_SIZE]);

/* From 1 to `most`. Leaves `number` as it is if there is no argument. */
enum err read_number(struct call *call, int most, int *number);

/* Has the request ask for a page of so many rows: the one named, or else the first. */
enum err read_page(struct call *call, int rows, struct request *request);

/* Sends what has been read as the command's own request. Returns ERR_NONE. */
enum err submit(struct call *call, struct request *request);
