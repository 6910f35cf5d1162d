#include "client/term/bindings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <readline/readline.h>

#include "common/sys/language.h"
#include "common/sys/system.h"

/* Behind Meta and Ctrl-X are commands that list users and read files, and later releases add more.
 * So only the keys that are named here, and the sequences of the arrows, are left. */
static void confine(void)
{
    setenv("INPUTRC", "/dev/null", 1);
    for (int key = 1; key < KEYMAP_SIZE; key++) {
        if (emacs_meta_keymap[key].type == ISFUNC && !strchr("bfdy<>\b\177", key))
            emacs_meta_keymap[key].function = NULL;
        if (emacs_ctlx_keymap[key].type == ISFUNC)
            emacs_ctlx_keymap[key].function = NULL;
    }
}

static int do_nothing(UNUSED int count, UNUSED int key)
{
    return 0;
}

static void bind_everywhere(int key, rl_command_func_t *function)
{
    Keymap keymaps[] = {emacs_standard_keymap, vi_insertion_keymap, vi_movement_keymap};
    for (int i = 0; i < COUNT(keymaps); i++)
        keymaps[i][key] = (KEYMAP_ENTRY){ISFUNC, function};
}

void bindings_load(bool confined)
{
    rl_readline_name = "naval";
    rl_variable_bind("completion-ignore-case", "on");
    rl_variable_bind("show-all-if-ambiguous", "on");
    /* Whoever presses these means "save" or "stop", and would be lost in a search. */
    bind_everywhere(CTRL('S'), do_nothing);
    bind_everywhere(CTRL('Q'), do_nothing);
    if (confined)
        confine();

    language_settle();
    rl_initialize();

    /* Or the bytes of an ñ would be Meta keys. */
    rl_variable_bind("input-meta", "on");
    rl_variable_bind("output-meta", "on");
    rl_variable_bind("convert-meta", "off");
    bind_everywhere(NO_MORE_KEYS, do_nothing);
}

int64_t bindings_patience(void)
{
    int type = ISFUNC;
    if (!RL_ISSTATE(RL_STATE_MULTIKEY))
        return 0;
    Keymap keymap =
        (Keymap)rl_function_of_keyseq_len(rl_executing_keyseq, rl_key_sequence_length, NULL, &type);
    if (type != ISKMAP || !keymap[ANYOTHERKEY].function)
        return 0;
    return strtoll(rl_variable_value("keyseq-timeout"), NULL, 10) * MILLISECOND;
}
