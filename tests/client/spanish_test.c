/* Whatever the Spanish text tells a player to type must work. */
#include <stdio.h>
#include <string.h>

#include "client/command/command.h"
#include "tests/support/test.h"

static int speak_spanish(UNUSED void **state)
{
    language_start();
    language_choose("es");
    return strcmp(_("water"), "agua");
}

/* The commands, and then each game's verbs; NULL after the last. */
static const struct verb *any_verb(int n)
{
    if (n < command_count)
        return &commands[n].verb;
    n -= command_count;
    for (int i = 0; i < GAME_COUNT; n -= game_uis[i++]->verb_count)
        if (n < game_uis[i]->verb_count)
            return &game_uis[i]->verbs[n];
    return NULL;
}

TEST(each_usage_begins_with_a_name_of_its_own_command_in_both_languages)
{
    const struct verb *verb;
    for (int n = 0; (verb = any_verb(n)); n++) {
        assert_string_equal(word_first(verb->usage).text, word_first(verb->names).text);
        if (!word_among(word_first(_(verb->usage)).text, verb->names))
            fail_msg("\"%s\" is not among \"%s\"", _(verb->usage), verb->names);
    }
    for (int i = 0; i < GAME_COUNT; i++)
        assert_ptr_equal(game_ui_find(_(game_uis[i]->word)), game_uis[i]);
    for (enum level level = LEVEL_EASY; level < LEVEL_COUNT; level++)
        assert_int_equal(level_read(level_word(level)), level);
}

static bool is_spanish_to_type(const char *text)
{
    struct word word;
    const struct verb *verb;
    word_take(&word, text + strspn(text, "1234 "));
    bool known = !*word.text || word_among(word.text, "naval si no facil dificil english usar");
    for (int n = 0; (verb = any_verb(n)); n++)
        known |= strcmp(word.text, word_first(_(verb->usage)).text) == 0;
    return known;
}

TEST(all_that_the_catalog_puts_between_backquotes_is_a_spanish_command)
{
    FILE *catalog = fopen("client/po/es.po", "r");
    char line[LINE_SIZE];
    bool translated = false;
    int seen = 0;
    assert_non_null(catalog);
    for (struct phrase text = {0}; fgets(line, sizeof line, catalog);) {
        if (*line == '"' || strncmp(line, "msgstr", strlen("msgstr")) == 0) {
            const char *start = strchr(line, '"') + 1;
            translated |= *line == 'm';
            if (translated)
                phrase_add(&text, "%.*s", (int)(strrchr(line, '"') - start), start);
            continue;
        }
        for (char *rest = text.text, *typed; strsep(&rest, "`") && (typed = strsep(&rest, "`"));
             seen++)
            if (!is_spanish_to_type(typed))
                fail_msg("`%s` is no command", typed);
        text = (struct phrase){0};
        translated = false;
    }
    fclose(catalog);
    assert_true(seen > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_usage_begins_with_a_name_of_its_own_command_in_both_languages),
        cmocka_unit_test(all_that_the_catalog_puts_between_backquotes_is_a_spanish_command),
    };
    return cmocka_run_group_tests(tests, speak_spanish, NULL);
}
