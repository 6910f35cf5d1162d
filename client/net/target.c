#include "client/net/target.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "common/proto.h"

static bool fits_in_host(char c)
{
    return !isascii(c) || isalnum(c) || strchr(".-_:%", c);
}

/* A label must read back as itself, or its key would be stored and never found again. */
static bool set_label(struct target *target, char *text)
{
    for (char *c = text; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return text_tidy(target->label, HOST_SIZE, text);
}

static bool write_label(struct target *target)
{
    char text[sizeof target->label];
    const char *colon = strchr(target->host, ':');
    if (colon && !strchr(colon + 1, ':'))
        return false;
    if (target->port == DEFAULT_PORT)
        TEXT_COPY(text, target->host);
    else
        snprintf(text, sizeof text, colon ? "[%s]:%hu" : "%s:%hu", target->host,
                 (uint16_t)target->port);
    return set_label(target, text);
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
    return text_tidy(target->host, sizeof target->host, host) && *target->host &&
           write_label(target);
}

void target_label_by_title(struct target *target, const char *title)
{
    /* Composed first, since that turns a few characters into punctuation. */
    char name[HOST_SIZE - sizeof "." SERVICE_TYPE] = "", text[HOST_SIZE];
    text_tidy(name, sizeof name, title);
    for (char *c = name; *c; c++)
        if (isascii(*c) && !isalnum(*c))
            *c = '_';
    snprintf(text, sizeof text, "%s." SERVICE_TYPE, name);
    set_label(target, text);
}

bool target_is_title(const struct target *target)
{
    return strstr(target->label, "." SERVICE_TYPE) && !strstr(target->host, "." SERVICE_TYPE);
}
