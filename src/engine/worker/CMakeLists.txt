include("${PROJECT_SOURCE_DIR}/cmake/duckdb.cmake")
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sleuth-engine ${sources})
target_link_libraries(sleuth-engine PRIVATE sleuth_engine duckdb::duckdb PkgConfig::seccomp)
set_target_properties(sleuth-engine PROPERTIES
  UNITY_BUILD ${SLEUTH_UNITY} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/sleuth")
