# Lays down bin/sleuth, its helper programs in libexec/sleuth, and in lib/sleuth a copy of Ollama and of every library
# that came from the build's environment. All are found by relative paths, so the prefix can move.
set(libraries lib/sleuth/lib)
set(helpers sleuth-engine sleuth-http sleuth-supervisor)

install(TARGETS sleuth RUNTIME_DEPENDENCY_SET needed DESTINATION bin)
install(TARGETS ${helpers} RUNTIME_DEPENDENCY_SET needed DESTINATION libexec/sleuth)
set_target_properties(sleuth PROPERTIES INSTALL_RPATH "$ORIGIN/../${libraries}")
set_target_properties(${helpers} PROPERTIES INSTALL_RPATH "$ORIGIN/../../${libraries}")
install(RUNTIME_DEPENDENCY_SET needed DESTINATION ${libraries}
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|util)\\.so")

# The compiler adds its own environment to the search path, and CMake removes only what it added itself.
install(CODE "file(RPATH_SET FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/bin/sleuth\" NEW_RPATH \"$ORIGIN/../${libraries}\")")
foreach(helper IN LISTS helpers)
  install(CODE "file(RPATH_SET FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/libexec/sleuth/$<TARGET_FILE_NAME:${helper}>\"
    NEW_RPATH \"$ORIGIN/../../${libraries}\")")
endforeach()

# Ollama looks for its processor back ends beside its real path.
cmake_path(GET OLLAMA PARENT_PATH ollama_bin)
install(PROGRAMS "${OLLAMA}" DESTINATION lib/sleuth/bin)
install(DIRECTORY "${ollama_bin}/../lib/ollama" DESTINATION ${libraries} USE_SOURCE_PERMISSIONS)
install(CODE "file(CREATE_LINK ../../lib/sleuth/bin/ollama \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/libexec/sleuth/ollama\" SYMBOLIC)")

install(FILES LICENSE DESTINATION share/doc/sleuth)
install(DIRECTORY examples skills DESTINATION share/sleuth)
