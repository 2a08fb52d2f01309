# shellcheck shell=bash
# Completion for bash. The commands, options and shipped games come from the program itself.

_gamecalc_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@")
}

_gamecalc() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 commands command='' help typed
    COMPREPLY=()
    # bash splits --format=json at the sign.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    commands=$("$program" --help 2>/dev/null | sed -n '/^  gamecalc /!s/^  \([a-z][a-z]*\) .*/\1/p')
    for typed in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ -z $command && $'\n'$commands$'\n' == *$'\n'"$typed"$'\n'* ]]; then
            command=$typed
        fi
    done
    help=$("$program" ${command:+"$command"} --help 2>/dev/null)

    case $previous in
    --format) _gamecalc_offer -W 'text json csv markdown html' -- "$word" ;;
    --color) _gamecalc_offer -W 'auto always never' -- "$word" ;;
    --engine) _gamecalc_offer -W 'auto enumerate' -- "$word" ;;
    --lang) _gamecalc_offer -W 'en zh' -- "$word" ;;
    --method) _gamecalc_offer -W 'auto exact numeric' -- "$word" ;;
    --encoding) _gamecalc_offer -W 'utf-8 utf-16le utf-16be gbk gb18030 big5 cp932' -- "$word" ;;
    -o | --output) _gamecalc_offer -f -- "$word" ;;
    *)
        if [[ $previous == -* && $help == *"  $previous "[[:upper:]]* ]]; then
            return # a number or an expression
        elif [[ $word == -* ]]; then
            _gamecalc_offer -W "$(sed -n 's/^  \(-[a-z], \)*\(-[-a-z]*\).*/\2/p' <<<"$help")" -- "$word"
        elif [[ $command != list ]]; then
            [[ -n $command ]] || _gamecalc_offer -W "$commands" -- "$word"
            _gamecalc_offer -W "$("$program" list --format json 2>/dev/null |
                sed -n 's/.*"name": *"\([-_a-z0-9]*\)".*/\1/p')" -- "$word"
            _gamecalc_offer -o plusdirs -f -X '!*.rules' -- "$word"
        fi
        ;;
    esac
}

complete -o filenames -F _gamecalc gamecalc
