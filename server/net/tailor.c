#include "server/net/tailor.h"

#include <string.h>

/* The features that a client must have told before it is sent a type of message unasked. */
static const unsigned features_needed[MSG_LIMIT] = {
    [MSG_TIME] = 1U << FEATURE_CLOCKS,
    [MSG_TOURNAMENT] = 1U << FEATURE_TOURNAMENTS,
    [MSG_DAILY] = 1U << FEATURE_DAILY,
};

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

static void tailor_welcome(struct abilities abilities, struct welcome *welcome)
{
    int kept = 0;
    for (int i = 0; i < welcome->game_count; i++)
        if (knows_game(abilities, welcome->games[i]))
            memmove(welcome->games[kept++], welcome->games[i], WORD_SIZE);
    welcome->game_count = kept;
    if (!abilities.features)
        welcome->features = 0;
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

static struct message *without_lessons(struct message *message)
{
    struct review *review = &message->report.review;
    if (message->type == MSG_HINT) {
        message->hint.size = message->hint.first_size;
        return message;
    }
    review->has_lessons = false;
    for (int i = 0; i < review->count; i++)
        review->moments[i].better.size = review->moments[i].better.first_size;
    return message;
}

static bool can_read(struct abilities abilities, const struct message *message)
{
    switch (message->type) {
    case MSG_CHAT:
        return knows_value(abilities, message->chat.audience, TO_ALL);
    case MSG_NOTICE:
        return !*message->notice.game || knows_game(abilities, message->notice.game);
    case MSG_MISSED:
        return can_read_game(abilities, &message->missed);
    default:
        return !(features_needed[message->type] & ~abilities.features);
    }
}

/* A client that shows no clocks gets the views that it always has. */
static struct message *without_times(struct message *spare, const struct view *view)
{
    spare->type = MSG_VIEW;
    spare->view = *view;
    spare->view.times.known = false;
    return spare;
}

struct message *tailor_message(struct abilities abilities, struct message *message,
                               struct message *spare)
{
    int rows = message_kinds[message->type].rows;
    if (abilities.games == OUR_ABILITIES.games && abilities.features == OUR_ABILITIES.features)
        return message;
    if (message->type == MSG_VIEW && !has_feature(abilities.features, FEATURE_CLOCKS))
        return without_times(spare, &message->view);
    if ((message->type == MSG_HINT || message->type == MSG_REVIEW) &&
        !has_feature(abilities.features, FEATURE_LESSONS)) {
        *spare = *message;
        return without_lessons(spare);
    }
    if (message->type != MSG_WELCOME && message->type != MSG_LOBBY && !rows)
        return can_read(abilities, message) ? message : NULL;

    *spare = *message;
    if (message->type == MSG_WELCOME)
        tailor_welcome(abilities, &spare->welcome);
    else if (message->type == MSG_LOBBY)
        tailor_people(abilities, spare->lobby.people, spare->lobby.count);
    else
        tailor_page(abilities, rows, &spare->page);
    return spare;
}
