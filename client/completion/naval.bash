# shellcheck shell=bash
# Completion for naval and navald. Options, actions and games are taken from --help.

_naval_servers() {
    sed -n 's/^\([^# ][^ ]*\) .*/\1/p' \
        "${XDG_STATE_HOME:-$HOME/.local/state}/naval/known_servers" 2>/dev/null
}

# What the usage says that a word such as GAME is.
_naval_choices() {
    sed -n "s/.*$1 is \([^.]*\)\..*/\1/p" <<<"$usage" | sed 's/,//g; s/ or / /'
}

# An option does if the usage has a word for it.
_naval_takes_value() {
    [[ $1 == --* && $usage == *" $1 "[A-Za-z\']* ]]
}

_naval_arguments() {
    local word forms form=() given=() previous=''
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == -* ]] || _naval_takes_value "$previous" || given+=("$word")
        previous=$word
    done
    forms=$(sed -nE 's/^(Usage:)? +naval //p' <<<"$usage" | sed 's/  .*//' | tr -d '[]')
    if [ ${#given[@]} = 0 ]; then
        cut -d' ' -f1 <<<"$forms" | grep '^[a-z]'
        _naval_choices GAME
        return
    fi

    [[ " $(_naval_choices GAME) " != *" ${given[0]} "* ]] || given=(solo "${given[@]}")
    read -ra form < <(awk -v action="${given[0]}" '$1 == action' <<<"$forms")
    [[ ${given[0]} != match || ${#given[@]} -lt 3 ]] || given=(match GAME)
    case ${form[${#given[@]}]-} in
    GAME) _naval_choices GAME ;;
    LEVEL) _naval_choices LEVEL ;;
    PLAYER*) _naval_choices LEVEL && compgen -f -- "${COMP_WORDS[COMP_CWORD]}" | grep / ;;
    HOST*) _naval_servers ;;
    [a-z]*\|*) tr '|' ' ' <<<"${form[${#given[@]}]}" ;;
    esac
}

_naval_words() {
    local usage
    if [ "${1##*/}" = naval ]; then usage=$("$1" --lang en --help); else usage=$("$1" --help); fi
    case $3:$2 in
    --lang:*) echo en es ;;
    --state:* | --password-file:* | --backup:* | --log:*) compgen -f -- "$2" ;;
    *:-*) grep -o -- '--[a-z-]*' <<<"$usage" | sort -u ;;
    *) _naval_takes_value "$3" || _naval_arguments ;;
    esac
}

_naval() {
    local word
    COMPREPLY=()
    # Not compgen -W, which would expand what it is given.
    while read -r word; do
        [[ -z $word || $word != "$2"* ]] || COMPREPLY+=("$word")
    done < <(_naval_words "$@" | tr ' ' '\n')
}

complete -F _naval naval navald
