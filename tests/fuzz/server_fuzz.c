/* The real server, with players who come, go and ask in any order, and a disk that may fill up. */
#include "server/people/lobby.h"
#include "server/play/match.h"
#include "server/server.h"
#include "server/store/db.h"
#include "tests/fuzz/support/choose.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/guest.h"

enum { GUESTS = 4 };

static const char *const names[GUESTS] = {"ana", "bo", "José Luis", "艦長"};
static struct guest guests[GUESTS];
static struct server *server;
static bool disk_full;

/* Enough to notice that anything has happened to anyone. */
struct digest {
    int64_t writes;
    int heard[GUESTS];
    uint8_t players[GUESTS][sizeof(struct player)];
};

static void listen_to_all(void)
{
    for (int i = 0; i < GUESTS; i++)
        guest_listen(&guests[i]);
}

static void take_digest(struct digest *digest)
{
    memset(digest, 0, sizeof *digest);
    digest->writes = disk_full ? 0 : sqlite3_total_changes(server->state.store->sqlite);
    for (int i = 0; i < GUESTS; i++) {
        const struct player *player = guests[i].channel ? host_player(guests[i].channel) : NULL;
        digest->heard[i] = guests[i].heard;
        if (player)
            memcpy(digest->players[i], player, sizeof *player);
    }
}

static void ask(struct guest *guest, struct request request)
{
    struct digest before, after;
    bool others_wait = server->people.move_count > 0;
    take_digest(&before);
    guest->refused = false;
    guest_ask(guest, request);
    host_end_turn();
    listen_to_all();
    if (guest->refused && !others_wait) {
        take_digest(&after);
        REQUIRE(SAME_MEMORY(before, after));
    }
}

static struct request choose_request(struct bytes *input, struct guest *guest, int type)
{
    struct request request = guest_move(guest);
    request.type = type;
    request.text[0] = (char)('a' + type % 26);
    request.rows = PAGE_ROWS;
    choose_name(input, request.name, sizeof request.name);
    choose_game_name(input, request.game, sizeof request.game);
    if (type == REQ_JOIN)
        TEXT_COPY(request.lobby, request.name);
    if (type == REQ_SOLO) {
        request.level = choose(input, LEVEL_HARD);
        request.force = choose_rarely(input, 4);
    }
    if (type != REQ_SOLO && choose_rarely(input, 2)) {
        request.clock = (struct clock){CLOCK_SECONDS_LEAST + choose(input, 4), choose(input, 2)};
        request.force = true;
    }
    if (type == REQ_TOURNAMENT)
        request.number = LENGTH_SECONDS_LEAST + choose(input, 64);
    if (choose_rarely(input, 8)) {
        request.id = choose_number(input);
        request.number = choose_number(input);
        request.rows = choose(input, PAGE_ROWS + 1);
        request.move = choose_move(input);
        *request.text = '\0';
    }
    return request;
}

/* Usually under the guest's own name and key. The last of them has release 1.0. */
static void arrive(struct bytes *input, int index)
{
    struct request hello = {.resume = true};
    int key = index;
    if (index < GUESTS - 1)
        hello.abilities = OUR_ABILITIES;
    TEXT_COPY(hello.name, names[index]);
    if (choose_rarely(input, 4)) {
        key = choose(input, KEYS);
        choose_name(input, hello.name, sizeof hello.name);
        choose_name(input, hello.lobby, sizeof hello.lobby);
        choose_game_name(input, hello.game, sizeof hello.game);
        hello.force = choose(input, 2);
        hello.resume = choose(input, 2);
        hello.id = choose_number(input);
    }
    guest_depart(&guests[index]);
    guest_arrive(&guests[index], key, hello);
}

