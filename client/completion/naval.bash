# shellcheck shell=bash
# Completion for naval and navald. Options are taken from each program's --help.

_naval_servers() {
    sed -n 's/^\([^# ][^ ]*\) .*/\1/p' \
        "${XDG_STATE_HOME:-$HOME/.local/state}/naval/known_servers" 2>/dev/null
}

_naval_words() {
    case $3:$2 in
    --lang:*) echo en es ;;
    --state:* | --password-file:*) compgen -f -- "$2" ;;
    *:-*) "$1" --help | grep -o -- '--[a-z-]*' ;;
    --name:* | --port:* | --fingerprint:* | --listen:* | --title:* | --grace:* | --move-time:*) ;;
    *)
        [ "${1##*/}" = naval ] || return
        case " ${COMP_WORDS[*]:1:COMP_CWORD-1} " in
        *" easy "* | *" normal "* | *" hard "* | *" host "* | *" discover "* | *" key "*) ;;
        *" naval "* | *" classic "* | *" ucno "*) echo easy normal hard ;;
        *" solo "*) echo naval classic ucno ;;
        *" connect "* | *" forget "*) _naval_servers ;;
        *) echo solo connect host discover forget key ;;
        esac
        ;;
    esac
}

_naval() {
    local word
    COMPREPLY=()
    # Not compgen -W, which would expand what it is given.
    while read -r word; do
        [[ $word != "$2"* ]] || COMPREPLY+=("$word")
    done < <(_naval_words "$@" | tr ' ' '\n')
}

complete -F _naval naval navald
