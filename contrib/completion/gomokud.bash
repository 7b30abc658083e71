# Bash completion for gomokud. Every word that it offers comes from the program's own help.
# shellcheck shell=bash

# These helpers see the variables of _gomokud: program, current and help.

_gomokud_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$current")
}

# Folders, and the files that match a pattern.
_gomokud_offer_paths() {
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -o plusdirs -f -X "!$1" -- "$current" | sort -u)
}

# The first words of an indented list: subcommands, the commands of ctl, or the kinds of init.
_gomokud_listed() {
    sed -nE 's/^  ([a-z][a-z-]*)( .*)?$/\1/p'
}

# The choices of a flag whose help ends in "a, b or c".
_gomokud_choices() {
    sed -nE "/^  $1 [A-Z]+ /{ s///; s/ \([^)]*\)//g; s/.*: //; s/,| or / /gp; }"
}

_gomokud_offer_keys() {
    compopt -o nospace 2>/dev/null
    _gomokud_offer "$("$program" check --reference |
        sed -nE '/^### .*engine/q; s/^\| .([a-z_]+). \|.*/\1=/p')"
}

# What a flag's value is called in the help, or nothing for a switch.
_gomokud_value_name() {
    [[ $1 =~ ^--[a-z-]+$ ]] && sed -nE "s/^  $1 ([A-Z][^ ]*) .*/\1/p" <<<"$help"
}

_gomokud_offer_value() {
    case $(_gomokud_value_name "$1") in
    FILE.ini) _gomokud_offer_paths '*.[iI][nN][iI]' ;;
    PATH | FILE*) _gomokud_offer_paths '*' ;;
    FOLDER) _gomokud_offer_paths / ;;
    KEY=VALUE) _gomokud_offer_keys ;;
    RULE) _gomokud_offer "$("$program" judge --help | _gomokud_choices --rule)" ;;
    FORMAT | WHICH) _gomokud_offer "$(_gomokud_choices "$1" <<<"$help")" ;;
    esac
}

# The first word after the subcommand that is neither a flag nor a flag's value.
_gomokud_first_argument() {
    local i
    for ((i = 2; i < COMP_CWORD; i++)); do
        if [[ -n $(_gomokud_value_name "${COMP_WORDS[i]}") ]]; then
            [[ ${COMP_WORDS[++i]} == = ]] && ((i++))
        elif [[ ${COMP_WORDS[i]} != -* ]]; then
            echo "${COMP_WORDS[i]}"
            return
        fi
    done
}

_gomokud_offer_argument() {
    local listed first usage=${help%%$'\n'*}
    listed=$(_gomokud_listed <<<"$help")
    first=$(_gomokud_first_argument)
    usage=$(sed -E 's/\[--[^]]*\]//g' <<<"$usage")
    if [[ -n $listed && -z $first ]]; then
        _gomokud_offer "$listed"
    elif [[ $usage == *FILE.ini* ]]; then
        _gomokud_offer_paths '*.[iI][nN][iI]'
    elif [[ $usage =~ PATH|FILE|DB || $help =~ $'\n  '"$first "\[?FILE ]]; then
        _gomokud_offer_paths '*'
    fi
}

_gomokud() {
    local program=${1/#\~\//$HOME/} current=$2 previous=$3 help
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _gomokud_offer "$("$program" --help 2>/dev/null | _gomokud_listed) --help --version"
        return
    fi
    help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null) || return 0
    # Bash splits --flag=value into three words.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    if [[ -n $(_gomokud_value_name "$previous") ]]; then
        _gomokud_offer_value "$previous"
    elif [[ $current == -* ]]; then
        _gomokud_offer "$(sed -nE 's/^  (--[a-z-]+).*/\1/p' <<<"$help")"
    else
        _gomokud_offer_argument
    fi
}

complete -F _gomokud gomokud
