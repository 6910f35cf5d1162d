#include "client/command/command.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <string.h>

#include "client/command/actions.h"
#include "client/command/asides.h"
#include "client/command/help.h"
#include "client/command/offer.h"
#include "client/command/settings.h"
#include "client/command/tournament.h"
#include "client/command/travel.h"
#include "client/command/upkeep.h"
#include "client/show/standings.h"

#define CANCEL_NAMES "cancel cancelar"

/* clang-format off */
const struct command commands[] = {
    {{"play jugar", N_("play GAME [CLOCK]"), N_("wait for a person in this lobby; a clock is like 3+2")},
     NOT_PLAYING | SOCIAL, TAKES_GAME, act_play, REQ_PLAY},
    {{"solo", N_("solo GAME [LEVEL]"), N_("play the computer: easy, normal or hard")},
     NOT_PLAYING, TAKES_GAME_LEVEL, act_solo, REQ_SOLO},
    {{DAILY_NAMES, N_("daily"), N_("sink today's fleet, the same for everyone")},
     NOT_PLAYING, TAKES_NOTHING, act_plainly, REQ_DAILY},
    {{"challenge desafiar retar", N_("challenge NAME GAME [CLOCK]"), N_("ask one person for a game; a clock is like 3+2")},
     NOT_PLAYING | SOCIAL, TAKES_NAME_GAME, act_challenge, REQ_CHALLENGE},
    {{"accept aceptar", N_("accept [NAME]"), N_("say yes to a challenge")},
     NOT_PLAYING | SOCIAL, TAKES_NAME, act_accept, REQ_ACCEPT},
    {{"decline rechazar", N_("decline [NAME]"), N_("say no to a challenge")},
     NOT_PLAYING | SOCIAL, TAKES_NAME, act_decline, REQ_DECLINE},
    {{CANCEL_NAMES, N_("cancel"), N_("stop waiting, and take back your challenge")},
     NOT_PLAYING | SOCIAL, TAKES_NOTHING, act_plainly, REQ_CANCEL},
    {{"rematch revancha again otra", N_("rematch"), N_("play your last opponent again")},
     NOT_PLAYING, TAKES_NOTHING, act_plainly, REQ_REMATCH},

    {{"hint pista", N_("hint"), N_("what the hard computer would do, and why")},
     IN_SOLO_GAME | NEEDS_COACH, TAKES_NOTHING, act_hint, REQ_HINT},
    {{RESIGN_NAMES, N_("resign"), N_("give up the game")},
     AT_A_TABLE, TAKES_NOTHING, act_resign, REQ_RESIGN},
    {{"claim reclamar", N_("claim"), N_("take the win when your opponent is out of time")},
     IN_GAME, TAKES_NOTHING, act_plainly, REQ_CLAIM},
    {{"next siguiente", N_("next [N]"), N_("step forward in a replay or a review")},
     WHILE_STEPPING, TAKES_OTHER, act_next, REQ_REPLAY},
    {{"back anterior atras", N_("back [N]"), N_("step back in a replay or a review")},
     WHILE_STEPPING, TAKES_OTHER, act_back, REQ_REPLAY},
    {{"retry reintentar", N_("retry [N]"), N_("choose again at a review's mistake, and be judged")},
     NOT_PLAYING | NEEDS_MISTAKE, TAKES_OTHER, act_retry, REQ_RETRY},
    {{"leave dejar menu volver", N_("leave"), N_("go back; a game against the computer is kept")},
     NOT_PLAYING | IN_SOLO_GAME, TAKES_NOTHING, act_leave, REQ_LEAVE},
    {{"board tablero mesa", N_("board [PART]"), N_("show the table again, or tell a part: a cell, a row, hits, last")},
     ANYWHERE | NEEDS_TABLE, TAKES_QUESTION, act_board, 0},

    {{"say decir di", N_("say TEXT"), N_("talk to the lobby, or to your table")},
     ANYWHERE | SOCIAL, TAKES_OTHER, act_with_text, REQ_SAY},
    {{"who quien quienes", N_("who [PAGE]"), N_("who is in this lobby")},
     ANYWHERE | SOCIAL, TAKES_OTHER, act_with_page, REQ_WHO},
    {{"ignore ignorar", N_("ignore NAME"), N_("hear no chat or challenge from someone")},
     ANYWHERE | SOCIAL, TAKES_NAME, act_with_name, REQ_IGNORE},
    {{"unignore escuchar", N_("unignore NAME"), N_("hear someone again")},
     ANYWHERE | SOCIAL, TAKES_NAME, act_with_name, REQ_UNIGNORE},
    {{"lobbies salas", N_("lobbies [PAGE]"), N_("list the lobbies")},
     ANYWHERE | SOCIAL, TAKES_OTHER, act_with_page, REQ_LOBBIES},
    {{"join entrar unirse", N_("join LOBBY"), N_("move to a lobby, or make one")},
     NOT_PLAYING | SOCIAL, TAKES_OTHER, act_join, REQ_JOIN},
    {{"games partidas", N_("games [PAGE]"), N_("list the games being played")},
     ANYWHERE | SOCIAL, TAKES_OTHER, act_with_page, REQ_GAMES},
    {{"watch mirar ver", N_("watch NAME"), N_("watch someone's game")},
     NOT_PLAYING | SOCIAL, TAKES_NAME, act_watch, REQ_WATCH},

    {{"tournament torneo", N_("tournament GAME LENGTH [CLOCK]"), N_("start one here, for so many minutes; \"tournament stop\" ends it")},
     ANYWHERE | OPERATOR | SOCIAL, TAKES_GAME_OR_STOP, act_tournament, REQ_TOURNAMENT},
    {{"standings clasificacion posiciones", N_("standings [PAGE]"), N_("how this lobby's tournament stands")},
     ANYWHERE | SOCIAL, TAKES_OTHER, act_standings, REQ_STANDINGS},
    {{"pause pausa pausar", N_("pause [NAME]"), N_("sit out of the tournament; an operator may name someone")},
     ANYWHERE | SOCIAL, TAKES_NAME, act_with_any_name, REQ_PAUSE},
    {{"resume reanudar", N_("resume [NAME]"), N_("be paired again, at once; an operator may name someone")},
     ANYWHERE | SOCIAL, TAKES_NAME, act_with_any_name, REQ_RESUME},

    {{"history historial", N_("history [PAGE]"), N_("list your finished games")},
     ANYWHERE, TAKES_OTHER, act_with_page, REQ_HISTORY},
    {{"replay repeticion repetir", N_("replay [ID]"), N_("step through a finished game")},
     IN_LOBBY | WHILE_STEPPING, TAKES_OTHER, act_with_id, REQ_REPLAY},
    {{"review analizar revisar", N_("review [ID]"), N_("hear the coach on a game of yours")},
     IN_LOBBY | WHILE_STEPPING | NEEDS_COACH, TAKES_OTHER, act_with_id, REQ_REVIEW},
    {{"stats estadisticas", N_("stats [NAME]"), N_("wins, losses and ratings")},
     ANYWHERE, TAKES_NAME, act_with_any_name, REQ_STATS},
    {{"top mejores ranking", N_("top [GAME [PAGE]]"), N_("the best rated players")},
     ANYWHERE | SOCIAL, TAKES_GAME, act_top, REQ_TOP},

    {{"kick expulsar", N_("kick NAME"), N_("disconnect someone")},
     ANYWHERE | OPERATOR, TAKES_NAME, act_with_name, REQ_KICK},
    {{"ban vetar", N_("ban NAME"), N_("keep a name and its key out")},
     ANYWHERE | OPERATOR, TAKES_NAME, act_with_name, REQ_BAN},
    {{"unban readmitir", N_("unban NAME"), N_("let them in again")},
     ANYWHERE | OPERATOR, TAKES_NAME, act_with_name, REQ_UNBAN},
    {{"mute silenciar", N_("mute NAME"), N_("stop someone's chat")},
     ANYWHERE | OPERATOR, TAKES_NAME, act_with_name, REQ_MUTE},
    {{"unmute desilenciar", N_("unmute NAME"), N_("let them chat again")},
     ANYWHERE | OPERATOR, TAKES_NAME, act_with_name, REQ_UNMUTE},
    {{"release liberar", N_("release NAME"), N_("give a name, with its games, to the next key that uses it")},
     ANYWHERE | OPERATOR, TAKES_NAME, act_with_name, REQ_RELEASE},
    {{"announce anunciar", N_("announce TEXT"), N_("talk to everyone on the server")},
     ANYWHERE | OPERATOR, TAKES_OTHER, act_with_text, REQ_ANNOUNCE},
    {{"bans vetos", N_("bans [PAGE]"), N_("list who is banned or muted")},
     ANYWHERE | OPERATOR, TAKES_OTHER, act_with_page, REQ_BANS},
    {{"quiet silencio", N_("quiet on|off"), N_("stop all chat but the operators'")},
     ANYWHERE | OPERATOR, TAKES_OTHER, act_quiet, REQ_QUIET},
    {{"lock cerrar", N_("lock"), N_("shut the door to keys not seen before")},
     ANYWHERE | OPERATOR, TAKES_NOTHING, act_plainly, REQ_LOCK},
    {{"unlock abrir", N_("unlock"), N_("open the door again")},
     ANYWHERE | OPERATOR, TAKES_NOTHING, act_plainly, REQ_UNLOCK},
    {{"erase eliminar", N_("erase NAME"), N_("remove a person and their results for ever")},
     ANYWHERE | OPERATOR, TAKES_NAME, act_erase, REQ_ERASE},

    {{"host invitar servir", N_("host"), N_("start a server, for friends on this network to join")},
     NOT_PLAYING | OWN_ACCOUNT | AT_TERMINAL, TAKES_NOTHING, act_host, 0},
    {{"connect conectar", N_("connect [HOST]"), N_("join a server, by its address or its number")},
     NOT_PLAYING | OWN_ACCOUNT | AT_TERMINAL, TAKES_OTHER, act_connect, 0},
    {{"language idioma lang", N_("language en|es"), N_("English or Spanish")},
     ANYWHERE | AT_TERMINAL, TAKES_OTHER, act_language, 0},
    {{"level nivel", N_("level easy|normal|hard"), N_("how well the computer plays in new games")},
     NOT_PLAYING | AT_TERMINAL, TAKES_OTHER, act_level, 0},
    {{"look aspecto", N_("look art|marks"), N_("draw in 256 colors, or with simple marks")},
     ANYWHERE | AT_TERMINAL, TAKES_OTHER, act_look, 0},
    {{"plain texto", N_("plain on|off"), N_("whole sentences and no pictures, for screen readers")},
     ANYWHERE | AT_TERMINAL, TAKES_OTHER, act_plain, 0},
    {{"browse buscar", N_("browse on|off"), N_("list this network's servers at the front door")},
     NOT_PLAYING | OWN_ACCOUNT | AT_TERMINAL, TAKES_OTHER, act_browse, 0},

    {{"rules reglas", N_("rules [GAME]"), N_("how a game is played")},
     ANYWHERE, TAKES_GAME, act_rules, 0},
    {{"name nombre", N_("name NAME"), N_("be someone else from the next start")},
     NOT_PLAYING | OWN_ACCOUNT, TAKES_OTHER, act_name, 0},
    {{"bell timbre", N_("bell on|off"), N_("ring when a game starts, or your turn comes after a wait")},
     ANYWHERE | SOCIAL, TAKES_OTHER, act_bell, 0},
    {{HELP_NAMES, N_("help [COMMAND]"), N_("list the commands, or explain one")},
     ANYWHERE, TAKES_COMMAND, act_help, 0},
    {{QUIT_NAMES, N_("quit"), N_("leave naval, without resigning")},
     ANYWHERE, TAKES_NOTHING, act_quit, 0},
};
/* clang-format on */

