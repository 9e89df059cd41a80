#compdef gesso
# The command says what may come next. Where it says nothing, the shell offers files.
local -a choices=(${(f)"$(${(Q)words[1]} __complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
if (($#choices)); then
    compadd -a choices
else
    _files
fi
