#compdef sheen

# Completes sheen's verbs and flags, which it reads from --help. Anything else is a file.

if (( CURRENT == 2 )); then
    compadd -- $($words[1] --help 2>/dev/null | sed -n '/^Verbs:/,/^$/s/^  \([a-z]*\) .*/\1/p')
elif [[ $PREFIX == -* ]]; then
    compadd -- $($words[1] $words[2] --help 2>/dev/null | sed -n 's/^  \(-[-A-Za-z0-9]*\).*/\1/p')
else
    _files
fi
