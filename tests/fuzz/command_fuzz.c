/*
 * Typed lines, through the real client to the real server. An input is a script: its first line is
 * the desk's manner, and each of the others is typed, or completed if it ends in a tab. A line that
 * begins with '!' is a stage direction instead; see `direct`.
 */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "client/command/complete.h"
#include "common/sys/system.h"
#include "tests/fuzz/support/choose.h"
#include "tests/fuzz/support/desk.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/guest.h"
#include "tests/fuzz/support/output.h"

enum { RIVAL_KEY = OPERATOR_KEY + 1 };

static struct stage {
    struct bytes script;
    struct channel *channel; /* the client's, at the server */
    struct guest rival;
    enum { CUT_NOTHING, CUT_REQUEST, CUT_ANSWER } next_cut;
    bool cut;

    const struct presenter *presenter; /* the real one */
    struct presenter spy;

    /* Of the latest line */
    int turns_to_read, answers;
    bool blank, refused;
    struct board before;
} stage;

static void spy_on_answer(struct show *show, const struct request *request, const char *code,
                          const char *why)
{
    stage.answers++;
    /* What was sent just as the link broke may have been done. */
    stage.refused = code && strcmp(code, err_name(ERR_LINK_LOST)) != 0;
    stage.presenter->answer(show, request, code, why);
}

static void take_request(struct bytes frame)
{
    if (!stage.cut && stage.next_cut != CUT_REQUEST)
        host_send(stage.channel, frame);
    stage.cut |= stage.next_cut != CUT_NOTHING;
    stage.next_cut = CUT_NOTHING;
}

/* Until neither side has more to say. A link that is cut comes back at once. */
static void settle(const struct client *client)
{
    while (!client->exiting) {
        if (stage.cut || !stage.channel) {
            if (stage.channel)
                host_disconnect(stage.channel);
            desk_disconnect();
            stage.cut = false;
            stage.channel = host_connect(OPERATOR_KEY);
            REQUIRE(desk_connect());
        }
        struct bytes frame = host_receive(stage.channel);
        if (frame.size > 0)
            desk_deliver(frame);
        else if (!stage.cut && !host_end_turn() && !host_work())
            break;
    }
    guest_listen(&stage.rival);
}

static void come_or_go(struct guest *rival)
{
    if (rival->channel)
        guest_depart(rival);
    else
        guest_arrive(rival, RIVAL_KEY,
                     (struct request){.name = "bo", .resume = true, .abilities = OUR_ABILITIES});
}

/* A letter and then, where it matters, a game's number from 0, and anything for a clock of 3+2. */
static void direct(struct bytes line)
{
    static const enum request_type requests[128] = {
        ['a'] = REQ_ACCEPT,  ['c'] = REQ_CHALLENGE, ['d'] = REQ_DECLINE, ['k'] = REQ_CLAIM,
        ['n'] = REQ_CANCEL,  ['p'] = REQ_PLAY,      ['r'] = REQ_RESIGN,  ['s'] = REQ_SOLO,
        ['v'] = REQ_REMATCH, ['P'] = REQ_PAUSE,     ['R'] = REQ_RESUME,  ['w'] = REQ_WATCH,
        ['y'] = REQ_SAY,
    };
    struct guest *rival = &stage.rival;
    int letter = choose(&line, COUNT(requests));
    struct request request = {requests[letter], .name = "ana", .text = "hi", .level = LEVEL_EASY,
                              .id = rival->model.board.summary.id};
    TEXT_COPY(request.game, CHOOSE(&line, games)->name);
    if (line.size > 0)
        request.clock = (struct clock){3 * 60, 2};

    if (request.type)
        guest_ask(rival, request);
    else if (letter == 'm')
        guest_ask(rival, guest_move(rival));
    else if (letter == 'g')
        come_or_go(rival);
    else if (letter == 't')
        host_wait();
    else if (letter == '<' || letter == '>')
        stage.next_cut = letter == '>' ? CUT_REQUEST : CUT_ANSWER;
    else if (letter == 'x')
        stage.cut = true;
}

static void press_tab(const struct model *model, struct bytes line)
{
    struct completions completions = {0};
    char *typed = allocated(strndup((const char *)line.data, line.size - 1));
    complete(model, typed, &completions);
    for (int i = 0; i < completions.count; i++)
        REQUIRE(is_harmless(completions.words[i], strlen(completions.words[i])));
    free(typed);
}

static void type(const struct client *client, struct bytes line)
{
    stage.before = client->model.board;
    stage.turns_to_read = (int)(line.size / LINE_SIZE);
    stage.blank = true;
    for (size_t i = 0; i < line.size; i++)
        stage.blank &= !isgraph(line.data[i]);
    desk_type(line);
}

static void check_line(const struct client *client)
{
    const struct board *board = &client->model.board;
    REQUIRE(stage.answers <= 1);
    REQUIRE(stage.answers == 1 || stage.blank || client->interactive);
    if (stage.refused) {
        stage.before.question = board->question;     /* which any line drops */
        stage.before.times_told = board->times_told; /* and a link that is back sets these */
        stage.before.view.times = board->view.times;
        REQUIRE(stage.before.mode == board->mode);
        REQUIRE(board->mode != BOARD_LIVE || SAME_MEMORY(stage.before, *board));
    }
    require_agreement(&client->model, host_player(stage.channel));
    stage.answers = 0;
    stage.refused = false;
    stage.blank = true;
}

static bool take_turn(struct client *client)
{
    if (!stage.presenter) {
        stage.presenter = client->show.presenter;
        stage.spy = *stage.presenter;
        stage.spy.answer = spy_on_answer;
        client->show.presenter = &stage.spy;
    }
    if (stage.turns_to_read-- > 0)
        return true;
    settle(client);
    if (client->exiting)
        return false;
    check_line(client);
    if (stage.script.size == 0)
        return false;

    struct bytes line = choose_line(&stage.script);
    if (line.size > 0 && line.data[0] == '!')
        direct((struct bytes){line.data + 1, line.size - 1});
    else if (line.size > 0 && line.data[line.size - 1] == '\t')
        press_tab(&client->model, line);
    else
        type(client, line);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    stage = (struct stage){.script = {data, size}, .blank = true};
    struct bytes manner = choose_line(&stage.script);
    host_open();
    come_or_go(&stage.rival);

    /* Nothing that is typed, and nothing that an honest server says, makes the client fail. */
    const struct desk_calls calls = {take_turn, take_request};
    REQUIRE(desk_run(choose(&manner, DESK_MANNERS), &calls) == EXIT_SUCCESS);

    host_disconnect(stage.channel);
    guest_depart(&stage.rival);
    host_close();
    return 0;
}
