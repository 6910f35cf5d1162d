#include "server/request.h"

#include "server/people/archive.h"
#include "server/people/challenge.h"
#include "server/people/chat.h"
#include "server/people/coach.h"
#include "server/people/daily.h"
#include "server/people/greeting.h"
#include "server/people/lobby.h"
#include "server/people/moves.h"
#include "server/people/operator.h"
#include "server/people/pairing.h"
#include "server/people/report.h"
#include "server/people/seat.h"
#include "server/people/stats.h"
#include "server/people/waiting.h"
#include "server/tournament/commands.h"
#include "server/tournament/director.h"

enum need {
    ANYONE, /* who has a name, like the next four */
    NOT_PLAYING,
    UNENGAGED, /* nor about to be paired by a tournament */
    SEATED,
    OPERATOR,
    NAMELESS,       /* a connection that has not greeted */
    ANY_CONNECTION, /* whether it has or not */
};

/* The layer of people knows of no tournament, so these three pass on what it has done. */

static enum err hello(struct people *people, struct conn *conn, const struct request *request)
{
    enum err err = handle_hello(people, conn, request);
    if (!err)
        director_greet(conn->player);
    return err;
}

static enum err join(struct player *player, const struct request *request)
{
    enum err err = handle_join(player, request);
    if (!err)
        director_greet(player);
    return err;
}

static enum err erase(struct player *player, const struct request *request)
{
    int erased;
    enum err err = operator_erase(player, request->name, &erased);
    if (!err)
        director_forget(player->people, erased);
    return err;
}

static const struct row {
    handler *handle;
    enum need need;
    int surcharge;       /* in messages, for what is costly or could pester someone */
    conn_handler *serve; /* in place of `handle`, where no name is needed */
} requests[REQ_COUNT] = {
    [REQ_HELLO] = {.serve = hello, .need = NAMELESS},

    [REQ_SAY] = {handle_say, ANYONE, .surcharge = 19},
    [REQ_IGNORE] = {handle_ignore, .need = ANYONE},
    [REQ_UNIGNORE] = {handle_ignore, .need = ANYONE},

    [REQ_WHO] = {handle_who, .need = ANYONE},
    [REQ_LOBBIES] = {handle_lobbies, .need = ANYONE},
    [REQ_JOIN] = {join, NOT_PLAYING, .surcharge = 4},
    [REQ_PLAY] = {handle_play, UNENGAGED, .surcharge = 4},
    [REQ_CANCEL] = {handle_cancel, .need = NOT_PLAYING},
    [REQ_SOLO] = {handle_solo, UNENGAGED, .surcharge = 4},
    [REQ_DAILY] = {handle_daily, UNENGAGED, .surcharge = 4},

    [REQ_CHALLENGE] = {handle_challenge, UNENGAGED, .surcharge = 49},
    [REQ_ACCEPT] = {handle_accept, .need = UNENGAGED},
    [REQ_DECLINE] = {handle_decline, .need = NOT_PLAYING},
    [REQ_REMATCH] = {handle_rematch, UNENGAGED, .surcharge = 49},

    [REQ_MOVE] = {handle_move, .need = SEATED},
    [REQ_RESIGN] = {handle_resign, .need = SEATED},
    [REQ_CLAIM] = {handle_claim, .need = SEATED},
    [REQ_HINT] = {handle_hint, SEATED, .surcharge = 4},
    [REQ_LEAVE] = {handle_leave, .need = ANYONE},
    [REQ_GAMES] = {handle_games, .need = ANYONE},
    [REQ_WATCH] = {handle_watch, NOT_PLAYING, .surcharge = 4},

    [REQ_HISTORY] = {handle_history, ANYONE, .surcharge = 4},
    [REQ_STATS] = {handle_stats, .need = ANYONE},
    [REQ_TOP] = {handle_top, ANYONE, .surcharge = 4},
    [REQ_REPLAY] = {handle_replay, NOT_PLAYING, .surcharge = 4},
    [REQ_REVIEW] = {handle_review, NOT_PLAYING, .surcharge = 99},
    [REQ_RETRY] = {handle_retry, NOT_PLAYING, .surcharge = 4},

    [REQ_TOURNAMENT] = {handle_tournament, .need = OPERATOR},
    [REQ_STOP] = {handle_stop, .need = OPERATOR},
    [REQ_PAUSE] = {handle_pause, .need = ANYONE},
    [REQ_RESUME] = {handle_resume, .need = ANYONE},
    [REQ_STANDINGS] = {handle_standings, ANYONE, .surcharge = 4},

    [REQ_KICK] = {handle_kick, .need = OPERATOR},
    [REQ_BAN] = {handle_ban, .need = OPERATOR},
    [REQ_UNBAN] = {handle_unban, .need = OPERATOR},
    [REQ_MUTE] = {handle_mute, .need = OPERATOR},
    [REQ_UNMUTE] = {handle_mute, .need = OPERATOR},
    [REQ_RELEASE] = {handle_release, .need = OPERATOR},
    [REQ_ANNOUNCE] = {handle_announce, OPERATOR, .surcharge = 19},
    [REQ_BANS] = {handle_bans, OPERATOR, .surcharge = 4},
    [REQ_QUIET] = {handle_quiet, OPERATOR, .surcharge = 19},
    [REQ_LOCK] = {handle_lock, .need = OPERATOR},
    [REQ_UNLOCK] = {handle_lock, .need = OPERATOR},
    [REQ_ERASE] = {erase, .need = OPERATOR},

    [REQ_STATUS] = {.serve = handle_status, .need = ANY_CONNECTION, .surcharge = 4},
    [REQ_RESULTS] = {.serve = handle_results, .need = ANY_CONNECTION, .surcharge = 4},
    [REQ_RANKINGS] = {.serve = handle_rankings, .need = ANY_CONNECTION, .surcharge = 4},
};

static enum err check_need(const struct player *player, enum need need)
{
    bool playing = player_activity(player) == PLAYING;
    if ((need == NOT_PLAYING || need == UNENGAGED) && playing)
        return ERR_IN_GAME;
    if (need == UNENGAGED && director_engages(player))
        return ERR_IN_TOURNAMENT;
    if (need == SEATED && !playing)
        return ERR_NO_GAME;
    if (need == OPERATOR && !player->is_operator)
        return ERR_NOT_OPERATOR;
    return ERR_NONE;
}

enum err request_handle(struct people *people, struct conn *conn, const struct request *request)
{
    static const struct row unknown = {0};
    const struct row *row = request->type < REQ_COUNT ? &requests[request->type] : &unknown;
    bool in_order =
        conn->player ? row->need != NAMELESS : row->need == NAMELESS || row->need == ANY_CONNECTION;
    if (!in_order) {
        conn_close_saying(conn, ERR_MALFORMED, "HELLO must come once, before any other request.");
        return ERR_MALFORMED;
    }
    if (!row->handle && !row->serve)
        return ERR_UNKNOWN_REQUEST;
    enum err err = conn->player ? check_need(conn->player, row->need) : ERR_NONE;
    if (err)
        return err;

    conn_charge(conn, row->surcharge);
    return row->serve ? row->serve(people, conn, request) : row->handle(conn->player, request);
}