const int command_count = COUNT(commands);

int command_place(const struct model *model)
{
    const struct board *board = &model->board;
    if (board_is_played(board))
        return board->summary.level ? IN_SOLO_GAME : IN_GAME;
    if (board->mode == BOARD_LIVE)
        return WHILE_WATCHING;
    return board->mode == BOARD_REPLAY || board_is_coached(board) ? WHILE_STEPPING : IN_LOBBY;
}

/* The daily fleet has a review, but no hints. */
static bool has_coach(const struct board *board)
{
    if (board->mode == BOARD_ENDED)
        return board_has_review(board);
    return board->ui->coach && !(board_is_daily(board) && board_is_played(board));
}

/* A table, the standings, or a server that was reached from the front door. */
static bool has_something_to_leave(const struct model *model)
{
    return model->board.mode != BOARD_NONE || standings_are_shown(model) ||
           (model->door && !model->alone);
}

const struct verb *verb_offered(const struct model *model, int n, const struct command **command)
{
    const struct board *board = &model->board;
    *command = NULL;
    for (int i = 0; board_takes_moves(board) && i < board->ui->verb_count; i++)
        if ((!board->ui->offers || board->ui->offers(board, i)) && n-- == 0)
            return &board->ui->verbs[i];

    int hidden = (model->alone ? SOCIAL : 0) | (model->guest ? OWN_ACCOUNT : 0) |
                 (model->at_terminal ? 0 : AT_TERMINAL) |
                 (model->welcome.is_operator ? 0 : OPERATOR) |
                 (board->mode == BOARD_NONE ? NEEDS_TABLE : 0) |
                 (board_is_coached(board) && model_can_retry(model) ? 0 : NEEDS_MISTAKE) |
                 (board->mode != BOARD_NONE && !has_coach(board) ? NEEDS_COACH : 0);
    for (*command = commands; *command < commands + command_count; ++*command)
        if (((*command)->where & command_place(model)) && !((*command)->where & hidden) &&
            ((*command)->act != act_leave || has_something_to_leave(model)) && n-- == 0)
            return &(*command)->verb;
    return NULL;
}

