# A release compiles each module as one unit, so that shared templates are optimised once. Names in a module's
# anonymous namespaces must therefore differ from file to file.
set(SLEUTH_UNITY OFF)
if(CMAKE_BUILD_TYPE MATCHES "Release|Sanitize")
  set(SLEUTH_UNITY ON)
endif()

# sleuth_module(NAME [USES module...] [LINKS library...] [PROGRAMS path...] [VECTORISED source...] [HOT])
#
# Makes the current folder the library sleuth_NAME. Its headers are reachable only through a link that the target
# exports, so including a module that is not in USES does not compile. PROGRAMS are the sources and subfolders
# that belong to other targets. Highway compiles the VECTORISED sources once for each instruction set. HOT modules
# touch every byte of a file.
function(sleuth_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "" "USES;LINKS;PROGRAMS;VECTORISED")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
  foreach(program IN LISTS arg_PROGRAMS)
    list(FILTER sources EXCLUDE REGEX "^${program}(/|$)")
  endforeach()
  add_library(sleuth_${name} STATIC ${sources})
  set_target_properties(sleuth_${name} PROPERTIES UNITY_BUILD ${SLEUTH_UNITY})

  set(exported "${PROJECT_BINARY_DIR}/include/sleuth/${name}")
  file(MAKE_DIRECTORY "${exported}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${exported}/${name}" SYMBOLIC)
  target_include_directories(sleuth_${name} PUBLIC "${exported}")

  list(TRANSFORM arg_USES PREPEND sleuth_)
  target_link_libraries(sleuth_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LINKS})
  if(arg_VECTORISED)
    find_package(hwy REQUIRED)
    target_link_libraries(sleuth_${name} PRIVATE hwy::hwy)
    set_source_files_properties(${arg_VECTORISED} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    # Wider vectors would gain little, and each instruction set costs a compilation.
    target_compile_definitions(sleuth_${name} PRIVATE
      "HWY_DISABLED_TARGETS=((HWY_AVX2-1)|HWY_SSSE3|HWY_SSE4|HWY_ALL_SVE|HWY_SCALAR)")
  endif()
  if(arg_HOT AND CMAKE_BUILD_TYPE STREQUAL "Release")
    target_compile_options(sleuth_${name} PRIVATE -O3)
    set_target_properties(sleuth_${name} PROPERTIES SLEUTH_HOT ON)
  endif()
endfunction()

# sleuth_embed(TARGET NAME FILE)
#
# Builds FILE into TARGET. Code reads it as `sleuth::embedded::NAME` after including "embedded/NAME.hpp".
function(sleuth_embed target name file)
  cmake_path(ABSOLUTE_PATH file)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/generated")
  file(CONFIGURE OUTPUT "${folder}/embedded/${name}.hpp" CONTENT [[
#pragma once
#include <string_view>
namespace sleuth::embedded {
extern const std::string_view @name@;
}
]] @ONLY)
  file(CONFIGURE OUTPUT "${folder}/${name}.cpp" CONTENT [[
#include "embedded/@name@.hpp"
static constexpr unsigned char bytes_of_@name@[] = {
#embed "@file@" suffix(,)
0};
const std::string_view sleuth::embedded::@name@{reinterpret_cast<const char*>(bytes_of_@name@), sizeof bytes_of_@name@ - 1};
]] @ONLY)
  set_source_files_properties("${folder}/${name}.cpp" PROPERTIES
    OBJECT_DEPENDS "${file}" COMPILE_OPTIONS -Wno-c23-extensions SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${folder}/${name}.cpp")
  target_include_directories(${target} PRIVATE "${folder}")
endfunction()
