#include "server/tournament/commands.h"

#include <stdlib.h>

#include "server/base/log.h"
#include "server/people/lobby.h"
#include "server/people/pairing.h"
#include "server/people/report.h"
#include "server/play/playtime.h"
#include "server/tournament/director.h"
#include "server/tournament/news.h"

/* Everyone in the starter's lobby who can take part. Returns how many. */
static int list_entries(const struct player *starter, const struct tournament_row *row,
                        struct entry *entries)
{
    const struct map *members = &starter->lobby->members;
    int count = 0;
    for (int i = 0; i < members->count; i++) {
        const struct player *member = map_at(members, i);
        if (!can_enter(row, member))
            continue;
        entries[count] = entry_of(member);
        if (member == starter)
            entries[count].pause = PAUSE_CHOSEN;
        count++;
    }
    return count;
}

static enum err begin(const struct player *starter, struct tournament_row *row)
{
    struct entry *entries = xalloc(starter->lobby->members.count * sizeof *entries);
    int count = list_entries(starter, row, entries);
    enum err err = store_add_tournament(starter->people->store, row, entries, count);
    if (!err) {
        struct tournament *tournament = tournament_new(starter->people, row);
        for (int i = 0; i < count; i++)
            tournament_add(tournament, &entries[i]);
        log_event("%s starts tournament %d: %s in %s, with %d players", starter->name.shown,
                  row->id, row->game->name, starter->lobby->name.shown, count);
        director_adopt(tournament);
    }
    free(entries);
    return err;
}

enum err handle_tournament(struct player *player, const struct request *request)
{
    struct tournament_row row = {.clock = request->clock};
    enum err err = player_find_game(player, request->game, &row.game);
    if (err)
        return err;
    if (!length_is_lawful(request->number))
        return ERR_BAD_LENGTH;
    if (director_current(player))
        return ERR_TOURNAMENT_RUNNING;

    TEXT_COPY(row.lobby, player->lobby->name.folded);
    if (!row.clock.seconds)
        row.clock = row.game->clock;
    row.ends = playtime_now(player->people->matches->playtime) + (int64_t)request->number * SECOND;
    return begin(player, &row);
}

enum err handle_stop(struct player *player, UNUSED const struct request *request)
{
    struct tournament *tournament = director_current(player);
    return tournament ? director_end(tournament) : ERR_NO_TOURNAMENT;
}

/* Whom a pause or a resume is about. */
struct subject {
    struct tournament *tournament;
    struct entrant *entrant;
    struct player *player; /* NULL if they are not in the lobby */
    bool by_operator;      /* who has named someone else */
};

static enum err find_subject(struct player *player, const char *name, struct subject *subject)
{
    struct tournament *tournament = director_current(player);
    if (*name && !player->is_operator)
        return ERR_NOT_OPERATOR;
    if (!tournament)
        return ERR_NO_TOURNAMENT;
    struct account account = {.id = player->id};
    enum err err = *name ? account_find(player->people, name, &account) : ERR_NONE;
    if (err)
        return err;

    bool other = account.id != player->id;
    struct player *member = map_find(&player->lobby->members, id_key(&account.id));
    if (member && !can_enter(&tournament->row, member))
        return other ? ERR_THEY_NEED_NEWER : ERR_NEEDS_NEWER;
    struct entrant *entrant =
        member ? director_admit(tournament, member) : tournament_entrant(tournament, account.id);
    if (!entrant)
        return other ? ERR_NO_SUCH_PLAYER : ERR_NO_TOURNAMENT;
    *subject = (struct subject){tournament, entrant, member, other};
    return ERR_NONE;
}

static enum err change(const struct subject *subject, enum pause pause, int64_t barred_until)
{
    struct tournament *tournament = subject->tournament;
    struct entrant *entrant = subject->entrant;
    if (pause != entrant->pause || barred_until != entrant->barred_until) {
        enum err err = store_save_entry(
            tournament->people->store, tournament->row.id,
            &(struct entry){entrant->id, .pause = pause, .barred_until = barred_until});
        if (err)
            return err;
    }

