/* Every refusal. Its name is what travels and what scripts see; its number is ours alone. */
#pragma once

#include "common/base.h"

enum err {
    ERR_NONE,

    /* Moves */
    ERR_BAD_MOVE,
    ERR_NOT_YOUR_TURN,
    ERR_STALE_MOVE,
    ERR_OFF_GRID,
    ERR_OVERLAP,
    ERR_FLEET_INCOMPLETE,
    ERR_FLEET_COMPLETE,
    ERR_STILL_PLACING,
    ERR_ALREADY_FIRED,
    ERR_ALREADY_CHOSEN,
    ERR_SALVO_FULL,
    ERR_SALVO_INCOMPLETE,
    ERR_NO_SUCH_SLOT,
    ERR_EMPTY_SLOT,
    ERR_NO_MATCH,
    ERR_NOTHING_TO_UNDO,

    /* Typed lines */
    ERR_UNKNOWN_COMMAND,
    ERR_USAGE,
    ERR_WRONG_PLACE,
    ERR_BAD_TEXT,
    ERR_TOO_LONG,
    ERR_BAD_NAME,
    ERR_LINK_LOST,

    /* Games */
    ERR_UNKNOWN_GAME,
    ERR_UNKNOWN_LEVEL,
    ERR_NO_GAME,
    ERR_IN_GAME,
    ERR_OTHER_LEVEL,
    ERR_CANNOT_LEAVE,
    ERR_NOT_OVERDUE,
    ERR_NO_HINTS,
    ERR_NO_SUCH_RECORD,
    ERR_NOT_YOUR_GAME,
    ERR_NONE_FINISHED,
    ERR_NO_COACH,
    ERR_NO_WATCHING,

    /* Other people */
    ERR_NOT_WAITING,
    ERR_NO_SUCH_PLAYER,
    ERR_YOURSELF,
    ERR_PLAYER_BUSY,
    ERR_PLAYER_GONE,
    ERR_NOT_PLAYING,
    ERR_NO_CHALLENGE,
    ERR_WHICH_CHALLENGE,
    ERR_MUTED,
    ERR_QUIET,
    ERR_NOT_OPERATOR,
    ERR_PROTECTED,

    /* Clocks and tournaments */
    ERR_BAD_CLOCK,
    ERR_BAD_LENGTH,
    ERR_NO_TOURNAMENT,
    ERR_TOURNAMENT_RUNNING,
    ERR_IN_TOURNAMENT,
    ERR_KEPT_OUT,
    ERR_RESIGNED_TWICE,

    /* Getting in, and being put out */
    ERR_NAME_TAKEN,
    ERR_NAME_MISLEADS,
    ERR_NAME_IN_USE,
    ERR_PASSWORD_NEEDED,
    ERR_WRONG_PASSWORD,
    ERR_BANNED,
    ERR_LOCKED,
    ERR_KICKED,
    ERR_RELEASED,
    ERR_ERASED,
    ERR_REPLACED,
    ERR_SHUTDOWN,

    /* Limits and faults */
    ERR_SERVER_FULL,
    ERR_ADDRESS_FULL,
    ERR_TOO_MANY_NAMES,
    ERR_TOO_MANY_LOBBIES,
    ERR_TOO_MANY_IGNORED,
    ERR_BUSY,
    ERR_TOO_MUCH_CHAT,
    ERR_STORAGE, /* and its causes, which share its name */
    ERR_STORAGE_BUSY,
    ERR_STORAGE_FULL,
    ERR_STORAGE_DAMAGED,
    ERR_STORAGE_GONE,
    ERR_TOO_SLOW,
    ERR_MALFORMED,
    ERR_UNKNOWN_REQUEST,
    ERR_NEEDS_NEWER,
    ERR_THEY_NEED_NEWER,
    ERR_OTHER,

    /* Why a client gives up */
    ERR_CANNOT_START,
    ERR_UNREACHABLE,
    ERR_KEY_CHANGED,
    ERR_BAD_SERVER,

    ERR_COUNT
};

const char *err_name(enum err err);

/* In English; the client translates it. */
const char *err_sentence(enum err err);

/* ERR_OTHER for a name from a later release. Never ERR_NONE. */
enum err err_find(const char *name);

/* The same, but tells those that share a name apart by their English sentence. */
enum err err_identify(const char *name, const char *sentence);

static inline bool err_is_storage(enum err err)
{
    return err >= ERR_STORAGE && err <= ERR_STORAGE_GONE;
}
