/* The layout of what a client sends. */
#include <string.h>

#include "common/proto.h"

static void wire_hello(struct wire *wire, struct request *hello)
{
    WIRE_TEXT(wire_field(wire, "name"), hello->name);
    WIRE_TEXT(wire_field(wire, "password"), hello->text);
    hello->force = wire_bool(wire_field(wire, "take"), hello->force);
    hello->resume = wire_bool(wire_field(wire, "resume"), hello->resume);
    WIRE_TEXT(wire_field(wire, "lobby"), hello->lobby);
    WIRE_TEXT(wire_field(wire, "game"), hello->game);
    hello->id = wire_u32(wire_field(wire, "id"), hello->id);
    hello->run = wire_u32(wire_field(wire, "run"), hello->run);

    struct abilities *abilities = &hello->abilities;
    if (wire->in)
        *abilities = FIRST_ABILITIES;
    if (!wire_more(wire, abilities->games && !abilities_equal(*abilities, FIRST_ABILITIES)))
        return;
    abilities->games = wire_games(wire_field(wire, "games"), abilities->games);
    abilities->features = wire_features(wire_field(wire, "features"), abilities->features);
    if (wire_more(wire, abilities->features && (hello->script || hello->clock.seconds))) {
        hello->script = wire_bool(wire_field(wire, "script"), hello->script);
        wire_clock(wire_field(wire, "clock"), &hello->clock);
    }
}

/* Every request but HELLO lays out the fields that it has in this one order. */
enum {
    HAS_NAME = 1 << 0,
    HAS_LOBBY = 1 << 1,
    HAS_GAME = 1 << 2,
    HAS_TEXT = 1 << 3,
    HAS_ID = 1 << 4,
    HAS_NUMBER = 1 << 5,
    HAS_ROWS = 1 << 6,
    HAS_LEVEL = 1 << 7,
    HAS_FORCE = 1 << 8,
    HAS_MOVE = 1 << 9,
    HAS_CLOCK = 1 << 10,  /* left out for none */
    MAY_FORCE = 1 << 11,  /* left out unless set */
    MAY_NUMBER = 1 << 12, /* left out for 0 */
    MAY_GAME = 1 << 13,   /* left out if empty and last */
};

const struct request_kind request_kinds[REQ_COUNT] = {
    [REQ_HELLO] = {"hello"},
    [REQ_SAY] = {"say", HAS_TEXT, .once = true},
    [REQ_WHO] = {"who", HAS_NUMBER | HAS_ROWS},
    [REQ_LOBBIES] = {"lobbies", HAS_NUMBER | HAS_ROWS},
    [REQ_JOIN] = {"join", HAS_LOBBY},
    [REQ_PLAY] = {"play", HAS_GAME | HAS_CLOCK},
    [REQ_CANCEL] = {"cancel"},
    [REQ_SOLO] = {"solo", HAS_GAME | HAS_LEVEL | HAS_FORCE},
    [REQ_MOVE] = {"move", HAS_ID | HAS_NUMBER | HAS_MOVE},
    [REQ_RESIGN] = {"resign", HAS_ID},
    [REQ_LEAVE] = {"leave"},
    [REQ_CLAIM] = {"claim"},
    [REQ_CHALLENGE] = {"challenge", HAS_NAME | HAS_GAME | HAS_CLOCK},
    [REQ_ACCEPT] = {"accept", HAS_NAME | MAY_GAME | HAS_CLOCK},
    [REQ_DECLINE] = {"decline", HAS_NAME},
    [REQ_REMATCH] = {"rematch", MAY_FORCE},
    [REQ_GAMES] = {"games", HAS_NUMBER | HAS_ROWS},
    [REQ_WATCH] = {"watch", HAS_NAME},
    [REQ_HISTORY] = {"history", HAS_NUMBER | HAS_ROWS},
    [REQ_STATS] = {"stats", HAS_NAME},
    [REQ_TOP] = {"top", HAS_GAME | HAS_ROWS | MAY_NUMBER},
    [REQ_REPLAY] = {"replay", HAS_ID | HAS_NUMBER},
    [REQ_HINT] = {"hint", HAS_MOVE},
    [REQ_REVIEW] = {"review", HAS_ID},
    [REQ_IGNORE] = {"ignore", HAS_NAME},
    [REQ_UNIGNORE] = {"unignore", HAS_NAME},
    [REQ_KICK] = {"kick", HAS_NAME, .by_operator = true, .once = true},
    [REQ_BAN] = {"ban", HAS_NAME, .by_operator = true},
    [REQ_UNBAN] = {"unban", HAS_NAME, .by_operator = true},
    [REQ_MUTE] = {"mute", HAS_NAME, .by_operator = true},
    [REQ_UNMUTE] = {"unmute", HAS_NAME, .by_operator = true},
    [REQ_RELEASE] = {"release", HAS_NAME, .by_operator = true},
    [REQ_ANNOUNCE] = {"announce", HAS_TEXT, .by_operator = true, .once = true},
    [REQ_TOURNAMENT] = {"tournament", HAS_GAME | HAS_NUMBER | HAS_CLOCK, .by_operator = true,
                        .once = true},
    [REQ_STOP] = {"stop", .by_operator = true, .once = true},
    [REQ_PAUSE] = {"pause", HAS_NAME},
    [REQ_RESUME] = {"resume", HAS_NAME},
    [REQ_STANDINGS] = {"standings", HAS_ID | HAS_NUMBER | HAS_ROWS},
    [REQ_DAILY] = {"daily"},
    [REQ_BANS] = {"bans", HAS_NUMBER | HAS_ROWS, .by_operator = true},
    [REQ_QUIET] = {"quiet", HAS_FORCE, .by_operator = true},
    [REQ_LOCK] = {"lock", .by_operator = true},
    [REQ_UNLOCK] = {"unlock", .by_operator = true},
    [REQ_ERASE] = {"erase", HAS_NAME, .by_operator = true, .once = true},
    [REQ_STATUS] = {"status", HAS_TEXT},
    [REQ_RESULTS] = {"results", HAS_TEXT | HAS_ID | HAS_NUMBER},
    [REQ_RANKINGS] = {"rankings", HAS_TEXT | HAS_ID | HAS_NUMBER},
    [REQ_RETRY] = {"retry", HAS_ID | HAS_NUMBER | HAS_MOVE},
};

