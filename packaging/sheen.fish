# Completes sheen's verbs and flags, which it reads from --help. Anything else is a file.

function __sheen_verbs
    sheen --help 2>/dev/null | string replace -rf '^  ([a-z]+)  +(.*)' '$1\t$2'
end

function __sheen_flags
    sheen (commandline -opc)[2] --help 2>/dev/null | string replace -rf '^  (-[-A-Za-z0-9]*).*?  +(.*)' '$1\t$2'
end

complete -c sheen -f -n __fish_use_subcommand -a '(__sheen_verbs)'
complete -c sheen -n 'not __fish_use_subcommand; and string match -q -- "-*" (commandline -ct)' -a '(__sheen_flags)'
