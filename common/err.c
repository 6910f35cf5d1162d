#include "common/err.h"

#include <string.h>

static const struct {
    const char *name, *sentence;
} errors[ERR_COUNT] = {
    [ERR_NONE] = {"none", ""},

    [ERR_BAD_MOVE] = {"bad_move", N_("That is not a move of this game.")},
    [ERR_NOT_YOUR_TURN] = {"not_your_turn", N_("It is not your turn.")},
    [ERR_STALE_MOVE] = {"stale_move", N_("The game has moved on since that move was chosen.")},
    [ERR_OFF_GRID] = {"off_grid",
                      N_("That is off the grid: columns run from A to J, and rows from 1 to 10.")},
    [ERR_OVERLAP] = {"overlap", N_("Ships may touch, but not overlap.")},
    [ERR_FLEET_INCOMPLETE] = {"fleet_incomplete", N_("Some ships are still to be placed.")},
    [ERR_FLEET_COMPLETE] = {"fleet_complete", N_("Every ship is placed already.")},
    [ERR_STILL_PLACING] = {"still_placing", N_("Nobody fires until both fleets are ready.")},
    [ERR_ALREADY_FIRED] = {"already_fired", N_("That cell was already fired at.")},
    [ERR_ALREADY_CHOSEN] = {"already_chosen", N_("That cell is already in this salvo.")},
    [ERR_SALVO_FULL] = {"salvo_full", N_("That is more shots than this turn has.")},
    [ERR_SALVO_INCOMPLETE] = {"salvo_incomplete", N_("That is fewer shots than this turn has.")},
    [ERR_NO_SUCH_SLOT] = {"no_such_slot", N_("Cards are numbered from 1 to 4.")},
    [ERR_EMPTY_SLOT] = {"empty_slot", N_("That slot is empty.")},
    [ERR_NO_MATCH] = {"no_match",
                      N_("That card matches neither the color nor the number of the center.")},
    [ERR_NOTHING_TO_UNDO] = {"nothing_to_undo", N_("There is nothing to take back.")},

    [ERR_UNKNOWN_COMMAND] = {"unknown_command", N_("There is no such command.")},
    [ERR_USAGE] = {"usage", N_("That command was not understood.")},
    [ERR_WRONG_PLACE] = {"wrong_place", N_("That command cannot be used just now.")},
    [ERR_BAD_TEXT] = {"bad_text", N_("Text must be UTF-8, without control characters.")},
    [ERR_TOO_LONG] = {"too_long", N_("That is too long.")},
    [ERR_BAD_NAME] = {"bad_name", N_("A name has 1 to 24 characters, all of them visible.")},
    [ERR_LINK_LOST] = {"link_lost", N_("The connection broke, so that may not have arrived.")},

    [ERR_UNKNOWN_GAME] = {"unknown_game", N_("There is no such game.")},
    [ERR_UNKNOWN_LEVEL] = {"unknown_level", N_("The levels are easy, normal and hard.")},
    [ERR_NO_GAME] = {"no_game", N_("You are not in a game.")},
    [ERR_IN_GAME] = {"in_game", N_("You are in a game already.")},
    [ERR_OTHER_LEVEL] = {"other_level",
                         N_("You have an unfinished game of that kind at another level.")},
    [ERR_CANNOT_LEAVE] = {"cannot_leave",
                          N_("A game against a person cannot be set aside: finish it or resign.")},
    [ERR_NOT_OVERDUE] =
        {"not_overdue",
         N_("You can claim only while you wait for an opponent who is out of time.")},
    [ERR_NO_HINTS] = {"no_hints", N_("Hints are given only against the computer.")},
    [ERR_NO_SUCH_RECORD] = {"no_such_record", N_("There is no finished game with that number.")},
    [ERR_NOT_YOUR_GAME] = {"not_your_game", N_("Only a game's own players can have it reviewed.")},
    [ERR_NONE_FINISHED] = {"none_finished", N_("You have not finished a game here yet.")},
    [ERR_NO_COACH] = {"no_coach", N_("That game has no coach.")},
    [ERR_NO_WATCHING] = {"no_watching",
                         N_("That is a try at the daily fleet, and would give it away.")},

    [ERR_NOT_WAITING] = {"not_waiting", N_("You are not waiting for anyone.")},
    [ERR_NO_SUCH_PLAYER] = {"no_such_player", N_("Nobody here has that name.")},
    [ERR_YOURSELF] = {"yourself", N_("That is your own name.")},
    [ERR_PLAYER_BUSY] = {"player_busy", N_("That player is in a game just now.")},
    [ERR_PLAYER_GONE] = {"player_gone", N_("That player has left.")},
    [ERR_NOT_PLAYING] = {"not_playing", N_("That player is not in a game.")},
    [ERR_NO_CHALLENGE] = {"no_challenge", N_("No such challenge is waiting for your answer.")},
    [ERR_WHICH_CHALLENGE] = {"which_challenge",
                             N_("Several people have challenged you: add the name of one.")},
    [ERR_MUTED] = {"muted", N_("The operator has muted you.")},
    [ERR_QUIET] = {"quiet", N_("The operator has turned chat off for now.")},
    [ERR_NOT_OPERATOR] = {"not_operator", N_("Only the server's operator may do that.")},
    [ERR_PROTECTED] = {"protected", N_("That cannot be done to the host.")},

    [ERR_BAD_CLOCK] =
        {"bad_clock",
         N_("A clock is like 3+2: three minutes each, and two seconds more for each move. 45s+1 starts from 45 seconds.")},
    [ERR_BAD_LENGTH] =
        {"bad_length",
         N_("A tournament's length is in minutes, like 40, or in seconds, like 90s.")},
    [ERR_NO_TOURNAMENT] = {"no_tournament", N_("There is no tournament here.")},
    [ERR_TOURNAMENT_RUNNING] = {"tournament_running", N_("This lobby has a tournament already.")},
    [ERR_IN_TOURNAMENT] = {"in_tournament",
                           N_("You are in the tournament. Pause first to play something else.")},
    [ERR_KEPT_OUT] = {"kept_out",
                      N_("The operator has paused you, and only they can let you back.")},
    [ERR_RESIGNED_TWICE] = {"resigned_twice",
                            N_("You resigned two games running, so you sit out for two minutes.")},

    [ERR_NAME_TAKEN] = {"name_taken",
                        N_("That name belongs to another key. If it is yours and you "
                           "have changed machines, ask the server's operator to release "
                           "it.")},
    [ERR_NAME_MISLEADS] =
        {"name_taken",
         N_("That name looks too much like another that is in use here. Choose a different one.")},
    [ERR_NAME_IN_USE] = {"name_in_use",
                         N_("That name is connected from another terminal just now.")},
    [ERR_PASSWORD_NEEDED] = {"password_needed", N_("This server needs a password.")},
    [ERR_WRONG_PASSWORD] = {"wrong_password", N_("That is not the server's password.")},
    [ERR_BANNED] = {"banned", N_("The operator has banned you from this server.")},
    [ERR_LOCKED] = {"locked",
                    N_("The operator has closed this server to newcomers. Ask them to unlock it.")},
    [ERR_KICKED] = {"kicked", N_("The operator has disconnected you.")},
    [ERR_RELEASED] = {"released", N_("The operator has released your name.")},
    [ERR_ERASED] = {"erased", N_("The operator has erased your name and your results.")},
    [ERR_REPLACED] = {"replaced", N_("Another connection has taken over your name. To play from "
                                     "two terminals, give each its own --name.")},
    [ERR_SHUTDOWN] = {"shutdown", N_("The server is stopping.")},

    [ERR_SERVER_FULL] = {"server_full", N_("The server is full. Try again later.")},
    [ERR_ADDRESS_FULL] = {"address_full", N_("There are too many connections from your address.")},
    [ERR_TOO_MANY_NAMES] = {"too_many_names",
                            N_("No more new names are allowed for your key or address just "
                               "now. Use one that you have used before.")},
    [ERR_TOO_MANY_LOBBIES] = {"too_many_lobbies", N_("The server has no room for another lobby.")},
    [ERR_TOO_MANY_IGNORED] = {"too_many_ignored", N_("You cannot ignore any more players.")},
    [ERR_BUSY] = {"busy", N_("The server is busy. Try again in a moment.")},
    [ERR_TOO_MUCH_CHAT] = {"busy", N_("Too many are talking at once. Say it again in a moment.")},
    [ERR_STORAGE] = {"storage", N_("The server could not save that, so nothing has changed. Try "
                                   "again in a moment.")},
    [ERR_STORAGE_BUSY] = {"storage", N_("Another program is using the server's database, so "
                                        "nothing has changed. Try again in a moment.")},
    [ERR_STORAGE_FULL] = {"storage", N_("The server's disk is full, so nothing has changed. Try "
                                        "again once there is room.")},
    [ERR_STORAGE_DAMAGED] = {"storage", N_("What the server had stored for that is damaged. Tell "
                                           "whoever runs it.")},
    [ERR_STORAGE_GONE] = {"storage",
                          N_("The server's database has been moved, deleted or replaced, "
                             "so it cannot save. Tell whoever runs it.")},
    [ERR_TOO_SLOW] = {"too_slow", N_("The greeting took too long.")},
    [ERR_MALFORMED] = {"malformed", N_("The server was sent a message that it could not read.")},
    [ERR_UNKNOWN_REQUEST] = {"unknown_request", N_("This server is too old for that command.")},
    [ERR_NEEDS_NEWER] = {"needs_newer", N_("That needs a newer naval than yours.")},
    [ERR_THEY_NEED_NEWER] = {"they_need_newer", N_("That player needs a newer naval for that.")},
    [ERR_OTHER] = {"other", N_("The server refused that.")},

    [ERR_CANNOT_START] = {"cannot_start", N_("A file or a program that is needed cannot be used.")},
    [ERR_UNREACHABLE] = {"unreachable", N_("The server cannot be reached.")},
    [ERR_KEY_CHANGED] = {"key_changed", N_("The server's key is not the one that was expected.")},
    [ERR_BAD_SERVER] =
        {"bad_server",
         N_("The server sent something that makes no sense; tell its host, or upgrade naval.")},
};

const char *err_name(enum err err)
{
    return errors[err].name;
}

const char *err_sentence(enum err err)
{
    return errors[err].sentence;
}

enum err err_find(const char *name)
{
    for (enum err err = ERR_NONE + 1; err < ERR_COUNT; err++)
        if (strcmp(errors[err].name, name) == 0)
            return err;
    return ERR_OTHER;
}

enum err err_identify(const char *name, const char *sentence)
{
    for (enum err err = ERR_NONE + 1; err < ERR_COUNT; err++)
        if (strcmp(errors[err].name, name) == 0 && strcmp(errors[err].sentence, sentence) == 0)
            return err;
    return err_find(name);
}
