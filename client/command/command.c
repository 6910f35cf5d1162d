#include "client/command/command.h"

#include <string.h>

#include "client/command/actions.h"
#include "client/command/help.h"
#include "client/command/settings.h"
#include "client/command/table.h"
#include "client/command/tournament.h"
#include "client/command/travel.h"
#include "client/show/standings.h"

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
     AT_A_TABLE | FOR_BOTS, TAKES_NOTHING, act_resign, REQ_RESIGN},
    {{"claim reclamar", N_("claim"), N_("take the win when your opponent is out of time")},
     IN_GAME, TAKES_NOTHING, act_plainly, REQ_CLAIM},
    {{"next siguiente", N_("next [N]"), N_("step forward in a replay or a review")},
     WHILE_STEPPING, TAKES_OTHER, act_next, REQ_REPLAY},
    {{"back anterior atras", N_("back [N]"), N_("step back in a replay or a review")},
     WHILE_STEPPING, TAKES_OTHER, act_back, REQ_REPLAY},
    {{"retry reintentar", N_("retry [N]"), N_("choose again at a review's mistake, and be judged")},
     NOT_PLAYING | NEEDS_MISTAKE, TAKES_OTHER, act_retry, REQ_RETRY},
    {{"leave dejar menu volver", N_("leave"), N_("go back; a game against the computer is kept")},
     NOT_PLAYING | IN_SOLO_GAME | NEEDS_WAY_BACK, TAKES_NOTHING, act_leave, REQ_LEAVE},
    {{"board tablero mesa", N_("board [PART]"), N_("show the table again, or tell a part: a cell, a row, hits, last")},
     ANYWHERE | NEEDS_TABLE | FOR_BOTS, TAKES_QUESTION, act_board, 0},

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
    {{CONNECT_NAMES, N_("connect [HOST]"), N_("join a server, by its address or its number")},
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
     ANYWHERE | FOR_BOTS, TAKES_GAME, act_rules, 0},
    {{"name nombre", N_("name NAME"), N_("be someone else from the next start")},
     NOT_PLAYING | OWN_ACCOUNT, TAKES_OTHER, act_name, 0},
    {{"bell timbre", N_("bell on|off"), N_("ring when a game starts, or your turn comes after a wait")},
     ANYWHERE | SOCIAL, TAKES_OTHER, act_bell, 0},
    {{HELP_NAMES, N_("help [COMMAND]"), N_("list the commands, or explain one")},
     ANYWHERE | FOR_BOTS, TAKES_COMMAND, act_help, 0},
    {{QUIT_NAMES, N_("quit"), N_("leave naval, without resigning")},
     ANYWHERE, TAKES_NOTHING, act_quit, 0},
};
/* clang-format on */

const int command_count = COUNT(commands);

const struct command *command_find(const char *word)
{
    for (int i = 0; i < command_count; i++)
        if (word_among(word, commands[i].verb.names))
            return &commands[i];
    return NULL;
}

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
                 (has_something_to_leave(model) ? 0 : NEEDS_WAY_BACK) |
                 (board_is_coached(board) && model_can_retry(model) ? 0 : NEEDS_MISTAKE) |
                 (board->mode != BOARD_NONE && !has_coach(board) ? NEEDS_COACH : 0);
    int place = command_place(model);
    for (*command = commands; *command < commands + command_count; ++*command)
        if (((*command)->where & place) && !((*command)->where & hidden) && n-- == 0)
            return &(*command)->verb;
    return NULL;
}

bool suggest_command(const struct model *model, const char *word, struct phrase *why)
{
    const struct command *command;
    const struct verb *nearest = NULL, *verb;
    int least = strlen(word) < 3 ? 0 : strlen(word) < 6 ? SLIPS_MOST : SLIPS_MOST + 1;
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