static void wire_request(struct wire *wire, struct request *request)
{
    request->type = wire_u8(wire_field(wire, "type"), request->type, UINT8_MAX);
    if (request->type == REQ_HELLO)
        wire_hello(wire, request);

    int fields = request->type < REQ_COUNT ? request_kinds[request->type].fields : 0;
    if (fields & HAS_NAME)
        WIRE_TEXT(wire_field(wire, "name"), request->name);
    if (fields & HAS_LOBBY)
        WIRE_TEXT(wire_field(wire, "lobby"), request->lobby);
    if (fields & HAS_GAME ||
        (fields & MAY_GAME && wire_more(wire, *request->game || request->clock.seconds)))
        WIRE_TEXT(wire_field(wire, "game"), request->game);
    if (fields & HAS_TEXT)
        WIRE_TEXT(wire_field(wire, "line"), request->text);
    if (fields & HAS_ID)
        request->id = wire_u32(wire_field(wire, "id"), request->id);
    if (fields & HAS_NUMBER)
        request->number = wire_u32(wire_field(wire, "number"), request->number);
    if (fields & HAS_ROWS)
        request->rows = wire_open(wire_field(wire, "rows"), request->rows,
                                  request->type == REQ_STANDINGS ? STANDINGS_ROWS : PAGE_ROWS);
    if (fields & HAS_LEVEL)
        request->level = wire_u8(wire_field(wire, "level"), request->level, LEVEL_COUNT - 1);
    if (fields & HAS_FORCE || (fields & MAY_FORCE && wire_more(wire, request->force)))
        request->force = wire_bool(wire_field(wire, "bool"), request->force);
    if (fields & HAS_MOVE)
        wire_move(wire_field(wire, "move"), &request->move);
    if (fields & HAS_CLOCK)
        wire_any_clock(wire_field(wire, "clock"), &request->clock);
    if (fields & MAY_NUMBER && wire_more(wire, request->number))
        request->number = wire_u32(wire_field(wire, "number"), request->number);
}

struct bytes request_encode(struct request *request, uint8_t buffer[REQUEST_SIZE])
{
    struct wire wire = wire_writer(buffer, REQUEST_SIZE);
    wire_request(&wire, request);
    return wire.failed ? (struct bytes){0} : wire_written(&wire);
}

bool request_decode(struct request *request, struct bytes frame)
{
    struct wire wire = wire_reader(frame);
    memset(request, 0, sizeof *request);
    wire_request(&wire, request);
    return !wire.failed;
}

const char *request_fault(struct bytes frame)
{
    struct wire wire = wire_reader(frame);
    wire_request(&wire, &(struct request){0});
    return wire.failed ? wire.field : NULL;
}
