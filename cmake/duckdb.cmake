# Defines the target duckdb::duckdb: the pinned release as installed, or else its makers' own build of it. The engine
# uses the C++ API and the SQL guard knows the parse tree, so no other release will do.
set(duckdb_version 1.5.6)
set(duckdb_source_sha256 166a91dbfacfc0c9f08cc76c0243cb6d3d4296bfab5bad72a3cfb63140a5b7c8)
set(duckdb_folder "${PROJECT_SOURCE_DIR}/.deps/duckdb")
set(duckdb_headers "${duckdb_folder}/headers-${duckdb_version}")
set(scratch "${PROJECT_BINARY_DIR}/download")

# A library names every release whose files it can write, and so none later than itself.
function(require_pinned_release result library)
  file(STRINGS "${library}" versions REGEX "^v1\\.[0-9]+\\.[0-9]+$")
  list(SORT versions COMPARE NATURAL)
  list(POP_BACK versions latest)
  if(NOT latest STREQUAL "v${duckdb_version}")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

function(fetch_library)
  string(REGEX REPLACE "^x86_64$" x64 processor "${CMAKE_SYSTEM_PROCESSOR}")
  string(REGEX REPLACE "^aarch64$" arm64 processor "${processor}")
  message(STATUS "Fetching DuckDB ${duckdb_version}")
  file(MAKE_DIRECTORY "${scratch}")
  execute_process(COMMAND npm pack --loglevel=error "@duckdb/node-bindings-linux-${processor}@${duckdb_version}-r.1"
    WORKING_DIRECTORY "${scratch}" OUTPUT_VARIABLE archive OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(ARCHIVE_EXTRACT INPUT "${scratch}/${archive}" DESTINATION "${scratch}" PATTERNS package/libduckdb.so)
  file(COPY "${scratch}/package/libduckdb.so" DESTINATION "${duckdb_folder}/lib")
  file(REMOVE_RECURSE "${scratch}")
endfunction()

# The headers come in the Python package's source. uv tells where that is without building it, as pip would.
function(fetch_headers)
  message(STATUS "Fetching DuckDB's headers")
  file(WRITE "${scratch}/wanted.txt" "duckdb==${duckdb_version}\n")
  execute_process(COMMAND uv pip compile --quiet --no-cache --no-deps --format pylock.toml "${scratch}/wanted.txt"
    OUTPUT_VARIABLE lock COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "sdist = { url = \"([^\"]+)\"" _ "${lock}")
  file(DOWNLOAD "${CMAKE_MATCH_1}" "${scratch}/source.tar.gz" EXPECTED_HASH SHA256=${duckdb_source_sha256})
  set(source "duckdb-${duckdb_version}/external/duckdb")
  file(ARCHIVE_EXTRACT INPUT "${scratch}/source.tar.gz" DESTINATION "${scratch}"
    PATTERNS "${source}/src/include" "${source}/LICENSE")
  file(COPY "${scratch}/${source}/LICENSE" DESTINATION "${duckdb_folder}")
  file(COPY "${scratch}/${source}/src/include/" DESTINATION "${duckdb_headers}.part")
  file(RENAME "${duckdb_headers}.part" "${duckdb_headers}")
  file(REMOVE_RECURSE "${scratch}")
endfunction()

find_library(DUCKDB_LIBRARY duckdb PATHS "${duckdb_folder}/lib" VALIDATOR require_pinned_release)
if(NOT DUCKDB_LIBRARY)
  fetch_library()
  find_library(DUCKDB_LIBRARY duckdb PATHS "${duckdb_folder}/lib" NO_DEFAULT_PATH REQUIRED)
endif()
if(NOT EXISTS "${duckdb_headers}")
  fetch_headers()
endif()

add_library(duckdb::duckdb SHARED IMPORTED)
set_target_properties(duckdb::duckdb PROPERTIES
  IMPORTED_LOCATION "${DUCKDB_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${duckdb_headers}")
