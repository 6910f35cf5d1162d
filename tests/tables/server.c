#include "common/sys/channel.h"
#include "server/base/log.h"
#include "server/base/think.h"
#include "server/net/conn.h"
#include "server/options.h"
#include "server/people/chat.h"
#include "server/people/greeting.h"
#include "server/people/lobby.h"
#include "server/play/deserted.h"
#include "server/play/untimed.h"
#include "server/store/store.h"
#include "tests/tables/tables.h"

static void print_frames(void)
{
    for (int type = 0; type < REQ_COUNT; type++)
        if (request_kinds[type].name)
            printf("frame %d %s\n", type, request_kinds[type].name);
    for (int type = 0; type < COUNT(message_kinds); type++)
        if (message_kinds[type].name)
            printf("frame %d %s\n", type, message_kinds[type].name);
    for (int feature = 0; feature < FEATURE_COUNT; feature++)
        printf("feature %s\n", feature_names[feature]);
}

static void print_limits(void)
{
    struct options usual = options_default();
    int backlog_kib = CHANNEL_BACKLOG / 1024;
    LIMIT(backlog_kib);
    LIMIT(DEFAULT_PORT);
    LIMIT(DESERTED_DAYS);
    LIMIT(EXCUSES_A_MOVE);
    LIMIT(GREETING_SECONDS);
    LIMIT(IGNORED_MOST);
    LIMIT(LOBBIES_MOST);
    LIMIT(LOBBY_NAMED_UP_TO);
    LIMIT(CHAT_KIB_A_SECOND);
    LIMIT(CHAT_HEARERS_A_SECOND);
    LIMIT(CHAT_WAIT_SECONDS);
    LIMIT(CHAT_UNREAD_KIB);
    LIMIT(LOG_BURST);
    LIMIT(LOG_LINES_A_SECOND);
    LIMIT(MESSAGE_SIZE);
    LIMIT(NAMES_PER_KEY);
    LIMIT(NEW_NAMES_AT_ONCE);
    LIMIT(NEW_NAME_SECONDS);
    LIMIT(OPERATORS_MOST);
    LIMIT(PAGE_ROWS);
    LIMIT(REFUSALS_MOST);
    LIMIT(REFUSALS_PER_ADDRESS);
    LIMIT(REQUEST_SIZE);
    LIMIT(THINK_QUEUE_MOST);
    LIMIT(THINK_WORKERS_MOST);
    LIMIT(usual.grace);
    LIMIT(usual.max_connections);
    LIMIT(usual.max_per_address);
    LIMIT(usual.move_time);
    LIMIT(usual.rate);
}

int main(void)
{
    print_frames();
    print_limits();
    return 0;
}
