#include "client/session/names.h"

#include <string.h>

bool same_name(const char *one, const char *other)
{
    struct name a, b;
    return !name_parse(&a, one) && !name_parse(&b, other) && strcmp(a.folded, b.folded) == 0;
}

const char *similar_name(const struct model *model, const char *typed)
{
    char start[FOLDED_SIZE], simple[FOLDED_SIZE];
    if (!text_simplify(start, sizeof start, typed))
        return NULL;
    for (int i = 0; i < NAMES_REMEMBERED; i++) {
        const char *name = model->names[i];
        if (*name && !same_name(name, typed) && text_simplify(simple, sizeof simple, name) &&
            (strncmp(simple, start, strlen(start)) == 0 || word_distance(typed, simple) <= 1))
            return name;
    }
    return NULL;
}

/* Both are simplified. */
static bool calls_by_name(const char *typed, const char *name)
{
    for (size_t length = strlen(name); length > 0; length--)
        if (strchr(" ", name[length]) && strncmp(typed, name, length) == 0 &&
            strchr(" ", typed[length]) && !*skip_fillers(typed + length))
            return true;
    return false;
}

const char *meant_name(const struct model *model, const struct request *request)
{
    bool answering = request->type == REQ_ACCEPT || request->type == REQ_DECLINE;
    int count = answering ? CHALLENGES_REMEMBERED : model->lobby.count;
    char said[FOLDED_SIZE], simple[FOLDED_SIZE];
    if (!text_simplify(said, sizeof said, request->name))
        return NULL;

    const char *meant = NULL, *without_filler = skip_fillers(said);
    for (int i = 0; i < count; i++) {
        const char *name = answering ? model->challenges[i].name : model->lobby.people[i].name;
        if (!text_simplify(simple, sizeof simple, name) ||
            !(calls_by_name(said, simple) || calls_by_name(without_filler, simple)))
            continue;
        if (meant || same_name(name, request->name))
            return NULL;
        meant = name;
    }
    return meant;
}

const struct notice *meant_offer(const struct model *model, const char *typed)
{
    if (!*typed)
        return *model->challenges[0].name && !*model->challenges[1].name ? model->challenges : NULL;
    for (int i = 0; i < CHALLENGES_REMEMBERED; i++)
        if (same_name(typed, model->challenges[i].name))
            return &model->challenges[i];

    struct request request = {.type = REQ_ACCEPT};
    TEXT_COPY(request.name, typed);
    const char *whole = meant_name(model, &request);
    for (int i = 0; i < CHALLENGES_REMEMBERED; i++)
        if (whole == model->challenges[i].name)
            return &model->challenges[i];
    return NULL;
}
