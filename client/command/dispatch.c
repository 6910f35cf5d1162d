#include "client/command/dispatch.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <string.h>

#include "client/command/actions.h"
#include "client/command/arguments.h"
#include "client/command/settings.h"
#include "client/command/table.h"
#include "client/command/travel.h"
#include "client/term/screen.h"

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

static enum err run_command(struct call *call, const struct command *command, const char *rest)
{
    const struct model *model = &call->client->model;
    call->command = command;
    call->rest = text_skip_spaces(rest + (strncmp(rest, ": ", 2) == 0));
    if (call->client->refereed && !(command->where & FOR_BOTS))
        return refuse(&call->why, command->request == REQ_HINT ? ERR_NO_HINTS : ERR_WRONG_PLACE,
                      _("That command cannot be used in a match."));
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

/* Puts `say LINE` one Enter away, and says so in `why`. False where nobody could hear it. */
static bool offer_chat(struct client *client, const char *line, struct phrase *why)
{
    if (!client->interactive || client->model.alone || strlen(line) >= TEXT_SIZE)
        return false;
    struct phrase command = phrase_of("%s %s", word_first(_("say TEXT")).text, line);
    phrase_join(why, " ", _("Press Enter to send `%s`."), command.text);
    if (screen_takes_keys(client->show.screen))
        screen_offer(client->show.screen, command.text);
    else
        TEXT_COPY(client->offered, command.text);
    return true;
}

static enum err run_unknown(struct call *call, const char *line, const char *word)
{
    struct client *client = call->client;
    struct phrase offer = {0};
    if (client->interactive && table_answer(client, line))
        return ERR_NONE;
    if (!offer_chat(client, line, &offer))
        return refuse_unknown(&client->model, word, &call->why);
    if (!suggest_command(&client->model, word, &call->why))
        phrase_add(&call->why, _("That is not a command."));
    return refuse(&call->why, ERR_UNKNOWN_COMMAND, " %s", offer.text);
}

static enum err run_line(struct call *call, const char *line, int question)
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
    const struct command *command = verb == NO_VERB ? command_find(word.text) : NULL;
    if (command && (call->client->interactive || !(command->where & AT_TERMINAL)))
        return run_command(call, command, rest);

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

void dispatch_line(struct client *client, const char *line)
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

    enum err err = run_line(&call, spelled_out(&client->model, line), question);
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
