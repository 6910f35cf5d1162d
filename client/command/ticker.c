#include "client/command/ticker.h"

#include <stdlib.h>

#include "client/command/request.h"
#include "client/games/clock.h"
#include "client/show/standings.h"
#include "client/term/screen.h"
#include "common/sys/system.h"

enum {
    HAND_IN_AHEAD = SECOND, /* for the fleet to cross a slow network */
    RESULT_TIME = 8 * SECOND,
    PAGE_TIME = 10 * SECOND,
    ASKING_PERIOD = 3 * SECOND / 2,
    ASKING_GAP = SECOND / 4,
};

/* Times are on clock_now(). */
struct ticker {
    struct client *client;
    struct event *timer;
    int64_t now, next; /* of this check, and of the next or 0 */

    int warned_game, warned_move;
    int handed_in_game;
    int ended_game;
    int64_t ended_at;

    int seen_tournament;
    bool seen_over;
    int page_first; /* the row that it starts from */
    int64_t page_since, asked_at;
};

static void wake_in(struct ticker *ticker, int64_t time)
{
    if (time > 0 && (!ticker->next || ticker->now + time < ticker->next))
        ticker->next = ticker->now + time;
}

/* If not, the ticker wakes then. */
static bool has_come(struct ticker *ticker, int64_t when)
{
    wake_in(ticker, when - ticker->now);
    return when <= ticker->now;
}

/* Clocks */

static void warn(struct ticker *ticker, struct seat_clock clock)
{
    struct client *client = ticker->client;
    const struct board *board = &client->model.board;
    int move = board->view.moves[board->summary.seat];
    bool again = ticker->warned_game == board->summary.id;
    wake_in(ticker, clock.next_urgent);
    if (!clock.urgent || clock.left == 0 || (again && ticker->warned_move == move))
        return;

    /* Whoever plays on with seconds to spare knows it, and is told the time at each turn. */
    bool knows = again && board->summary.clock.seconds && ticker->warned_move == move - 1 &&
                 !game_in_setup(board->ui->game, move - 1);
    ticker->warned_game = board->summary.id;
    ticker->warned_move = move;
    if (knows)
        return;
    struct phrase warning = {0};
    clock_tell_warning(board, &warning);
    client_remark(client, "%s", warning.text);
    show_ring(&client->show);
}

/* The server finishes a late fleet too, but knows nothing of the ships placed so far. */
static void hand_in(struct ticker *ticker, struct seat_clock clock)
{
    struct client *client = ticker->client;
    const struct board *board = &client->model.board;
    struct request request = {REQ_MOVE, .id = board->summary.id};
    if (!board->summary.clock.seconds || !board_in_setup(board, board->summary.seat) ||
        !board->ui->draft || ticker->handed_in_game == request.id ||
        !has_come(ticker, ticker->now + clock.left - HAND_IN_AHEAD) || !request_can_go(client))
        return;
    ticker->handed_in_game = request.id;
    request.move = board->ui->draft->finish_setup(board, &client->rng);
    request_send_for(client, FOR_ITSELF, &request);
}

static void mind_my_clock(struct ticker *ticker)
{
    const struct client *client = ticker->client;
    const struct board *board = &client->model.board;
    if (!board_my_turn(board) || !model_is_linked(&client->model))
        return;
    struct seat_clock clock = board_clock(board, board->summary.seat);
    if (!client->options.json)
        warn(ticker, clock);
    hand_in(ticker, clock);
}

static void tick(struct ticker *ticker)
{
    const struct model *model = &ticker->client->model;
    for (int seat = 0; seat < SEATS; seat++)
        wake_in(ticker, board_clock(&model->board, seat).next_tick);
    if (model->away[0] || model->away[1])
        wake_in(ticker, time_to_tick(model->grace_ends - ticker->now));
    if (arena_is_entered(&model->arena) || standings_are_shown(model))
        wake_in(ticker, time_to_tick(arena_time_left(&model->arena)));
    if (arena_is_entered(&model->arena) && !board_is_played(&model->board))
        wake_in(ticker, time_to_tick(arena_wait(&model->arena)));
}

/* The standings */

/* They come up by themselves for those who take part, and again for the podium. */
static void bring_up_standings(struct ticker *ticker, struct arena *arena)
{
    bool over = arena->news.state == TOURNAMENT_OVER;
    if (!arena->known || (arena->news.id == ticker->seen_tournament && over == ticker->seen_over))
        return;
    ticker->seen_tournament = arena->news.id;
    ticker->seen_over = over;
    arena->on_screen |= arena->news.rank > 0;
}

