#include "server/request.h"

#include "server/people/archive.h"
#include "server/people/challenge.h"
#include "server/people/chat.h"
#include "server/people/coach.h"
#include "server/people/lobby.h"
#include "server/people/operator.h"
#include "server/people/seat.h"
#include "server/play/clocks.h"
#include "server/play/computer.h"

enum need { ANYONE, NOT_PLAYING, SEATED, OPERATOR };

static const struct {
    handler *handle;
    enum need need;
    int surcharge; /* in messages, for what is costly or could pester someone */
} requests[REQ_COUNT] = {
    [REQ_SAY] = {handle_say, ANYONE, 19},
    [REQ_IGNORE] = {handle_ignore, ANYONE, 0},
    [REQ_UNIGNORE] = {handle_ignore, ANYONE, 0},

    [REQ_WHO] = {handle_who, ANYONE, 0},
    [REQ_LOBBIES] = {handle_lobbies, ANYONE, 0},
    [REQ_JOIN] = {handle_join, NOT_PLAYING, 4},
    [REQ_PLAY] = {handle_play, NOT_PLAYING, 4},
    [REQ_CANCEL] = {handle_cancel, NOT_PLAYING, 0},
    [REQ_SOLO] = {handle_solo, NOT_PLAYING, 4},

    [REQ_CHALLENGE] = {handle_challenge, NOT_PLAYING, 49},
    [REQ_ACCEPT] = {handle_accept, NOT_PLAYING, 0},
    [REQ_DECLINE] = {handle_decline, NOT_PLAYING, 0},
    [REQ_REMATCH] = {handle_rematch, NOT_PLAYING, 49},

    [REQ_MOVE] = {handle_move, SEATED, 0},
    [REQ_RESIGN] = {handle_resign, SEATED, 0},
    [REQ_CLAIM] = {handle_claim, SEATED, 0},
    [REQ_HINT] = {handle_hint, SEATED, 4},
    [REQ_LEAVE] = {handle_leave, ANYONE, 0},
    [REQ_GAMES] = {handle_games, ANYONE, 0},
    [REQ_WATCH] = {handle_watch, NOT_PLAYING, 4},

    [REQ_HISTORY] = {handle_history, ANYONE, 4},
    [REQ_STATS] = {handle_stats, ANYONE, 0},
    [REQ_TOP] = {handle_top, ANYONE, 4},
    [REQ_REPLAY] = {handle_replay, NOT_PLAYING, 4},
    [REQ_REVIEW] = {handle_review, NOT_PLAYING, 99},

    [REQ_KICK] = {handle_kick, OPERATOR, 0},
    [REQ_BAN] = {handle_ban, OPERATOR, 0},
    [REQ_UNBAN] = {handle_unban, OPERATOR, 0},
    [REQ_MUTE] = {handle_mute, OPERATOR, 0},
    [REQ_UNMUTE] = {handle_mute, OPERATOR, 0},
    [REQ_RELEASE] = {handle_release, OPERATOR, 0},
    [REQ_ANNOUNCE] = {handle_announce, OPERATOR, 19},
};

static enum err check_need(const struct player *player, enum need need)
{
    bool playing = player_activity(player) == PLAYING;
    if (need == NOT_PLAYING && playing)
        return ERR_IN_GAME;
    if (need == SEATED && !playing)
        return ERR_NO_GAME;
    if (need == OPERATOR && !player->is_operator)
        return ERR_NOT_OPERATOR;
    return ERR_NONE;
}

enum err request_handle(struct player *player, const struct request *request)
{
    if (request->type >= REQ_COUNT || !requests[request->type].handle)
        return ERR_UNKNOWN_REQUEST;
    enum err err = check_need(player, requests[request->type].need);
    if (err)
        return err;
    conn_charge(player->conn, requests[request->type].surcharge);
    return requests[request->type].handle(player, request);
}
