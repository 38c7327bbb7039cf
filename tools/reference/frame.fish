# Completions for sleuth in fish, generated from its commands' definitions.

function __sleuth_at --argument-names position
    test (count (commandline -opc)) -eq $position
end

# The name of the question, which needs no command, is empty.
function __sleuth_runs --argument-names name
    set -l words (commandline -opc)
    contains -- "$words[2]" @NAMES@; or set words
    test "$words[2]" = "$name"
end

@COMMANDS@
