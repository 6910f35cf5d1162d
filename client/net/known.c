#include "client/net/known.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/net/target.h"
#include "common/sys/files.h"
#include "common/sys/system.h"
#include "common/text.h"

#define HEADER "# naval known servers, version "

enum { VERSION_NUMBER = 1, LINE_MOST = 1024 };

/* A line is sought by its label or, if that is NULL, by its key. */
struct sought {
    const char *label;
    const struct fingerprint *key;
};

/* True if it is such a line. */
static bool scan_line(struct known *known, int number, char *line, struct sought sought)
{
    int version = VERSION_NUMBER;
    if (strncmp(line, HEADER, strlen(HEADER)) == 0 &&
        !text_to_int(line + strlen(HEADER), 1, INT32_MAX, &version))
        *known = (struct known){KNOWN_DAMAGED, .line = number};
    if (version > VERSION_NUMBER)
        known->result = KNOWN_NEWER;
    if (!*line || *line == '#')
        return false;

    struct target target;
    struct fingerprint key;
    char *space = strchr(line, ' ');
    if (space)
        *space = '\0';
    /* Skipping a line that cannot be read would take its server's next key on trust. */
    if (!space || !target_parse(&target, line, 0) || !fingerprint_parse(&key, space + 1)) {
        *known = (struct known){KNOWN_DAMAGED, .line = number};
        return false;
    }
    *space = ' ';
    bool own = sought.label ? strcmp(target.label, sought.label) == 0
                            : fingerprint_equal(&key, sought.key);
    if (own && known->result == KNOWN_NOT)
        *known = (struct known){KNOWN_FOUND, number, key};
    return own;
}

static struct known scan(FILE *file, struct sought sought, FILE *rest)
{
    struct known known = {.result = KNOWN_NOT};
    char raw[LINE_MOST], line[LINE_MOST];
    for (int number = 1; known.result <= KNOWN_FOUND && fgets(raw, sizeof raw, file); number++) {
        bool whole = strchr(raw, '\n') || feof(file);
        raw[strcspn(raw, "\r\n")] = '\0';
        for (char *tab = raw; (tab = strchr(tab, '\t'));)
            *tab = ' ';
        if (!whole || ftell(file) > KNOWN_SIZE_MOST || !text_tidy(line, sizeof line, raw))
            return (struct known){KNOWN_DAMAGED, .line = number};

        if (!scan_line(&known, number, line, sought) && rest &&
            strncmp(line, HEADER, strlen(HEADER)) != 0)
            fprintf(rest, "%s\n", line);
    }
    return ferror(file) ? (struct known){.result = KNOWN_FAILED} : known;
}

struct known known_scan(FILE *file, const char *label, FILE *rest)
{
    return scan(file, (struct sought){.label = label}, rest);
}

static struct known scan_folder(const char *folder, struct sought sought, FILE *rest)
{
    char *path = xformat("%s/" KNOWN_FILE, folder);
    char *text = file_read_text(path, KNOWN_SIZE_MOST);
    struct known known = {.result = text || errno == ENOENT ? KNOWN_NOT : KNOWN_FAILED};
    if (text && *text) {
        FILE *file = allocated(fmemopen(text, strlen(text), "r"));
        known = scan(file, sought, rest);
        fclose(file);
    }
    free(text);
    free(path);
    return known;
}

struct known known_find(const char *folder, const char *label)
{
    return scan_folder(folder, (struct sought){.label = label}, NULL);
}

bool known_has_key(const char *folder, const struct fingerprint *key)
{
    return scan_folder(folder, (struct sought){.key = key}, NULL).result == KNOWN_FOUND;
}

struct known known_change(const char *folder, const char *label, const struct fingerprint *key)
{
    /* A class that shares an account may all connect at once. */
    int lock = folder_lock(folder, true);
    char *text = NULL, *path = xformat("%s/" KNOWN_FILE, folder);
    size_t size = 0;
    FILE *rest = allocated(open_memstream(&text, &size));
    fprintf(rest, HEADER "%d\n", VERSION_NUMBER);
    struct known known = scan_folder(folder, (struct sought){.label = label}, rest);
    if (key)
        fprintf(rest, "%s %s\n", label, key->text);
    fclose(rest);

    bool changed = known.result == KNOWN_FOUND || (known.result == KNOWN_NOT && key);
    if (changed && !file_replace(path, (struct bytes){(uint8_t *)text, size}))
        known.result = KNOWN_FAILED;
    free(path);
    free(text);
    if (lock >= 0)
        close(lock);
    return known;
}
