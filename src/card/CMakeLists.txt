sleuth_module(card USES base table read engine)

# The words of a spelling dictionary, in lower case and in order, each with its affix flags.
find_file(SLEUTH_DICTIONARY en_US.dic PATH_SUFFIXES share/hunspell_dictionaries share/hunspell REQUIRED)
set(dictionary "${CMAKE_CURRENT_BINARY_DIR}/dictionary.txt")
if("${SLEUTH_DICTIONARY}" IS_NEWER_THAN "${dictionary}")
  file(STRINGS "${SLEUTH_DICTIONARY}" words REGEX "^[A-Za-z][a-z]+(/.*)?$")
  list(TRANSFORM words TOLOWER)
  list(SORT words)
  list(JOIN words "\n" words)
  file(WRITE "${dictionary}" "${words}\n")
endif()
sleuth_embed(sleuth_card dictionary "${dictionary}")
