# shellcheck shell=bash
# The command says what may come next. Where it says nothing, the shell offers files.
_gesso() {
    mapfile -t COMPREPLY < <("$1" __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _gesso gesso
