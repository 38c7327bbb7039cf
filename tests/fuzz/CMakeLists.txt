# sleuth_fuzzer(NAME [USES module...] [LINKS library...] [SEEDS glob...])
#
# Makes NAME_fuzz.cpp a libFuzzer program, and the target fuzz_NAME, which runs it for FUZZ_SECONDS from the SEEDS
# (relative to the checkout), with the words in NAME.dict if there is one. `make fuzz` builds these with the `fuzz`
# preset. Other presets only compile them, for clang-tidy's sake.
function(sleuth_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS;SEEDS")
  add_executable(${name}_fuzz EXCLUDE_FROM_ALL ${name}_fuzz.cpp)
  list(TRANSFORM arg_USES PREPEND sleuth_)
  target_link_libraries(${name}_fuzz PRIVATE ${arg_USES} ${arg_LINKS})
  target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
  if(NOT FUZZ_SECONDS)
    return()
  endif()

  set(corpus "${PROJECT_BINARY_DIR}/corpus/${name}")
  file(MAKE_DIRECTORY "${corpus}")
  list(TRANSFORM arg_SEEDS PREPEND "${PROJECT_SOURCE_DIR}/")
  file(GLOB seeds ${arg_SEEDS} "${CMAKE_CURRENT_SOURCE_DIR}/${name}.seed")
  foreach(seed IN LISTS seeds)
    file(MD5 "${seed}" digest)
    file(COPY_FILE "${seed}" "${corpus}/${digest}")
  endforeach()
  file(GLOB dictionary ${name}.dict)
  list(TRANSFORM dictionary PREPEND -dict=)
  add_custom_target(fuzz_${name} VERBATIM COMMAND ${name}_fuzz "${corpus}" ${dictionary} -max_total_time=${FUZZ_SECONDS}
    -max_len=6000 -timeout=25 -verbosity=0 -print_final_stats=1 "-artifact_prefix=${PROJECT_BINARY_DIR}/${name}-")
  add_dependencies(fuzz_all fuzz_${name})
endfunction()

add_custom_target(fuzz_all)

sleuth_fuzzer(archive LINKS reading_support SEEDS tests/read/cases/*/*.xlsx tests/read/cases/*/*.gz)
sleuth_fuzzer(csv LINKS reading_support SEEDS tests/read/cases/*/*.csv)
sleuth_fuzzer(json LINKS reading_support SEEDS tests/read/cases/*/*.jsonl)
sleuth_fuzzer(question USES plan)
target_compile_definitions(question_fuzz PRIVATE SLEUTH_SOURCE="${PROJECT_SOURCE_DIR}")
if(TARGET sleuth)
  add_dependencies(question_fuzz sleuth)
endif()
sleuth_fuzzer(values LINKS reading_support)
sleuth_fuzzer(xlsx LINKS reading_support)
