#include "server/tournament/field.h"

#include <stdlib.h>
#include <string.h>

#include "common/sys/system.h"

/* Makes room for item number `count`, by doubling. */
static void *grown(void *items, int count, size_t size)
{
    return count & (count - 1) ? items : allocated(realloc(items, MAX(1, 2 * count) * size));
}

static int games_of(const struct entrant *entrant)
{
    return entrant->row.wins + entrant->row.draws + entrant->row.losses;
}

void field_add(struct field *field, struct entrant *entrant)
{
    field->entrants = grown(field->entrants, field->count, sizeof(struct entrant *));
    field->entrants[field->count++] = entrant;
    field->ranked = false;
}

void field_release(struct field *field)
{
    for (int i = 0; i < field->count; i++)
        free(field->entrants[i]->meetings);
    free(field->entrants);
}

/* Above 0 if the other ranks higher. */
static int compare_scores(const struct entrant *one, const struct entrant *other)
{
    int points = other->row.points - one->row.points;
    return points ? points : other->opponents_points - one->opponents_points;
}

static int compare_rows(const void *a, const void *b)
{
    const struct entrant *one = *(struct entrant *const *)a, *other = *(struct entrant *const *)b;
    int order = compare_scores(one, other);
    if (!order)
        order = strcasecmp(one->row.name, other->row.name);
    return order ? order : one->id - other->id;
}

void field_rank(struct field *field)
{
    if (field->ranked || field->count == 0)
        return;
    struct entrant **entrants = field->entrants;
    for (int i = 0; i < field->count; i++) {
        entrants[i]->opponents_points = 0;
        for (int game = 0; game < games_of(entrants[i]); game++)
            entrants[i]->opponents_points += entrants[i]->meetings[game].opponent->row.points;
    }
    qsort(entrants, field->count, sizeof(struct entrant *), compare_rows);
    for (int i = 0; i < field->count; i++) {
        bool shared = i > 0 && compare_scores(entrants[i - 1], entrants[i]) == 0;
        entrants[i]->row.rank = shared ? entrants[i - 1]->row.rank : i + 1;
    }
    field->ranked = true;
}

static int resignations_to(const struct entrant *entrant, const struct entrant *opponent)
{
    int count = 0;
    for (int game = 0; game < games_of(entrant); game++)
        count +=
            entrant->meetings[game].opponent == opponent && entrant->meetings[game].they_resigned;
    return count;
}

struct game_score score_of(struct entrant *const players[SEATS], int seat, struct outcome outcome,
                           bool moved, int64_t now)
{
    const struct entrant *entrant = players[seat];
    struct game_score score = {0, entrant->pause, entrant->barred_until};
    bool resigned = outcome.ending == ENDING_RESIGNED;

    if (outcome.winner == NOBODY) {
        score.points = POINTS_FOR_DRAW;
    } else if (outcome.winner == seat) {
        if (!resigned ||
            resignations_to(entrant, players[other_seat(seat)]) < RESIGNATIONS_THAT_SCORE)
            score.points = POINTS_FOR_WIN;
    } else if (resigned && entrant->resignations > 0) {
        score.barred_until = now + (int64_t)RESIGNING_PAUSE_SECONDS * SECOND;
    } else if (outcome.ending == ENDING_TIMEOUT && !moved && !score.pause) {
        score.pause = PAUSE_IDLE;
    }
    return score;
}

void field_begin_game(struct entrant *const players[SEATS])
{
    for (int seat = 0; seat < SEATS; seat++) {
        players[seat]->last_opponent = players[other_seat(seat)];
        players[seat]->was_first = seat == 0;
        players[seat]->first_moves += seat == 0 ? 1 : -1;
    }
}

static void add_to_form(char form[FORM_GAMES + 1], int letter)
{
    if (strlen(form) == FORM_GAMES)
        memmove(form, form + 1, FORM_GAMES);
    form[strlen(form)] = (char)letter;
}

void field_count_result(struct field *field, struct entrant *const players[SEATS],
                        struct outcome outcome, const int points[SEATS])
{
    bool resigned = outcome.ending == ENDING_RESIGNED;
    for (int seat = 0; seat < SEATS; seat++) {
        struct entrant *entrant = players[seat];
        bool won = outcome.winner == seat, lost = outcome.winner == other_seat(seat);
        int games = games_of(entrant);
        entrant->meetings = grown(entrant->meetings, games, sizeof *entrant->meetings);
        entrant->meetings[games] = (struct meeting){players[other_seat(seat)], won && resigned};
        entrant->resignations = lost && resigned ? entrant->resignations + 1 : 0;

        entrant->row.points += points[seat];
        entrant->row.wins += won;
        entrant->row.losses += lost;
        entrant->row.draws += !won && !lost;
        add_to_form(entrant->row.form, won ? 'w' : lost ? 'l' : 'd');
    }
    field->ranked = false;
}

enum pause entrant_pause(const struct entrant *entrant, int64_t now)
{
    bool barred = now < entrant->barred_until;
    return barred && entrant->pause != PAUSE_IMPOSED ? PAUSE_RESIGNING : entrant->pause;
}