static bool suggest_command(const struct model *model, const char *word, struct phrase *why)
{
    const struct command *command;
    const struct verb *nearest = NULL, *verb;
    int least = strlen(word) < 3 ? 0 : strlen(word) < 6 ? 2 : 3;
    for (int i = 0; (verb = verb_offered(model, i, &command)); i++) {
        int distance = word_distance(word, verb->names);
        if (distance < least) {
            least = distance;
            nearest = verb;
        }
    }

    if (nearest)
        phrase_add(why, _("There is no command \"%s\". Did you mean `%s`?"), word,
                   word_first(_(nearest->usage)).text);
    return nearest;
}

enum err refuse_unknown(const struct model *model, const char *word, struct phrase *why)
{
    if (suggest_command(model, word, why))
        return ERR_UNKNOWN_COMMAND;
    if (model->alone)
        return refuse(why, ERR_UNKNOWN_COMMAND,
                      _("That is not a command. Type `help` to see them."));
    return refuse(why, ERR_UNKNOWN_COMMAND,
                  _("That is not a command. Type `help` to see them, or `say TEXT` to chat."));
}

static int find_verb(const struct game_ui *ui, const char *word)
{
    for (int i = 0; i < ui->verb_count; i++)
        if (word_among(word, ui->verbs[i].names))
            return i;
    return NO_VERB;
}

