#include "server/options.h"

#include <err.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/proto.h"
#include "common/sys/charset.h"

enum { EXIT_USAGE = 2, MILLION = 1000000 };

static const char option_help[] =
    "  --listen ADDRESS        listen there alone, not on every address\n"
    "  --port N                6282 by default; 0 picks a free one\n"
    "  --state DIR             where the key and the games are kept\n"
    "  --backup DIR            copy the key and the games there, and exit\n"
    "  --title TEXT            the name that \"naval discover\" shows\n"
    "  --no-announce           stay out of \"naval discover\"\n"
    "  --password-file FILE    newcomers must give the file's first line\n"
    "  --operator FINGERPRINT  a key that may kick, ban and mute; may be repeated\n"
    "  --grace SECONDS         the wait for an opponent who has gone (300)\n"
    "  --move-time SECONDS     the time for a move (120); 0 is no limit\n"
    "  --rate N                messages a second from a client (100); 0 is no limit\n"
    "  --max-per-address N     connections from an address (100); 0 is no limit\n"
    "  --max-connections N     connections in all (20000)\n"
    "  --attach FD             serve a connected socket, and stop when it closes\n"
    "  --tether FD             stop when this closes instead; serve sockets sent on it\n"
    "  --alone                 with --attach, listen nowhere\n"
    "  --help, --version\n"
    "\n"
    "See navald(8).\n";

static const struct option known[] = {
    {"listen", required_argument, NULL, 'l'},
    {"port", required_argument, NULL, 'p'},
    {"state", required_argument, NULL, 's'},
    {"backup", required_argument, NULL, 'b'},
    {"title", required_argument, NULL, 't'},
    {"no-announce", no_argument, NULL, 'n'},
    {"password-file", required_argument, NULL, 'w'},
    {"operator", required_argument, NULL, 'o'},
    {"grace", required_argument, NULL, 'g'},
    {"move-time", required_argument, NULL, 'm'},
    {"rate", required_argument, NULL, 'r'},
    {"max-per-address", required_argument, NULL, 'a'},
    {"max-connections", required_argument, NULL, 'c'},
    {"attach", required_argument, NULL, 'f'},
    {"tether", required_argument, NULL, 'T'},
    {"alone", no_argument, NULL, '1'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {0},
};

struct options options_default(void)
{
    return (struct options){
        .port = DEFAULT_PORT,
        .announce = true,
        .rate = 100,
        .max_per_address = 100,
        .max_connections = 20000,
        .grace = 300,
        .move_time = 120,
        .attach = -1,
        .tether = -1,
    };
}

static void print_usage(void)
{
    printf("Usage: navald [OPTION]...\nServes %s", games[0]->name);
    for (int i = 1; i < GAME_COUNT; i++)
        printf("%s%s", i < GAME_COUNT - 1 ? ", " : " and ", games[i]->name);
    printf(" to players who type \"naval connect HOST\".\n\n%s", option_help);
}

static int number(const char *option, int least, int most)
{
    int value;
    if (!text_to_int(optarg, least, most, &value))
        errx(EXIT_USAGE, "--%s takes a whole number from %d to %d, not '%s'", option, least, most,
             optarg);
    return value;
}

static void add_operator(struct options *options)
{
    if (options->operator_count == OPERATORS_MOST)
        errx(EXIT_USAGE, "there may be at most %d operators", OPERATORS_MOST);
    if (!fingerprint_parse(&options->operators[options->operator_count++], optarg))
        errx(EXIT_USAGE, "--operator takes a fingerprint as \"naval key\" prints it, not '%s'",
             optarg);
}

static void take(struct options *options, int letter, const char *name)
{
    switch (letter) {
    case 'l':
        options->listen = optarg;
        break;
    case 'p':
        options->port = number(name, 0, UINT16_MAX);
        break;
    case 's':
        options->state = optarg;
        break;
    case 'b':
        options->backup = optarg;
        break;
    case 't':
        options->title = charset_decode(optarg);
        break;
    case 'n':
        options->announce = false;
        break;
    case 'w':
        options->password_file = optarg;
        break;
    case 'o':
        add_operator(options);
        break;
    case 'g':
        options->grace = number(name, 0, MILLION);
        break;
    case 'm':
        options->move_time = number(name, 0, MILLION);
        break;
    case 'r':
        options->rate = number(name, 0, MILLION);
        break;
    case 'a':
        options->max_per_address = number(name, 0, MILLION);
        break;
    case 'c':
        options->max_connections = number(name, 1, MILLION);
        break;
    case 'f':
        options->attach = number(name, 0, MILLION);
        break;
    case 'T':
        options->tether = number(name, 0, MILLION);
        break;
    case '1':
        options->alone = true;
        break;
    case 'h':
        print_usage();
        exit(EXIT_SUCCESS);
    case 'V':
        puts("navald " VERSION);
        exit(EXIT_SUCCESS);
    default:
        errx(EXIT_USAGE, "\"navald --help\" lists the options");
    }
}

struct options options_parse(int argc, char **argv)
{
    struct options options = options_default();
    for (int letter, index = 0; (letter = getopt_long(argc, argv, "h", known, &index)) != -1;)
        take(&options, letter, known[index].name);

    if (optind < argc)
        errx(EXIT_USAGE, "'%s' is not an option; \"navald --help\" lists them", argv[optind]);
    if (options.alone && options.attach < 0)
        errx(EXIT_USAGE, "--alone needs --attach");
    if (options.state && !*options.state)
        errx(EXIT_USAGE, "--state takes a folder");
    if (options.backup && !*options.backup)
        errx(EXIT_USAGE, "--backup takes a folder");
    struct name title;
    if (options.title && name_parse(&title, options.title))
        errx(EXIT_USAGE, "--title takes 1 to %d visible characters", NAME_CHARACTERS);
    return options;
}
