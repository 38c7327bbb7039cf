# SLEUTH_SANITIZE is a value of -fsanitize. Every program's reports then go to sanitizer.log in the build folder.
add_library(sanitizer_reports OBJECT EXCLUDE_FROM_ALL tests/sanitizers/reports.cpp)
target_compile_definitions(sanitizer_reports PRIVATE SANITIZER_LOG="${PROJECT_BINARY_DIR}/sanitizer.log")
if(SLEUTH_SANITIZE)
  add_compile_options(-fsanitize=${SLEUTH_SANITIZE} -fno-sanitize-recover=all -gline-tables-only -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${SLEUTH_SANITIZE})
  link_libraries($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:sanitizer_reports>)
endif()
