#include "client/options.h"

#include <stdlib.h>
#include <string.h>

#include "client/show/present.h"
#include "common/sys/charset.h"
#include "common/sys/system.h"

enum { EXIT_USAGE = 2, MILLION = 1000000 };

/* These letters are no short options. 'S' is passed to navald as it is, and 'T' is in seconds. */
const struct option client_options[] = {
    {"name", required_argument, NULL, 'n'},
    {"port", required_argument, NULL, 'p'},
    {"fingerprint", required_argument, NULL, 'f'},
    {"lang", required_argument, NULL, 'l'},
    {"plain", no_argument, NULL, 'P'},
    {"json", no_argument, NULL, 'j'},
    {"ascii", no_argument, NULL, 'a'},
    {"no-mouse", no_argument, NULL, 'm'},
    {"no-bell", no_argument, NULL, 'b'},
    {"no-browse", no_argument, NULL, 'B'},
    {"max-guests", required_argument, NULL, 'G'},
    {"idle", required_argument, NULL, 'I'},
    {"id", required_argument, NULL, 'i'},
    {"separator", required_argument, NULL, 'c'},
    {"games", required_argument, NULL, 'g'},
    {"seed", required_argument, NULL, 's'},
    {"move-ms", required_argument, NULL, 'M'},
    {"log", required_argument, NULL, 'L'},
    {"listen", required_argument, NULL, 'S'},
    {"state", required_argument, NULL, 'S'},
    {"title", required_argument, NULL, 'S'},
    {"no-announce", no_argument, NULL, 'S'},
    {"password-file", required_argument, NULL, 'S'},
    {"grace", required_argument, NULL, 'T'},
    {"move-time", required_argument, NULL, 'T'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {0},
};

static const struct {
    const char *names;
    int least, most; /* arguments */
} actions[] = {
    [ACTION_SOLO] = {"solo play jugar", 0, 2},
    [ACTION_CONNECT] = {"connect conectar", 0, 1},
    [ACTION_HOST] = {"host servir invitar", 0, 0},
    [ACTION_DISCOVER] = {"discover buscar", 0, 0},
    [ACTION_GUEST] = {"guest invitado invitada", 0, 1},
    [ACTION_STATUS] = {"status estado", 0, 1},
    [ACTION_EXPORT] = {"export exportar", 0, 1},
    [ACTION_MATCH] = {"match duelo", 1 + SEATS, 1 + PLAYERS_MOST},
    [ACTION_FORGET] = {"forget olvidar", 1, 1},
    [ACTION_KEY] = {"key clave", 0, 0},
};

static void print_usage(void)
{
    struct phrase names = {0};
    for (int i = 0; i < GAME_COUNT; i++)
        phrase_join(&names, i == GAME_COUNT - 1 ? _(" or ") : ", ", "%s", _(game_uis[i]->word));
    printf(_("Usage: naval                         the front door: play, host or join\n"
             "       naval solo [GAME [LEVEL]]     play the computer\n"
             "       naval daily                   sink today's fleet, the same for everyone\n"
             "       naval connect [HOST[:PORT]]   join a server; with no HOST, find one\n"
             "       naval host                    serve the LAN, and play on it\n"
             "       naval guest [HOST[:PORT]]     let visitors in through ssh; see navald(8)\n"
             "       naval status [HOST[:PORT]]    ask whether a server is up and saving\n"
             "       naval export games|standings [HOST[:PORT]]   print its results as CSV\n"
             "       naval match GAME PLAYER PLAYER...   rank programs; see naval-bots(7)\n"
             "       naval discover                list the LAN's servers\n"
             "       naval forget HOST[:PORT]      drop a remembered server key\n"
             "       naval key                     print this account's fingerprint\n"
             "\n"
             "GAME is %s. LEVEL is easy, normal or hard.\n"
             "\n"
             "  --name NAME            your name, for this run\n"
             "  --lang en|es           the language\n"
             "  --plain                whole sentences and no pictures, for screen readers\n"
             "  --json                 one JSON object a line, for scripts\n"
             "  --ascii                draw with ASCII alone\n"
             "  --no-mouse             leave the mouse to the terminal\n"
             "  --no-bell              never ring\n"
             "  --no-browse            do not search the network at the front door\n"
             "  --port N               the server's port, if it is not 6282\n"
             "  --fingerprint SHA256:... connect only to this key\n"
             "  --help, --version\n"
             "\n"
             "host also takes navald's --listen, --state, --title, --no-announce,\n"
             "--password-file, --grace and --move-time. guest takes --max-guests and --idle.\n"
             "export takes --id N, for one tournament, and --separator ';'.\n"
             "match takes --games N, --seed N, --move-ms N and --log DIR; a PLAYER is a level\n"
             "or a shell command.\n"
             "See naval(6).\n"),
           names.text);
}

PRINTF(1, 2) static _Noreturn void mistake(const char *format, ...)
{
    struct phrase why = {0};
    va_list arguments;
    va_start(arguments, format);
    phrase_vadd(&why, format, arguments);
    va_end(arguments);
    phrase_join(&why, " ", _("Try `naval --help`."));
    complain(why.text);
    exit(EXIT_USAGE);
}

static void pass_on(struct options *options, const char *word, const char *value)
{
    if (options->server_argument_count + 2 > SERVER_ARGUMENTS_MOST)
        mistake(_("There are too many options."));
    options->server_arguments[options->server_argument_count++] = word;
    if (value)
        options->server_arguments[options->server_argument_count++] = value;
}

static int number(const char *option, int most)
{
    int value;
    if (!text_to_int(optarg, 0, most, &value))
        mistake(_("--%s takes a whole number up to %d, not \"%s\"."), option, most, optarg);
    return value;
}

static int positive(const char *option)
{
    int value;
    if (!text_to_int(optarg, 1, MILLION, &value))
        mistake(_("--%s takes a whole number from 1 to %d, not \"%s\"."), option, MILLION, optarg);
    return value;
}

static void take_value(struct options *options, int letter, const char *option, const char **port)
{
    struct name name;
    switch (letter) {
    case 'n':
        if (name_parse(&name, optarg))
            mistake("%s", _(err_sentence(ERR_BAD_NAME)));
        TEXT_COPY(options->name, name.shown);
        break;
    case 'p':
        options->target.port = number(option, UINT16_MAX);
        *port = optarg;
        break;
    case 'f':
        if (!fingerprint_parse(&options->fingerprint, optarg))
            mistake(_("A fingerprint is SHA256: and 43 more characters, as navald prints it."));
        break;
    case 'l':
        if (!word_among(optarg, ENGLISH_NAMES " " SPANISH_NAMES))
            mistake(_("--lang takes en or es."));
        options->has_language = true;
        break;
    case 'G':
        options->guests_most = positive(option);
        break;
    case 'I':
        options->idle_seconds = positive(option);
        break;
    case 'g':
        options->match.games = positive(option);
        break;
    case 'M':
        options->match.move_ms = positive(option);
        break;
    case 's':
        options->match.seed = number(option, INT32_MAX);
        break;
    case 'L':
        options->match.log = optarg;
        break;
    case 'i':
        if (!text_to_int(optarg, 1, INT32_MAX, &options->tournament))
            mistake(_("--id takes a tournament's number, not \"%s\"."), optarg);
        break;
    case 'c':
        if (strlen(optarg) != 1 || !strchr(",;|\t", *optarg))
            mistake(_(
                "--separator takes a comma, a semicolon, a bar or a tab, as in --separator ';'."));
        options->separator = *optarg;
        break;
    case 'T':
        number(option, MILLION);
        break;
    default:
        break;
    }
}

/* First of all, so that even a mistake is told in the right language. */
static void find_language(int argc, char **argv)
{
    char **words = xalloc((argc + 1) * sizeof *words);
    memcpy(words, argv, (argc + 1) * sizeof *words);
    opterr = 0;
    for (int letter; (letter = getopt_long(argc, words, "h", client_options, NULL)) != -1;)
        if (letter == 'l')
            language_choose(word_among(charset_decode(optarg), SPANISH_NAMES) ? "es" : "en");
    optind = 0;
    free(words);
}

static const struct game_ui *solo_game(const char *word)
{
    return word_among(word, DAILY_NAMES) ? &daily_ui : game_ui_find(word);
}

static void take_table(struct options *options, const char *word)
{
    if (word_among(word, "standings clasificacion posiciones"))
        options->exported = EXPORT_STANDINGS;
    else if (!word_among(word, "games partidas"))
        mistake(_("Type `naval export games` or `naval export standings`."));
}

static void take_players(struct match_plan *match, int count, char **words)
{
    if (count > 0 && !(match->ui = game_ui_find(words[0])))
        mistake(_("There is no game called \"%s\"."), words[0]);
    if (count < actions[ACTION_MATCH].least || count > actions[ACTION_MATCH].most)
        mistake(
            _("A match takes a game and from 2 to %d players, as in `naval match classic ./mine.py hard`."),
            PLAYERS_MOST);
    for (int i = 1; i < count; i++) {
        if (!*text_skip_spaces(words[i]))
            mistake(_("A player is a level or a shell command, and cannot be empty."));
        match->players[match->player_count++] = words[i];
    }
}

static void take_words(struct options *options, int count, char **words)
{
    /* `naval classic` is short for `naval solo classic`. */
    if (count > 0 && !solo_game(words[0])) {
        while (!word_among(words[0], actions[options->action].names))
            if (++options->action == COUNT(actions))
                mistake(_("naval cannot \"%s\". To join a server, type `naval connect HOST`."),
                        words[0]);
        count--;
        words++;
    }
    if (options->action == ACTION_MATCH) {
        take_players(&options->match, count, words);
        return;
    }
    if (options->action == ACTION_EXPORT) {
        take_table(options, count > 0 ? *words++ : "");
        count--;
    }
    if (count < actions[options->action].least)
        mistake(_("Name the server, as HOST or HOST:PORT."));
    if (count > actions[options->action].most)
        mistake(_("\"%s\" is one word too many."), words[actions[options->action].most]);

    if (count > 0 && options->action != ACTION_SOLO) {
        if (!target_parse(&options->target, words[0], options->target.port))
            mistake(
                _("\"%s\" is not HOST, HOST:PORT or [ADDRESS]:PORT, with one port from 1 to 65535."),
                words[0]);
    } else if (count > 0 && !(options->game = solo_game(words[0]))) {
        mistake(_("There is no game called \"%s\"."), words[0]);
    }
    if (count > 1 && options->game == &daily_ui)
        mistake(_("\"%s\" is one word too many."), words[1]);
    if (count > 1 && !(options->level = level_read(words[1])))
        mistake("%s", _(err_sentence(ERR_UNKNOWN_LEVEL)));
}

static bool defaults_to_localhost(enum action action)
{
    return action == ACTION_GUEST || action == ACTION_STATUS || action == ACTION_EXPORT;
}

static void settle_export(struct options *options)
{
    if (options->action != ACTION_EXPORT && (options->tournament || options->separator))
        mistake(_("--id and --separator go with `naval export`."));
    if (!options->separator)
        options->separator = ',';
}

static void settle_guests(struct options *options)
{
    if (options->action != ACTION_GUEST && (options->guests_most || options->idle_seconds))
        mistake(_("--max-guests and --idle go with `naval guest`."));
    if (!options->guests_most)
        options->guests_most = GUESTS_USUAL;
    if (!options->idle_seconds)
        options->idle_seconds = IDLE_SECONDS_USUAL;
}

static void settle_match(struct options *options)
{
    struct match_plan *match = &options->match;
    if (options->action != ACTION_MATCH &&
        (match->games || match->seed != NO_SEED || match->move_ms || match->log))
        mistake(_("--games, --seed, --move-ms and --log go with `naval match`."));
    if (!match->games)
        match->games = GAMES_USUAL;
    if (!match->move_ms)
        match->move_ms = MOVE_MS_USUAL;
    if (options->action == ACTION_MATCH && match->seed == NO_SEED)
        match->seed = (int)(random_seed() % MILLION);
}

static void check_together(struct options *options, const char *port)
{
    if (options->plain && options->json)
        mistake(_("Choose one of --plain and --json."));
    if (options->server_argument_count > 0 && options->action != ACTION_HOST)
        mistake(_("%s is an option of `naval host`."), options->server_arguments[0]);
    if (port && options->action == ACTION_HOST)
        pass_on(options, "--port", port);
    else if (port && !*options->target.host)
        mistake(_("--port goes with a HOST, or with `naval host`."));
    else if (port && !text_to_int(port, 1, UINT16_MAX, &(int){0}))
        mistake(_("A server's port is from 1 to 65535."));
    if (*options->fingerprint.text && options->action != ACTION_CONNECT &&
        !defaults_to_localhost(options->action))
        mistake(_("--fingerprint goes with `naval connect`."));
}

struct options options_parse(int argc, char **argv)
{
    static char spelled[COUNT(client_options)][WORD_SIZE];
    struct options options = {.match.seed = NO_SEED};
    bool utf8 = language_start();
    charset_start();
    const char *port = NULL;
    find_language(argc, argv);

    for (int letter, index = 0;
         (letter = getopt_long(argc, argv, ":h", client_options, &index)) != -1;) {
        if (letter == '?' || letter == ':')
            mistake(letter == ':' ? _("%s needs a value.") : _("There is no option %s."),
                    letter == '?' && optopt && argv[optind - 1][1] != '-'
                        ? phrase_of("-%c", optopt).text
                        : argv[optind - 1]);
        if (letter == 'h')
            print_usage();
        if (letter == 'V')
            puts("naval " VERSION);
        if (letter == 'h' || letter == 'V')
            exit(EXIT_SUCCESS);

        if (letter != 'S' || strcmp(client_options[index].name, "title") == 0)
            optarg = charset_decode(optarg); /* a path is bytes, and no text */
        options.plain |= letter == 'P';
        options.json |= letter == 'j';
        options.ascii |= letter == 'a';
        options.no_mouse |= letter == 'm';
        options.no_bell |= letter == 'b';
        options.no_browse |= letter == 'B';
        take_value(&options, letter, client_options[index].name, &port);
        snprintf(spelled[index], sizeof spelled[index], "--%s", client_options[index].name);
        if (letter == 'S' || letter == 'T')
            pass_on(&options, spelled[index], optarg);
    }
    for (int i = optind; i < argc; i++)
        argv[i] = charset_decode(argv[i]);
    if (optind < argc && word_among(argv[optind], HELP_NAMES)) {
        print_usage();
        exit(EXIT_SUCCESS);
    }
    options.bare = optind == argc;
    take_words(&options, argc - optind, argv + optind);
    if (defaults_to_localhost(options.action) && !*options.target.host)
        target_parse(&options.target, "localhost", options.target.port);
    settle_guests(&options);
    settle_export(&options);
    settle_match(&options);
    check_together(&options, port);
    if (options.json || options.action == ACTION_EXPORT)
        charset_stop();
    /* ssh seldom brings a locale, and the terminals that it comes from all speak UTF-8. */
    options.ascii |= !utf8 && options.action != ACTION_GUEST;
    return options;
}
