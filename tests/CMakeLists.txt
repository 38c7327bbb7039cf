find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC sleuth_base GTest::gtest rapidcheck)
target_compile_definitions(test_support PRIVATE SLEUTH_SOURCE="${PROJECT_SOURCE_DIR}" SLEUTH_BUILD="${PROJECT_BINARY_DIR}")
# Tests spend their time in the program, so compiling them quickly matters more than running them quickly.
target_compile_options(test_support PUBLIC -O0)

add_custom_target(tests)

# sleuth_tests(NAME [USES module...] [LINKS library...] [LABEL label])
#
# Makes the current folder's sources the program NAME_tests. `make test` runs those without a LABEL.
function(sleuth_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL" "USES;LINKS")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests EXCLUDE_FROM_ALL ${sources})
  list(TRANSFORM arg_USES PREPEND sleuth_)
  target_link_libraries(${name}_tests PRIVATE test_support GTest::gtest_main ${arg_USES} ${arg_LINKS})
  if(TARGET sleuth)
    add_dependencies(${name}_tests sleuth)
  endif()
  if(NOT arg_LABEL)
    add_dependencies(tests ${name}_tests)
    set(arg_LABEL quick)
  endif()
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS ${arg_LABEL} TIMEOUT 900 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

include(GoogleTest)
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
