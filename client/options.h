/* naval's command line. */
#pragma once

#include <getopt.h>

#include "client/match/plan.h"
#include "client/net/target.h"
#include "common/sys/tls.h"

enum action {
    ACTION_SOLO,
    ACTION_CONNECT,
    ACTION_HOST,
    ACTION_GUEST,
    ACTION_STATUS,
    ACTION_EXPORT,
    ACTION_MATCH,
    ACTION_DISCOVER,
    ACTION_FORGET,
    ACTION_KEY
};

enum { SERVER_ARGUMENTS_MOST = 40 };

struct options {
    enum action action;
    struct target target;           /* with an empty host if none was given */
    const char *port;               /* --port as typed, or NULL */
    struct fingerprint fingerprint; /* or empty */
    char name[NAME_SIZE];           /* or empty */
    const struct game_ui *game;     /* to begin at once, or NULL */
    enum level level;
    int guests_most, idle_seconds; /* for `guest` */
    enum { EXPORT_GAMES, EXPORT_STANDINGS } exported;
    int tournament; /* to export, or 0 */
    char separator;
    struct match_plan match;
    bool plain, json, ascii, no_mouse, no_bell, no_browse;
    bool has_language;
    bool bare; /* no action was named */

    /* For `host` to pass on. The list ends with NULL. */
    int server_argument_count;
    const char *server_arguments[SERVER_ARGUMENTS_MOST + 1];
};

extern const struct option client_options[];

/* Starts the language too. Exits after --help, --version or a mistake. */
struct options options_parse(int argc, char **argv);
