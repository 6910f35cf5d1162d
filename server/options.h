/* navald's command line. */
#pragma once

#include "common/sys/tls.h"

enum { OPERATORS_MOST = 32 };

struct options {
    const char *listen; /* NULL for every address */
    int port;
    const char *state;  /* NULL for the default */
    const char *backup; /* a folder to copy the state to, in place of serving */
    const char *password_file;
    const char *title; /* to announce; NULL for the default */
    bool announce;

    /* 0 lifts each of these three. */
    int rate, max_per_address, move_time;
    int max_connections, grace;

    int attach; /* a connected socket whose closing stops the server, or -1 */
    int tether; /* one that does so in its place, and brings the host's next connections; or -1 */
    bool alone; /* listen nowhere */
    int operator_count;
    struct fingerprint operators[OPERATORS_MOST];
};

struct options options_default(void);

/* Exits after --help, --version or a mistake. The result points into argv. */
struct options options_parse(int argc, char **argv);
