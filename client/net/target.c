#include "client/net/target.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "common/proto.h"

static bool fits_in_host(char c)
{
    return !isascii(c) || isalnum(c) || strchr(".-_:%", c);
}

static void write_label(struct target *target)
{
    bool brackets = strchr(target->host, ':');
    if (target->port == DEFAULT_PORT)
        TEXT_COPY(target->label, target->host);
    else
        snprintf(target->label, sizeof target->label, brackets ? "[%s]:%hu" : "%s:%hu",
                 target->host, (uint16_t)target->port);
    for (char *c = target->label; *c; c++)
        *c = (char)tolower((unsigned char)*c);
}

bool target_parse(struct target *target, const char *typed, int port)
{
    char text[HOST_SIZE], *host = text, *colon;
    if (!text_tidy(text, sizeof text, typed))
        return false;
    if (*text == '[') {
        char *end = strchr(++host, ']');
        if (!end || (end[1] && end[1] != ':'))
            return false;
        *end = '\0';
        colon = end[1] ? end + 1 : NULL;
    } else {
        colon = strchr(text, ':') == strrchr(text, ':') ? strchr(text, ':') : NULL;
    }

    target->port = port ? port : DEFAULT_PORT;
    if (colon) {
        *colon = '\0';
        if (!text_to_int(colon + 1, 1, UINT16_MAX, &target->port) || (port && port != target->port))
            return false;
    }
    for (const char *c = host; *c; c++)
        if (!fits_in_host(*c))
            return false;
    TEXT_COPY(target->host, host);
    write_label(target);
    return *host != '\0';
}

void target_label_by_title(struct target *target, const char *title)
{
    char name[HOST_SIZE / 2];
    TEXT_COPY(name, title);
    for (char *c = name; *c; c++)
        if (isascii(*c))
            *c = isalnum(*c) ? (char)tolower(*c) : '_';
    snprintf(target->label, sizeof target->label, "%s." SERVICE_TYPE, name);
}
