#include "client/options.h"

#include <stdlib.h>
#include <string.h>

#include "client/show/present.h"
#include "common/sys/charset.h"
#include "common/sys/system.h"

enum { EXIT_USAGE = 2, MILLION = 1000000 };
enum { GUESTS_USUAL = 60, IDLE_SECONDS_USUAL = 1800, GAMES_USUAL = 100, MOVE_MS_USUAL = 1000 };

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
    int least, most;     /* arguments */
    const char *letters; /* of the options that go with it alone */
} actions[] = {
    [ACTION_SOLO] = {"solo play jugar", 0, 2},
    [ACTION_CONNECT] = {"connect conectar", 0, 1},
    [ACTION_HOST] = {"host servir invitar", 0, 0, "ST"},
    [ACTION_DISCOVER] = {"discover buscar", 0, 0},
    [ACTION_GUEST] = {"guest invitado invitada", 0, 1, "GI"},
    [ACTION_STATUS] = {"status estado", 0, 1},
    [ACTION_EXPORT] = {"export exportar", 0, 1, "ic"},
    [ACTION_MATCH] = {"match duelo", 1 + SEATS, 1 + PLAYERS_MOST, "gsML"},
    [ACTION_FORGET] = {"forget olvidar", 1, 1},
    [ACTION_KEY] = {"key clave", 0, 0},
};

static _Noreturn void help(void)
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
             "--password-file, --grace and --move-time.\n"
             "guest takes --max-guests N and --idle SECONDS.\n"
             "export takes --id N, for one tournament, and --separator ';'.\n"
             "match takes --games N, --seed N, --move-ms N and --log DIR; a PLAYER is a level\n"
             "or a shell command.\n"
             "See naval(6).\n"),
           names.text);
    exit(EXIT_SUCCESS);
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

static int number(const struct option *option, int least, int most)
{
    int value;
    if (!text_to_int(optarg, least, most, &value))
        mistake(_("--%s takes a whole number from %d to %d, not \"%s\"."), option->name, least,
                most, charset_decode(optarg));
    return value;
}

static void pass_option_on(struct options *options, const struct option *option)
{
    static char spelled[COUNT(client_options)][WORD_SIZE];
    char *word = spelled[option - client_options];
    bool is_text = strcmp(option->name, "title") == 0; /* a path is bytes, and stays as it is */
    snprintf(word, WORD_SIZE, "--%s", option->name);
    pass_on(options, word, is_text ? charset_decode(optarg) : optarg);
}

static void take_switch(struct options *options, int letter)
{
    options->plain |= letter == 'P';
    options->json |= letter == 'j';
    options->ascii |= letter == 'a';
    options->no_mouse |= letter == 'm';
    options->no_bell |= letter == 'b';
    options->no_browse |= letter == 'B';
}

static void take_option(struct options *options, const struct option *option)
{
    struct name name;
    switch (option->val) {
    case 'n':
        if (name_parse(&name, charset_decode(optarg)))
            mistake("%s", _(err_sentence(ERR_BAD_NAME)));
        TEXT_COPY(options->name, name.shown);
        break;
    case 'p':
        options->target.port = number(option, 0, UINT16_MAX);
        options->port = optarg;
        break;
    case 'f':
        if (!fingerprint_parse(&options->fingerprint, optarg))
            mistake(_("A fingerprint is SHA256: and 43 more characters, as navald prints it."));
        break;
    case 'l':
        if (!language_read(charset_decode(optarg)))
            mistake(_("--lang takes en or es."));
        options->has_language = true;
        break;
    case 'G':
        options->guests_most = number(option, 1, MILLION);
        break;
    case 'I':
        options->idle_seconds = number(option, 1, MILLION);
        break;
    case 'i':
        options->tournament = number(option, 1, INT32_MAX);
        break;
    case 'c':
        if (strlen(optarg) != 1 || !strchr(",;|\t", *optarg))
            mistake(_(
                "--separator takes a comma, a semicolon, a bar or a tab, as in --separator ';'."));
        options->separator = *optarg;
        break;
    case 'g':
        options->match.games = number(option, 1, MILLION);
        break;
    case 's':
        options->match.seed = number(option, 0, INT32_MAX);
        break;
    case 'M':
        options->match.move_ms = number(option, 1, MILLION);
        break;
    case 'L':
        options->match.log = optarg;
        break;
    case 'T':
        number(option, 0, MILLION);
        pass_option_on(options, option);
        break;
    case 'S':
        pass_option_on(options, option);
        break;
    case 'V':
        puts("naval " VERSION);
        exit(EXIT_SUCCESS);
    default:
        take_switch(options, option->val);
    }
}

static void take_options(struct options *options, int argc, char **argv, bool *given)
{
    for (int letter, index = 0;
         (letter = getopt_long(argc, argv, ":h", client_options, &index)) != -1;) {
        const char *typed = argv[optind - 1];
        if (letter == ':')
            mistake(_("%s needs a value."), typed);
        if (letter == '?')
            mistake(_("There is no option %s."),
                    optopt && typed[1] != '-' ? phrase_of("-%c", optopt).text : typed);
        if (letter == 'h')
            help();
        take_option(options, &client_options[index]);
        given[index] = true;
    }
}