/* So that a projector that has followed a game needs nobody to bring it back. */
static void put_away_result(struct ticker *ticker, struct model *model)
{
    const struct summary *game = &model->board.summary;
    if (model->board.mode != BOARD_ENDED || !game->tournament)
        return;
    if (ticker->ended_game != game->id) {
        ticker->ended_game = game->id;
        ticker->ended_at = ticker->now;
    }
    if (!session_open_request(ticker->client->session) &&
        has_come(ticker, ticker->ended_at + RESULT_TIME)) {
        model_close_board(model);
        screen_refresh(ticker->client->show.screen);
    }
}

/* The first row of the page that should show now. */
static int turn_page(struct ticker *ticker, const struct model *model)
{
    const struct standings *standings = &model->arena.standings;
    int rows = standings_page_rows(model, screen_setting(ticker->client->show.screen));
    if (standings->first != ticker->page_first || !ticker->page_since) {
        ticker->page_first = standings->first;
        ticker->page_since = ticker->now;
    }
    int64_t first = standings->first - standings->first % rows;
    if (standings->tournament.players > rows && has_come(ticker, ticker->page_since + PAGE_TIME))
        first += rows;
    return first < standings->tournament.players ? (int)first : 0;
}

static void keep_up_standings(struct ticker *ticker, const struct model *model)
{
    const struct arena *arena = &model->arena;
    const struct standings *standings = &arena->standings;
    bool current = arena_has_standings(arena);
    int first = current ? turn_page(ticker, model) : 0;
    bool complete = standings->count >= MIN(STANDINGS_ROWS, standings->tournament.players - first);
    if (current && complete && first == standings->first &&
        (standings->tournament.state == TOURNAMENT_OVER ||
         !has_come(ticker, arena->standings_told + ASKING_PERIOD)))
        return;
    if (!request_can_go(ticker->client) || ticker->client->question ||
        !has_come(ticker, ticker->asked_at + ASKING_GAP))
        return;
    ticker->asked_at = ticker->now;
    request_send_for(ticker->client, FOR_ITSELF,
                     &(struct request){REQ_STANDINGS, .number = first, .rows = STANDINGS_ROWS});
}

static void mind_standings(struct ticker *ticker)
{
    struct model *model = &ticker->client->model;
    bring_up_standings(ticker, &model->arena);
    if (model->arena.on_screen)
        put_away_result(ticker, model);
    if (!standings_are_shown(model)) {
        ticker->page_since = 0;
        return;
    }
    keep_up_standings(ticker, model);
    wake_in(ticker, PAGE_TIME); /* the window may have shrunk by then */
}

/* The lobby's news says who is playing, but not against whom. */
static void keep_up_lobby(struct client *client)
{
    struct model *model = &client->model;
    bool played = model->lobby.count < model->lobby.total;
    for (int i = 0; i < model->lobby.count; i++)
        played |= model->lobby.people[i].activity == PLAYING;
    if (!played || !model->running_is_stale || model->alone || model->board.mode != BOARD_NONE ||
        standings_are_shown(model) || client->question || !request_can_go(client))
        return;
    model->running_is_stale = false;
    request_send_for(client, FOR_ITSELF, &(struct request){REQ_GAMES, .rows = PAGE_ROWS});
}

/* Unless the watcher has turned to something else meanwhile. */
static void follow_rematch(struct client *client)
{
    const struct board *board = &client->model.board;
    struct request request = {.type = REQ_WATCH};
    if (!*client->followed || !request_can_go(client))
        return;
    TEXT_COPY(request.name, client->followed);
    *client->followed = '\0';
    if (board->mode == BOARD_ENDED && board->summary.seat == WATCHER && !client->question)
        request_send_for(client, FOR_ITSELF, &request);
}

void ticker_check(struct ticker *ticker)
{
    const struct client *client = ticker->client;
    const struct screen *screen = client->show.screen;
    ticker->now = clock_now();
    ticker->next = 0;
    if (client->exiting)
        return;

    mind_my_clock(ticker);
    follow_rematch(ticker->client);
    /* Also in a window that is too small just now, since it may grow at any time. */
    if (screen_takes_keys(screen) && screen_layout(screen) != LAYOUT_SCROLLING) {
        mind_standings(ticker);
        keep_up_lobby(ticker->client);
        tick(ticker);
    }
    if (ticker->next) /* a little late, so that the second has turned */
        timer_start(ticker->timer, ticker->next - ticker->now + MILLISECOND);
    else
        evtimer_del(ticker->timer);
}

static void on_timer(UNUSED int fd, UNUSED short what, void *data)
{
    struct ticker *ticker = data;
    screen_refresh(ticker->client->show.screen);
    ticker_check(ticker);
}

struct ticker *ticker_new(struct client *client)
{
    struct ticker *ticker = xalloc(sizeof *ticker);
    ticker->client = client;
    ticker->timer = timer_new(client->base, on_timer, ticker);
    return ticker;
}

void ticker_free(struct ticker *ticker)
{
    timer_free(ticker->timer);
    free(ticker);
}
