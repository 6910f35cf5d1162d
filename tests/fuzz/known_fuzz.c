/*
 * The known-servers file. An input's first line names a server, as typed or, after an equals sign,
 * by the title that it announces. The rest is the file.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/net/known.h"
#include "client/net/target.h"
#include "common/sys/system.h"
#include "common/text.h"
#include "tests/fuzz/support/choose.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/output.h"

#define NEW_KEY "SHA256:NewNewNewNewNewNewNewNewNewNewNewNewNewNewA"
#define BYSTANDER "other"

static bool choose_target(struct bytes *input, struct target *target)
{
    struct bytes line = choose_line(input);
    char typed[HOST_SIZE] = "";
    memcpy(typed, line.data, MIN(line.size, sizeof typed - 1));
    if (*typed != '=')
        return target_parse(target, typed, 0);
    text_scrub(typed);
    target_label_by_title(target, typed + 1);
    return true;
}

static struct known scan(struct bytes text, const char *label, FILE *rest)
{
    FILE *file = allocated(fmemopen((void *)text.data, text.size, "r"));
    struct known known = known_scan(file, label, rest);
    fclose(file);
    return known;
}

/* Once a key is replaced it is the one found, and no other server's has changed. */
static void check_rewritten(struct bytes before, struct bytes after, const char *label)
{
    struct known own = scan(after, label, NULL);
    REQUIRE(own.result == KNOWN_FOUND && strcmp(own.key.text, NEW_KEY) == 0);
    if (strcmp(label, BYSTANDER) == 0)
        return;
    struct known was = scan(before, BYSTANDER, NULL), is = scan(after, BYSTANDER, NULL);
    REQUIRE(was.result == is.result && fingerprint_equal(&was.key, &is.key));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bytes input = {data, size};
    struct target target;
    if (!choose_target(&input, &target))
        return 0;
    REQUIRE(is_harmless(target.label, strlen(target.label)));

    char *text = NULL;
    size_t length = 0;
    FILE *rest = allocated(open_memstream(&text, &length));
    struct known known = scan(input, target.label, rest);
    fprintf(rest, "%s %s\n", target.label, NEW_KEY);
    fclose(rest);
    if (known.result <= KNOWN_FOUND)
        check_rewritten(input, (struct bytes){(uint8_t *)text, length}, target.label);
    free(text);
    return 0;
}