static enum err refuse_elsewhere(const struct model *model, const struct command *command,
                                 struct phrase *why)
{
    int place = command_place(model);
    if (command->request == REQ_HINT && place == IN_GAME)
        return ERR_NO_HINTS;
    if (command->request == REQ_LEAVE)
        return ERR_CANNOT_LEAVE;
    if (command->request == REQ_CLAIM && place == IN_SOLO_GAME)
        return ERR_NOT_OVERDUE;
    if (command->where & AT_A_TABLE)
        return ERR_NO_GAME;
    if (place == IN_GAME)
        return refuse(why, ERR_IN_GAME, _("You are in a game. Finish it first, or `resign`."));
    if (place == IN_SOLO_GAME)
        return refuse(why, ERR_IN_GAME,
                      _("You are in a game. Type `leave` to keep it for later, or `resign`."));
    if (place == WHILE_WATCHING && (command->where & IN_LOBBY))
        return refuse(why, ERR_WRONG_PLACE, _("You are watching a game. Type `leave` first."));
    return refuse(why, ERR_WRONG_PLACE,
                  _("That is for stepping through a `replay` or a `review`."));
}

static enum err refuse_in_match(const struct command *command, struct phrase *why)
{
    command_action *act = command->act;
    if (act == act_resign || act == act_board || act == act_rules || act == act_help)
        return ERR_NONE;
    return refuse(why, act == act_hint ? ERR_NO_HINTS : ERR_WRONG_PLACE,
                  _("That command cannot be used in a match."));
}

