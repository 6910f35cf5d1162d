#include "tests/bench/bots.h"

#include <err.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "common/sys/files.h"
#include "common/sys/platform.h"
#include "common/sys/system.h"

enum { SIDE = 10, STRIDE = 37 };

static const char *chosen_game;

static double microseconds(int who)
{
    struct rusage used;
    getrusage(who, &used);
    return (double)((used.ru_utime.tv_sec + used.ru_stime.tv_sec) * SECOND + used.ru_utime.tv_usec +
                    used.ru_stime.tv_usec);
}

static bool same(const json_t *one, const json_t *other, const char *field)
{
    return json_equal(json_object_get(one, field), json_object_get(other, field));
}

static void play_card(const json_t *hand, const json_t *center)
{
    size_t slot, held = 0;
    json_t *card;
    json_array_foreach(hand, slot, card)
    {
        if (same(card, center, "color") || same(card, center, "number")) {
            printf("play %zu\n", slot + 1);
            return;
        }
        held = json_is_null(card) ? held : slot;
    }
    printf("swap %zu\n", held + 1);
}

static void fire(int fired, int salvo)
{
    for (int shot = fired; shot < MIN(fired + salvo, CELLS); shot++)
        printf("%c%d ", 'A' + shot * STRIDE % SIDE, 1 + shot * STRIDE % CELLS / SIDE);
    putchar('\n');
}

void bot_play(const char *game, int count, const char *bill)
{
    char *line = NULL;
    bool placed = false, served = count > 0;
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (size_t size = 0; getline(&line, &size, stdin) > 0;) {
        json_t *event = json_loads(line, 0, NULL), *hand = json_object_get(event, "hand");
        const char *kind = json_string_value(json_object_get(event, "event"));
        bool my_turn = json_is_true(json_object_get(event, "your_turn"));
        if (strcmp(kind, "error") == 0)
            errx(EXIT_FAILURE, "%s", line);
        if (strcmp(kind, "welcome") == 0 || strcmp(kind, "end") == 0) {
            placed = false;
            if (served)
                printf(count-- > 0 ? "play %s\n" : "quit\n", game);
        } else if (my_turn && hand) {
            play_card(hand, json_object_get(event, "center"));
        } else if (my_turn && json_array_size(json_object_get(event, "fleet")) > 0) {
            fire((int)json_array_size(json_object_get(event, "shots")),
                 strcmp(game, "naval") == 0 ? 3 : 1);
        } else if (my_turn && !placed) {
            placed = puts("go") >= 0;
        }
        json_decref(event);
    }
    free(line);
    FILE *file = allocated(fopen(bill, "a"));
    fprintf(file, "%.0f\n", microseconds(RUSAGE_SELF));
    exit(fclose(file) != 0);
}

double choose_bot_game(UNUSED struct stage *stage, int size)
{
    chosen_game = games[size]->name;
    return 0;
}

/* The CPU time of a shell script, less that of the bots in it. */
static double cost_of(const struct stage *stage, int count, const char *script)
{
    char *naval = allocated(beside_program((const char *[]){"naval", NULL}));
    char *bench = platform_program(), *bill = xformat("%s/bill", stage->daemon.folder);
    char *number = xformat("%d", count), *port = xformat("%d", stage->daemon.port);
    const char *const variables[][2] = {{"NAVAL", naval},
                                        {"BENCH", bench},
                                        {"GAME", chosen_game},
                                        {"COUNT", number},
                                        {"PORT", port},
                                        {"BILL", bill},
                                        {"XDG_STATE_HOME", stage->daemon.folder}};
    double cost = -microseconds(RUSAGE_CHILDREN);
    pid_t pid = fork();
    if (pid == 0) {
        for (int i = 0; i < COUNT(variables); i++)
            setenv(variables[i][0], variables[i][1], true);
        execl("/bin/sh", "sh", "-ec", script, NULL);
        _exit(EXIT_FAILURE);
    }
    int status;
    if (pid < 0 || waitpid(pid, &status, 0) != pid || status != 0)
        errx(EXIT_FAILURE, "the bots did not play all of their games");
    cost += microseconds(RUSAGE_CHILDREN);

    FILE *file = allocated(fopen(bill, "r"));
    for (char line[32]; fgets(line, sizeof line, file);)
        cost -= strtod(line, NULL);
    fclose(file);
    unlink(bill);
    char *made[] = {naval, bench, bill, number, port};
    for (int i = 0; i < COUNT(made); i++)
        free(made[i]);
    return cost;
}

double match_cost(struct stage *stage, int size)
{
    return cost_of(stage, size,
                   "bot='exec \"$BENCH\" bot $GAME 0 \"$BILL\"'\n"
                   "\"$NAVAL\" match $GAME \"$bot\" \"$bot\" --games $COUNT --json |\n"
                   "    grep -q \"played.:$COUNT,.*faults.:0,.*faults.:0,\"") /
           size;
}

double served_cost(struct stage *stage, int size)
{
    double before = daemon_cpu_microseconds(&stage->daemon);
    double clients =
        cost_of(stage, size,
                "cd \"$XDG_STATE_HOME\"\n"
                "play() {\n"
                "    mkfifo $1\n"
                "    \"$NAVAL\" connect 127.0.0.1:$PORT --name $1 --json <$1 2>/dev/null |\n"
                "        \"$BENCH\" bot $GAME $COUNT \"$BILL\" >$1\n"
                "}\n"
                "play one & play other\n"
                "wait $!\n"
                "rm one other");
    return (clients + daemon_cpu_microseconds(&stage->daemon) - before) / size;
}
