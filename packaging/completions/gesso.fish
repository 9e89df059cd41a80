# The command says what may come next. Where it says nothing, the shell offers files.
function __gesso_choices
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    $words[1] __complete $words[2..] "$current" 2>/dev/null
end
complete -c gesso -n 'count (__gesso_choices) >/dev/null' -f -a '(__gesso_choices)'
