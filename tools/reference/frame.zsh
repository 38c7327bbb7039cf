#compdef sleuth
# Completions for sleuth in zsh, generated from its commands' definitions.

local command=''
local -a specs names=(
  @NAMES@
)

if (( CURRENT > 2 && ${names[(I)${(b)words[2]}:*]} )); then
  command=$words[2]
  shift words
  (( CURRENT-- ))
fi

case $command in
@COMMANDS@
esac

local missed=1
[[ -z $command && $CURRENT -eq 2 && $PREFIX != -* ]] && _describe command names && missed=0
_arguments -S $specs && missed=0
return missed
