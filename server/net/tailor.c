#include "server/net/tailor.h"

#include <string.h>

static bool knows_game(struct abilities abilities, const char *name)
{
    const struct game *game = game_find_any(name);
    return game && has_game(abilities, game);
}

/* `last` is the greatest of its set in release 1.0, which gives up on any beyond. */
static bool knows_value(struct abilities abilities, int value, int last)
{
    return value <= last || has_feature(abilities.features, FEATURE_OTHER_VALUES);
}

bool can_read_game(struct abilities abilities, const struct summary *summary)
{
    return knows_game(abilities, summary->game) &&
           knows_value(abilities, summary->level, LEVEL_HARD) &&
           knows_value(abilities, summary->outcome.ending, ENDING_ABANDONED);
}

static bool can_read_standing(struct abilities abilities, const struct standing *standing)
{
    return knows_game(abilities, standing->game) &&
           knows_value(abilities, standing->level, LEVEL_HARD);
}

/* Someone who is busy with what the client does not know is shown as merely being there. */
static void tailor_people(struct abilities abilities, struct person *people, int count)
{
    for (struct person *person = people; person < people + count; person++) {
        if (!knows_game(abilities, person->game) ||
            (person->clock.seconds && !has_feature(abilities.features, FEATURE_CLOCKS)) ||
            !knows_value(abilities, person->activity, WATCHING)) {
            person->activity = IDLE;
            *person->game = '\0';
            person->clock = (struct clock){0};
        }
        int kept = 0;
        for (int i = 0; i < person->rating_count; i++)
            if (has_game(abilities, games[i]))
                person->ratings[kept++] = person->ratings[i];
        person->rating_count = kept;
    }
}

/* Returns how many are left. */
static int tailor_names(struct abilities abilities, char names[][WORD_SIZE], int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (knows_game(abilities, names[i]))
            memmove(names[kept++], names[i], WORD_SIZE);
    return kept;
}

static void tailor_welcome(struct abilities abilities, struct welcome *welcome)
{
    welcome->game_count = tailor_names(abilities, welcome->games, welcome->game_count);
    welcome->kept_count = tailor_names(abilities, welcome->kept, welcome->kept_count);
    if (!abilities.features)
        welcome->features = 0;
}

static void tailor_trend(struct abilities abilities, struct trend *trend)
{
    int kept = 0;
    for (int i = 0; i < trend->count; i++)
        if (knows_game(abilities, trend->games[i].game))
            trend->games[kept++] = trend->games[i];
    trend->count = kept;
}

static void tailor_page(struct abilities abilities, int rows, struct page *page)
{
    int kept = 0;
    if (rows == ROWS_OF_GAMES) {
        for (int i = 0; i < page->count; i++)
            if (can_read_game(abilities, &page->games[i]))
                page->games[kept++] = page->games[i];
        page->count = kept;
    } else if (rows == ROWS_OF_STANDINGS) {
        for (int i = 0; i < page->count; i++)
            if (can_read_standing(abilities, &page->standings[i]))
                page->standings[kept++] = page->standings[i];
        page->count = kept;
    } else if (rows == ROWS_OF_PEOPLE) {
        tailor_people(abilities, page->people, page->count);
    }
}

static void drop_lessons(struct review *review)
{
    review->has_lessons = false;
    for (int i = 0; i < review->count; i++)
        review->moments[i].better.size = review->moments[i].better.first_size;
}

/* Takes out of a message what the client cannot read. */
static void trim(struct abilities abilities, struct message *message)
{
    bool has_lessons = has_feature(abilities.features, FEATURE_LESSONS);
    if (message->type == MSG_WELCOME)
        tailor_welcome(abilities, &message->welcome);
    else if (message->type == MSG_LOBBY)
        tailor_people(abilities, message->lobby.people, message->lobby.count);
    else if (message->type == MSG_HINT && !has_lessons)
        message->hint.size = message->hint.first_size;
    else if (message->type == MSG_REVIEW && !has_lessons)
        drop_lessons(&message->report.review);
    else if (message_kinds[message->type].rows)
        tailor_page(abilities, message_kinds[message->type].rows, &message->page);
    if (message->type == MSG_STATS)
        tailor_trend(abilities, &message->page.trend);
}

static bool may_need_trimming(enum message_type type)
{
    return type == MSG_WELCOME || type == MSG_LOBBY || type == MSG_HINT || type == MSG_REVIEW ||
           message_kinds[type].rows;
}

static bool can_read_notice(struct abilities abilities, const struct notice *notice)
{
    bool in_first_release = notice->kind <= NOTICE_STALLED;
    return (in_first_release || abilities.features) &&
           (!*notice->game || knows_game(abilities, notice->game));
}

static bool can_read(struct abilities abilities, const struct message *message)
{
    switch (message->type) {
    case MSG_CHAT:
        return knows_value(abilities, message->chat.audience, TO_ALL);
    case MSG_NOTICE:
        return can_read_notice(abilities, &message->notice);
    case MSG_MISSED:
        return can_read_game(abilities, &message->missed);
    case MSG_TIME:
        return has_feature(abilities.features, FEATURE_CLOCKS);
    case MSG_TOURNAMENT:
        return has_feature(abilities.features, FEATURE_TOURNAMENTS) &&
               knows_game(abilities, message->tournament.game);
    case MSG_DAILY:
        return has_feature(abilities.features, FEATURE_DAILY);
    default:
        return true;
    }
}

struct message *tailor_message(struct abilities abilities, struct message *message,
                               struct message *spare)
{
    if (abilities_equal(abilities, OUR_ABILITIES))
        return message;
    /* Every move sends views, so only their own part of a message is copied. */
    if (message->type == MSG_VIEW && !has_feature(abilities.features, FEATURE_CLOCKS)) {
        spare->type = MSG_VIEW;
        spare->view = message->view;
        spare->view.times.known = false;
        return spare;
    }
    if (!may_need_trimming(message->type))
        return can_read(abilities, message) ? message : NULL;

    *spare = *message;
    trim(abilities, spare);
    return spare;
}
