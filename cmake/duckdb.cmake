# Defines the target duckdb::duckdb: an installed DuckDB 1.5 if there is one, else its makers' own build of the pinned
# release. The SQL guard knows the parse tree of the 1.5 line, so no other will do.
set(duckdb_release 1.5.6-r.1)
set(duckdb_header_release 1.4.4) # The newest package with duckdb.h; the C API only grows.
set(duckdb_folder "${PROJECT_SOURCE_DIR}/.deps/duckdb")
string(REGEX REPLACE "^x86_64$" x64 processor "${CMAKE_SYSTEM_PROCESSOR}")
string(REGEX REPLACE "^aarch64$" arm64 processor "${processor}")
set(duckdb_package "@duckdb/node-bindings-linux-${processor}@${duckdb_release}")

function(require_duckdb_1_5 result library)
  file(STRINGS "${library}" versions REGEX "^v1\\.5\\.[0-9]+$" LIMIT_COUNT 1)
  if(NOT versions)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

function(fetch_from_npm package member destination)
  message(STATUS "Fetching ${member} from ${package}")
  set(scratch "${PROJECT_BINARY_DIR}/download")
  file(MAKE_DIRECTORY "${scratch}" "${destination}")
  execute_process(COMMAND npm pack --loglevel=error "${package}" WORKING_DIRECTORY "${scratch}"
    OUTPUT_VARIABLE archive OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(ARCHIVE_EXTRACT INPUT "${scratch}/${archive}" DESTINATION "${scratch}" PATTERNS "package/${member}")
  file(COPY "${scratch}/package/${member}" DESTINATION "${destination}")
  file(REMOVE_RECURSE "${scratch}")
endfunction()

find_library(DUCKDB_LIBRARY duckdb PATHS "${duckdb_folder}/lib" VALIDATOR require_duckdb_1_5)
if(NOT DUCKDB_LIBRARY)
  fetch_from_npm("${duckdb_package}" libduckdb.so "${duckdb_folder}/lib")
  find_library(DUCKDB_LIBRARY duckdb PATHS "${duckdb_folder}/lib" NO_DEFAULT_PATH REQUIRED)
endif()
if(NOT EXISTS "${duckdb_folder}/LICENSE")
  fetch_from_npm("${duckdb_package}" LICENSE "${duckdb_folder}")
endif()

# Only the header that came with the library that was found.
cmake_path(GET DUCKDB_LIBRARY PARENT_PATH library_folder)
find_file(DUCKDB_HEADER duckdb.h PATHS "${library_folder}/../include" "${duckdb_folder}/include" NO_DEFAULT_PATH)
if(NOT DUCKDB_HEADER)
  fetch_from_npm("duckdb@${duckdb_header_release}" src/duckdb/src/include/duckdb.h "${duckdb_folder}/include")
  find_file(DUCKDB_HEADER duckdb.h PATHS "${duckdb_folder}/include" NO_DEFAULT_PATH REQUIRED)
endif()

# A copy, so that the header's neighbours in a system folder cannot shadow those of the pinned libraries.
configure_file("${DUCKDB_HEADER}" "${PROJECT_BINARY_DIR}/duckdb/duckdb.h" COPYONLY)
add_library(duckdb::duckdb SHARED IMPORTED)
set_target_properties(duckdb::duckdb PROPERTIES
  IMPORTED_LOCATION "${DUCKDB_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_BINARY_DIR}/duckdb")
