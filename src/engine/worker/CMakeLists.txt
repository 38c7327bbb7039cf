include("${PROJECT_SOURCE_DIR}/cmake/duckdb.cmake")
find_package(simdjson REQUIRED)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sleuth-engine ${sources})
target_link_libraries(sleuth-engine PRIVATE sleuth_engine duckdb::duckdb simdjson::simdjson PkgConfig::seccomp)
set_target_properties(sleuth-engine PROPERTIES
  UNITY_BUILD ${SLEUTH_UNITY} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/sleuth")
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  # These touch every value that a query reads or exports.
  set_source_files_properties(calendar.cpp column_reader.cpp lines.cpp median.cpp sieve.cpp PROPERTIES
    COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
endif()
