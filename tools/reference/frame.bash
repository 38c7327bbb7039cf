# Completions for sleuth in bash, generated from its commands' definitions.

# Adds to the offers: -f for files, -d for folders, or a list of words.
_sleuth_offer() {
  local source=(-W "$1")
  if [[ $1 == -[fd] ]]; then
    source=("$1")
    compopt -o filenames 2>/dev/null
  fi
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "${source[@]}" -- "$word")
}

_sleuth() {
  local word=$2 before=$3 names='@NAMES@' command='' flags operands
  local -A values
  [[ $COMP_CWORD -gt 1 && " $names " == *" ${COMP_WORDS[1]} "* ]] && command=${COMP_WORDS[1]}
  case $command in
@COMMANDS@
  esac

  # bash takes --flag=value for three words.
  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
  COMPREPLY=()
  if [[ $before == --* && ${values[$before]+set} ]]; then
    _sleuth_offer "${values[$before]}"
  elif [[ $word == -* ]]; then
    _sleuth_offer "$flags"
  elif [[ $operands == -f || $COMP_CWORD -eq 2 ]]; then
    _sleuth_offer "$operands"
    [[ $COMP_CWORD -eq 1 ]] && _sleuth_offer "$names"
  fi
  return 0
}

complete -F _sleuth sleuth