/* Moves that are sent in haste share a turn of the loop, the last of them with the next step. */
static void play_rounds(struct bytes *input)
{
    int rounds = choose(input, 16);
    bool haste = choose_rarely(input, 2);
    for (; rounds > 0; rounds--) {
        host_end_turn();
        listen_to_all();
        for (struct guest *guest = guests; guest < guests + GUESTS; guest++)
            if (board_my_turn(&guest->model.board))
                (haste ? guest_ask : ask)(guest, guest_move(guest));
        host_work();
    }
}

static int refuse_commit(UNUSED void *data)
{
    return disk_full;
}

static void pass_a_week(void)
{
    sqlite3_exec(server->state.store->sqlite,
                 "UPDATE games SET deserted = 999 WHERE deserted NOT NULL", NULL, NULL, NULL);
    fuzz_expire(server->matches.expiry);
}

static void pass_a_moment(void)
{
    for (int i = 0; i < server->people.lobbies.count; i++)
        fuzz_expire(((struct lobby *)map_at(&server->people.lobbies, i))->news);
    event_base_loop(server->base, EVLOOP_NONBLOCK);
}

static void all_arrive(void)
{
    for (int i = 0; i < GUESTS; i++)
        arrive(&(struct bytes){(const uint8_t *)"", 0}, i);
    listen_to_all();
}

static void all_depart(void)
{
    for (int i = 0; i < GUESTS; i++)
        guest_depart(&guests[i]);
    disk_full = false;
}

static void restart(void)
{
    server->matches.stopping = true;
    all_depart();
    host_restart();
    all_arrive();
}

static void take_step(struct bytes *input)
{
    /* Fixed, so that a new request changes the meaning of no stored input. */
    enum { ARRIVE = REQ_HELLO + 64, DEPART, WORK, ROUNDS, MOMENT, TIME, WEEK, DISK, RESTART, ALL };
    _Static_assert(REQ_COUNT < ARRIVE, "a step for each request, and for an unknown one");
    int index = choose(input, GUESTS), step = REQ_HELLO + choose(input, ALL - REQ_HELLO);
    struct guest *guest = &guests[index];
    if (step < ARRIVE)
        ask(guest, choose_request(input, guest, step));
    else if (step == ARRIVE)
        arrive(input, index);
    else if (step == DEPART)
        guest_depart(guest);
    else if (step == WORK)
        host_work();
    else if (step == ROUNDS)
        play_rounds(input);
    else if (step == MOMENT)
        pass_a_moment();
    else if (step == WEEK)
        pass_a_week();
    else if (step == DISK)
        disk_full = !disk_full;
    else if (step == RESTART)
        restart();
    else
        host_wait();
    listen_to_all();
}

/* Whoever is left alone at a match has a clock running that will end the wait. */
static void check_matches(void)
{
    for (int i = 0; i < server->matches.by_id.count; i++) {
        const struct match *match = map_at(&server->matches.by_id, i);
        bool timed = match->row.summary.clock.seconds;
        REQUIRE(!match->record.outcome.ending && match->holds == timed);
        bool waiting = !match->row.summary.level && !match->seated[0] != !match->seated[1];
        REQUIRE(!(waiting || timed) || host_counts_down_for(match));
    }
}

/* What the players have seen would outlive a crash. */
static void check_store(void)
{
    for (int i = 0; i < server->matches.by_id.count; i++) {
        const struct match *match = map_at(&server->matches.by_id, i);
        struct game_row row;
        struct record record;
        uint8_t stored[RECORD_SIZE], seen[RECORD_SIZE];
        REQUIRE(store_load_game(server->state.store, match->row.summary.id, &row, &record) ==
                ERR_NONE);
        REQUIRE(same_bytes(record_encode(&record, stored), record_encode(&match->record, seen)));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bytes input = {data, size};
    server = host_open();
    sqlite3_commit_hook(server->state.store->sqlite, refuse_commit, NULL);
    memset(guests, 0, sizeof guests);
    all_arrive();

    while (input.size > 0) {
        struct bytes step = choose_paragraph(&input);
        take_step(&step);
        check_matches();
    }
    check_store();

    all_depart();
    host_close();
    return 0;
}