    /* Resuming ends a rest, and costs whoever was waiting already no place in the queue. */
    int64_t now = tournament_now(tournament);
    if (!pause && !entrant->busy && (entrant_pause(entrant, now) || entrant->free_since > now))
        entrant->free_since = now;
    entrant->pause = pause;
    entrant->barred_until = barred_until;
    if (subject->player)
        news_refresh(tournament, subject->player, false);
    return ERR_NONE;
}

enum err handle_pause(struct player *player, const struct request *request)
{
    struct subject subject;
    enum err err = find_subject(player, request->name, &subject);
    if (err)
        return err;
    bool imposed = subject.by_operator || subject.entrant->pause == PAUSE_IMPOSED;
    return change(&subject, imposed ? PAUSE_IMPOSED : PAUSE_CHOSEN, subject.entrant->barred_until);
}

enum err handle_resume(struct player *player, const struct request *request)
{
    struct subject subject;
    enum err err = find_subject(player, request->name, &subject);
    if (err)
        return err;
    if (subject.by_operator)
        return change(&subject, PAUSE_NONE, 0);

    enum pause pause = entrant_pause(subject.entrant, tournament_now(subject.tournament));
    if (pause == PAUSE_IMPOSED || pause == PAUSE_RESIGNING)
        return pause == PAUSE_IMPOSED ? ERR_KEPT_OUT : ERR_RESIGNED_TWICE;
    return change(&subject, PAUSE_NONE, subject.entrant->barred_until);
}

/* One that is in memory; or else one loaded into `*loaded`, which the caller frees. */
static enum err find_or_load(struct people *people, int id, struct tournament **found,
                             struct tournament **loaded)
{
    *loaded = NULL;
    *found = director_find(people, id);
    if (*found)
        return ERR_NONE;
    enum err err = tournament_load(people, id, loaded);
    *found = *loaded;
    return err;
}

/* One from before this run is kept in memory too, since a screen asks for it again and again. */
static enum err find_latest(const struct player *player, struct tournament **found)
{
    *found = director_latest(player);
    if (*found)
        return ERR_NONE;
    int id;
    enum err err = store_latest_tournament(player->people->store, player->lobby->name.folded, &id);
    if (!err)
        err = tournament_load(player->people, id, found);
    if (!err)
        director_adopt(*found);
    return err;
}

enum err handle_standings(struct player *player, const struct request *request)
{
    struct tournament *tournament, *loaded = NULL;
    enum err err = request->id ? find_or_load(player->people, request->id, &tournament, &loaded)
                               : find_latest(player, &tournament);
    if (err)
        return err;

    struct message message = {.type = MSG_STANDINGS};
    news_standings(tournament, player->id, request->number, request->rows, &message.standings);
    conn_send(player->conn, &message);
    tournament_free(loaded);
    return ERR_NONE;
}

/* The reader is in no lobby, so id 0 is the latest on the server. */
enum err handle_rankings(struct people *people, struct conn *conn, const struct request *request)
{
    struct tournament *tournament, *loaded;
    int id = request->id;
    enum err err = report_admit(people, conn, request);
    if (!err && !id)
        err = store_latest_tournament(people->store, NULL, &id);
    if (!err)
        err = find_or_load(people, id, &tournament, &loaded);
    if (err)
        return err;

    struct message message = {.type = MSG_STANDINGS};
    for (int page = 0; page < EXPORT_PAGES; page++) {
        news_standings(tournament, 0, request->number + page * STANDINGS_ROWS, STANDINGS_ROWS,
                       &message.standings);
        conn_send(conn, &message);
        if (message.standings.count < STANDINGS_ROWS)
            break;
        conn_charge(conn, 4);
    }
    tournament_free(loaded);
    return ERR_NONE;
}
