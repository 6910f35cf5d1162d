#include "server/people/stats.h"

#include "server/base/think.h"
#include "server/store/progress.h"

/* A game is graded when it is first asked about, so those of any release can be. */
struct grading {
    struct job job;
    struct people *people;
    int serial; /* of the connection that asked, which may be gone by the end */
    struct message stats;

    int count;
    struct ungraded {
        struct graded_game *result; /* in `stats` */
        int seat;
        struct record record;
    } games[TREND_GAMES];
};

static void send_stats(struct conn *conn, struct message *stats)
{
    struct trend *trend = &stats->page.trend;
    int kept = 0;
    for (int i = 0; i < trend->count; i++)
        if (trend->games[i].quality < QUALITY_UNKNOWN)
            trend->games[kept++] = trend->games[i];
    trend->count = kept;
    conn_send(conn, stats);
}

static void grade(struct job *job)
{
    struct grading *grading = (struct grading *)job;
    for (struct ungraded *game = grading->games; game < grading->games + grading->count; game++) {
        struct review review = {0};
        /* With the dice of `review`, so that the two agree. */
        if (ai_coaches(game->record.game))
            ai_review(&game->record, game->seat, &(struct rng){game->result->id}, &review);
        game->result->quality = review.judged ? review.accuracy : QUALITY_NONE;
    }
}

static void answer(struct job *job)
{
    struct grading *grading = (struct grading *)job;
    /* What cannot be stored is only worked out again. */
    for (struct ungraded *game = grading->games; game < grading->games + grading->count; game++)
        store_set_quality(grading->people->store, game->result->id, game->seat,
                          game->result->quality);
    struct conn *conn = conn_find(grading->people->conns, grading->serial);
    if (conn && conn->player) {
        send_stats(conn, &grading->stats);
        conn_answer(conn, ERR_NONE);
    }
}

static bool is_graded(const struct trend *trend)
{
    for (int i = 0; i < trend->count; i++)
        if (trend->games[i].quality == QUALITY_UNKNOWN)
            return false;
    return true;
}

/* False if the workers are too busy. */
static bool grade_and_answer(const struct player *player, const struct message *stats)
{
    struct grading *grading = xalloc(sizeof *grading);
    grading->job = (struct job){.work = grade, .finish = answer};
    grading->people = player->people;
    grading->serial = player->conn->serial;
    grading->stats = *stats;

    struct trend *trend = &grading->stats.page.trend;
    for (struct graded_game *each = trend->games; each < trend->games + trend->count; each++) {
        struct ungraded *game = &grading->games[grading->count];
        struct game_row row;
        if (each->quality != QUALITY_UNKNOWN ||
            store_load_game(player->people->store, each->id, &row, &game->record))
            continue;
        game->result = each;
        game->seat = game_row_seat(&row, player->id);
        grading->count++;
    }
    return think_later(player->people->think, &grading->job);
}

enum err handle_stats(struct player *player, const struct request *request)
{
    struct store *store = player->people->store;
    struct message stats = {.type = MSG_STATS, .page.count = 0};
    struct account account = {.id = player->id};
    enum err err =
        *request->name ? account_find(player->people, request->name, &account) : ERR_NONE;
    if (!err)
        err = store_stats(store, account.id, &stats.page);
    /* Like a review, it is for the player's own eyes. */
    if (!err && account.id == player->id &&
        has_feature(player->conn->abilities.features, FEATURE_PROGRESS))
        err = store_trend(store, player->id, &stats.page.trend);
    if (err)
        return err;

    if (!is_graded(&stats.page.trend) && grade_and_answer(player, &stats))
        conn_defer(player->conn);
    else
        send_stats(player->conn, &stats);
    return ERR_NONE;
}