/* First of all, so that even a mistake is told in the right language. */
static void find_language(int argc, char **argv)
{
    char **words = xalloc((argc + 1) * sizeof *words);
    memcpy(words, argv, (argc + 1) * sizeof *words);
    opterr = 0;
    for (int letter; (letter = getopt_long(argc, words, "h", client_options, NULL)) != -1;)
        if (letter == 'l' && language_read(charset_decode(optarg)))
            language_choose(language_read(charset_decode(optarg)));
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
    if (count > 0 && !(match->ui = game_ui_find(charset_decode(words[0]))))
        mistake(_("There is no game called \"%s\"."), charset_decode(words[0]));
    if (count < actions[ACTION_MATCH].least || count > actions[ACTION_MATCH].most)
        mistake(
            _("A match takes a game and from 2 to %d players, as in `naval match classic ./mine.py hard`."),
            PLAYERS_MOST);
    match->player_count = count - 1;
    match->commands = words + 1;
    for (int i = 0; i < match->player_count; i++) {
        match->players[i] = charset_decode(match->commands[i]);
        if (!*text_skip_spaces(match->players[i]))
            mistake(_("A player is a level or a shell command, and cannot be empty."));
    }
}

static void take_game(struct options *options, const char *game, const char *level)
{
    if (!(options->game = solo_game(game)))
        mistake(_("There is no game called \"%s\"."), game);
    if (level && options->game == &daily_ui)
        mistake(_("\"%s\" is one word too many."), level);
    if (level && !(options->level = level_read(level)))
        mistake("%s", _(err_sentence(ERR_UNKNOWN_LEVEL)));
}

static void take_server(struct target *target, const char *word)
{
    if (!target_parse(target, word, target->port))
        mistake(
            _("\"%s\" is not HOST, HOST:PORT or [ADDRESS]:PORT, with one port from 1 to 65535."),
            word);
}

static bool defaults_to_localhost(enum action action)
{
    return action == ACTION_GUEST || action == ACTION_STATUS || action == ACTION_EXPORT;
}

static void take_arguments(struct options *options, int count, char **words)
{
    enum action action = options->action;
    for (int i = 0; i < count; i++)
        words[i] = charset_decode(words[i]);
    if (action == ACTION_EXPORT) {
        take_table(options, count > 0 ? *words++ : "");
        count--;
    }
    if (count < actions[action].least)
        mistake(_("Name the server, as HOST or HOST:PORT."));
    if (count > actions[action].most)
        mistake(_("\"%s\" is one word too many."), words[actions[action].most]);

    if (count > 0 && action == ACTION_SOLO)
        take_game(options, words[0], count > 1 ? words[1] : NULL);
    else if (count > 0 || defaults_to_localhost(action))
        take_server(&options->target, count > 0 ? words[0] : "localhost");
}

static enum action find_action(const char *word)
{
    if (word_among(word, HELP_NAMES))
        help();
    for (int action = 0; action < COUNT(actions); action++)
        if (word_among(word, actions[action].names))
            return action;
    mistake(_("naval cannot \"%s\". To join a server, type `naval connect HOST`."), word);
}

static void take_words(struct options *options, int count, char **words)
{
    options->bare = count == 0;
    /* `naval classic` is short for `naval solo classic`. */
    if (count > 0 && !solo_game(charset_decode(words[0]))) {
        options->action = find_action(charset_decode(*words++));
        count--;
    }
    if (options->action == ACTION_MATCH)
        take_players(&options->match, count, words);
    else
        take_arguments(options, count, words);
}

static void check_belonging(const struct option *option, enum action action)
{
    for (enum action owner = 0; owner < COUNT(actions); owner++)
        if (owner != action && actions[owner].letters &&
            strchr(actions[owner].letters, option->val))
            mistake(_("--%s is an option of `naval %s`."), option->name,
                    word_first(actions[owner].names).text);
}

static void check_together(const struct options *options, const bool *given)
{
    if (options->plain && options->json)
        mistake(_("Choose one of --plain and --json."));
    for (int i = 0; i < COUNT(client_options); i++)
        if (given[i])
            check_belonging(&client_options[i], options->action);
    if (options->port && options->action != ACTION_HOST) {
        if (!*options->target.host)
            mistake(_("--port goes with a HOST, or with `naval host`."));
        if (!text_to_int(options->port, 1, UINT16_MAX, &(int){0}))
            mistake(_("A server's port is from 1 to 65535."));
    }
    if (*options->fingerprint.text && options->action != ACTION_CONNECT &&
        !defaults_to_localhost(options->action))
        mistake(_("--fingerprint goes with `naval connect`."));
}

struct options options_parse(int argc, char **argv)
{
    struct options options = {
        .guests_most = GUESTS_USUAL,
        .idle_seconds = IDLE_SECONDS_USUAL,
        .separator = ',',
        .match.games = GAMES_USUAL,
        .match.move_ms = MOVE_MS_USUAL,
        .match.seed = (int)(random_seed() % MILLION),
    };
    bool given[COUNT(client_options)] = {0};
    bool utf8 = language_start();
    charset_start();
    find_language(argc, argv);

    take_options(&options, argc, argv, given);
    take_words(&options, argc - optind, argv + optind);
    check_together(&options, given);
    if (options.port && options.action == ACTION_HOST)
        pass_on(&options, "--port", options.port);
    if (options.json)
        charset_stop();
    /* ssh seldom brings a locale, and the terminals that it comes from all speak UTF-8. */
    options.ascii |= !utf8 && options.action != ACTION_GUEST;
    return options;
}
