# Lays down bin/sleuth, its helper programs in libexec/sleuth, and in lib/sleuth a copy of Ollama and of every library
# that came from the build's environment. All are found by relative paths, so the prefix can move.
install(TARGETS sleuth DESTINATION bin)
install(TARGETS sleuth-engine sleuth-http sleuth-supervisor DESTINATION libexec/sleuth)
# CMake would otherwise pad the built programs' search path with empty entries, which stand for the working folder.
cmake_path(GET DUCKDB_LIBRARY PARENT_PATH duckdb_library_folder)
set_target_properties(sleuth sleuth-engine sleuth-http sleuth-supervisor PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")
set_target_properties(sleuth-engine PROPERTIES INSTALL_RPATH "${duckdb_library_folder}")

# Ollama looks for its processor back ends beside its real path.
cmake_path(GET OLLAMA PARENT_PATH ollama_bin)
install(PROGRAMS "${OLLAMA}" DESTINATION lib/sleuth/bin)
install(DIRECTORY "${ollama_bin}/../lib/ollama" DESTINATION lib/sleuth/lib USE_SOURCE_PERMISSIONS)

find_library(LINE_EDITOR_LIBRARY libedit.so.0 REQUIRED)
find_path(TERMINFO_FOLDER 78/xterm PATHS "${PROJECT_SOURCE_DIR}/.deps/env/share/terminfo")
if(TERMINFO_FOLDER)
  install(FILES "${TERMINFO_FOLDER}/78/xterm" DESTINATION libexec/sleuth/terminfo/78)
  install(FILES "${TERMINFO_FOLDER}/64/dumb" DESTINATION libexec/sleuth/terminfo/64)
endif()
configure_file(cmake/install_libraries.cmake.in install_libraries.cmake @ONLY)
install(SCRIPT "${PROJECT_BINARY_DIR}/install_libraries.cmake")

install(FILES CHANGELOG.md LICENSE README.md DESTINATION share/doc/sleuth)
install(DIRECTORY docs DESTINATION share/doc/sleuth)
install(DIRECTORY examples skills DESTINATION share/sleuth)