static enum err run_command(struct call *call, const struct command *command, const char *rest)
{
    const struct model *model = &call->client->model;
    call->command = command;
    call->rest = text_skip_spaces(rest + (strncmp(rest, ": ", 2) == 0));
    enum err err = call->client->refereed ? refuse_in_match(command, &call->why) : ERR_NONE;
    if (err)
        return err;
    if (model->guest && (command->where & OWN_ACCOUNT))
        return refuse(&call->why, ERR_WRONG_PLACE, _("A guest cannot use that command."));
    if (!(command->where & command_place(model)))
        return refuse_elsewhere(model, command, &call->why);
    if (command->argument == TAKES_NOTHING && *skip_separators(rest))
        return refuse_usage(call);
    return command->act(call);
}

/* In "fireb7" the verb has swallowed the first cell's letter. */
static int find_glued_verb(const struct game_ui *ui, struct word word, const char **rest)
{
    size_t length = strlen(word.text);
    if (length < 2 || !isdigit((unsigned char)*skip_separators(*rest)))
        return NO_VERB;
    word.text[length - 1] = '\0';
    int verb = find_verb(ui, word.text);
    *rest -= verb != NO_VERB;
    return verb;
}

static bool is_address(const char *line)
{
    struct in_addr address;
    return inet_pton(AF_INET, phrase_of("%.*s", (int)strcspn(line, ":"), line).text, &address) == 1;
}

static enum err run_outside_game(struct call *call, const char *line, const char *word)
{
    for (int i = 0; i < GAME_COUNT; i++)
        if (find_verb(game_uis[i], word) != NO_VERB)
            return board_takes_moves(&call->client->model.board)
                       ? refuse(&call->why, ERR_BAD_MOVE,
                                _("This game has no \"%s\". `help` lists its moves."), word)
                       : ERR_NO_GAME;
    call->rest = line;
    if (!(command_place(&call->client->model) & NOT_PLAYING))
        return ERR_UNKNOWN_COMMAND;
    if (call->client->model.door && call->client->model.alone && is_address(line))
        return act_connect(call);
    enum err err = act_choose(call);
    return err == ERR_UNKNOWN_COMMAND ? act_bare_setting(call) : err;
}

static enum err run_unknown(struct call *call, const char *line, const char *word)
{
    struct client *client = call->client;
    struct phrase offer = {0};
    if (client->interactive && aside_answer(client, line))
        return ERR_NONE;
    if (!aside_offer_chat(client, line, &offer))
        return refuse_unknown(&client->model, word, &call->why);
    if (!suggest_command(&client->model, word, &call->why))
        phrase_add(&call->why, _("That is not a command."));
    return refuse(&call->why, ERR_UNKNOWN_COMMAND, " %s", offer.text);
}

static enum err dispatch(struct call *call, const char *line, int question)
{
    const struct board *board = &call->client->model.board;
    struct word word;
    const char *rest = word_take(&word, line);
    bool playing = board_takes_moves(board);

