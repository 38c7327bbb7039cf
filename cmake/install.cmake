# Lays down bin/sleuth, its helper programs in libexec/sleuth, and in lib/sleuth a copy of Ollama and of every library
# that came from the build's environment. All are found by relative paths, so the prefix can move.
install(TARGETS sleuth DESTINATION bin)
install(TARGETS sleuth-engine sleuth-http sleuth-supervisor DESTINATION libexec/sleuth)
# Leaves room in each program for the search path that it is given below.
set_target_properties(sleuth sleuth-engine sleuth-http sleuth-supervisor PROPERTIES INSTALL_RPATH "$ORIGIN/../../lib/sleuth/lib")

# Ollama looks for its processor back ends beside its real path.
cmake_path(GET OLLAMA PARENT_PATH ollama_bin)
install(PROGRAMS "${OLLAMA}" DESTINATION lib/sleuth/bin)
install(DIRECTORY "${ollama_bin}/../lib/ollama" DESTINATION lib/sleuth/lib USE_SOURCE_PERMISSIONS)

find_library(LINE_EDITOR_LIBRARY libedit.so.0 REQUIRED)
configure_file(cmake/install_libraries.cmake.in install_libraries.cmake @ONLY)
install(SCRIPT "${PROJECT_BINARY_DIR}/install_libraries.cmake")

install(FILES LICENSE DESTINATION share/doc/sleuth)
install(DIRECTORY examples skills DESTINATION share/sleuth)
