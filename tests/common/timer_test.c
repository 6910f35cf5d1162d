#include "common/sys/system.h"

#include <event2/event.h>

#include "tests/support/test.h"

enum { DELAY = 40 * MILLISECOND };

struct slow_work {
    struct event *timer;
    int64_t ended, waited;
};

static void on_wake(UNUSED int fd, UNUSED short what, UNUSED void *data)
{
}

static void on_timer(UNUSED int fd, UNUSED short what, void *data)
{
    struct slow_work *work = data;
    if (work->ended) {
        work->waited = clock_now() - work->ended;
        return;
    }
    for (int64_t begun = clock_now(); (work->ended = clock_now()) < begun + DELAY;)
        continue;
    timer_start(work->timer, DELAY);
    /* A loop that nothing wakes would sleep the whole delay either way. */
    event_base_once(event_get_base(work->timer), -1, EV_TIMEOUT, on_wake, NULL,
                    &(struct timeval){0, 1});
}

TEST(a_timer_counts_from_the_end_of_slow_work)
{
    struct event_base *base = event_base_new();
    struct slow_work work = {0};
    work.timer = timer_new(base, on_timer, &work);
    timer_start(work.timer, 0);
    event_base_dispatch(base);

    assert_true(work.waited > DELAY / 2); /* libevent's own clock is coarse */
    timer_free(work.timer);
    event_base_free(base);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_timer_counts_from_the_end_of_slow_work)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