    if (playing && question && word_among(word.text, CANCEL_NAMES))
        return act_board(&(struct call){.client = call->client, .rest = ""});
    /* `play 2`, as a review words it, asks for no new game. */
    if (call->client->interactive && board->mode == BOARD_REVIEW &&
        find_verb(board->ui, word.text) != NO_VERB &&
        isdigit((unsigned char)*skip_separators(rest)))
        return ERR_NO_GAME;
    int verb = playing ? find_verb(board->ui, word.text) : NO_VERB;
    for (int i = 0; verb == NO_VERB && i < command_count; i++)
        if (word_among(word.text, commands[i].verb.names) &&
            (call->client->interactive || !(commands[i].where & AT_TERMINAL)))
            return run_command(call, &commands[i], rest);

    if (playing && verb == NO_VERB)
        verb = find_glued_verb(board->ui, word, &rest);
    call->rest = verb == NO_VERB ? line : rest;
    enum err err = playing ? act_in_game(call, verb, question) : ERR_UNKNOWN_COMMAND;
    if (err == ERR_UNKNOWN_COMMAND)
        err = run_outside_game(call, line, word.text);
    return err == ERR_UNKNOWN_COMMAND ? run_unknown(call, line, word.text) : err;
}

static const char *spelled_out(const struct model *model, const char *line)
{
    line += *line == '/'; /* as in other chat programs */
    if (strncmp(line, "¡", strlen("¡")) == 0 || strncmp(line, "¿", strlen("¿")) == 0)
        line += strlen("¡");
    const char *rest = skip_word(line, "al me");
    if (rest && skip_word(rest, "azar rindo"))
        return rest;
    /* What a host's screen gives for the shell is also typed here. */
    rest = skip_word(line, "naval");
    if (rest && model->at_terminal && skip_word(rest, "connect host solo daily"))
        return rest;
    if (*model->challenges[0].name && (word_is_yes(line) || word_is_no(line)))
        return word_is_yes(line) ? "accept" : "decline";
    return strcmp(line, "?") == 0 ? "help" : line;
}

/* For a move where no game is being played. NULL if the error's own sentence will do. */
static const char *instead_of_a_move(const struct model *model)
{
    const struct board *board = &model->board;
    switch (board->mode) {
    case BOARD_ENDED:
        if (board_is_daily(board))
            return board_has_review(board) ? N_("The game is over. Type `review` or `leave`.")
                                           : NULL;
        return board_has_review(board)
                   ? N_("The game is over. Type `rematch`, `review` or `leave`.")
                   : N_("The game is over. Type `rematch` or `leave`.");
    case BOARD_LIVE:
        return board_is_played(board) ? NULL : N_("You are watching a game. Type `leave` first.");
    case BOARD_REVIEW:
        return model_can_retry(model) ? N_("Type `retry` to choose again here.") : NULL;
    case BOARD_RETRY:
        return N_("This is only a retry. Make a move, or type `back` to see the coach's.");
    default:
        return NULL;
    }
}

void command_run(struct client *client, const char *line)
{
    char offered[LINE_SIZE];
    TEXT_COPY(offered, client->offered);
    *client->offered = '\0';
    line = text_skip_spaces(*line ? line : offered);
    if (!*line)
        return;
    struct call call = {.client = client};
    int question = client->model.board.question;
    bool was_open = session_open_request(client->session);
    client->model.board.question = 0;

    enum err err = dispatch(&call, spelled_out(&client->model, line), question);
    const char *instead = err == ERR_NO_GAME ? instead_of_a_move(&client->model) : NULL;
    if (instead)
        phrase_add(&call.why, "%s", phrase_marked(_(instead)).text);
    if (err && !call.why.length)
        phrase_add(&call.why, "%s", _(err_sentence(err)));
    bool awaited = client->question || (!was_open && session_open_request(client->session) &&
                                        client->purpose == FOR_COMMAND);
    if (!awaited)
        client->show.presenter->answer(&client->show, NULL, err ? err_name(err) : NULL,
                                       call.why.text);
}
