add_executable(sleuth-reference main.cpp completions.cpp man.cpp markdown.cpp)
target_link_libraries(sleuth-reference PRIVATE sleuth_cli)
set_target_properties(sleuth-reference PROPERTIES UNITY_BUILD ${SLEUTH_UNITY})

# Generates FORM from its FRAME, as PATH under share/ in the build folder and in an installation.
function(generate form frame path)
  sleuth_embed(sleuth-reference ${form}_frame ${frame})
  cmake_path(GET path PARENT_PATH folder)
  set(page "${PROJECT_BINARY_DIR}/share/${path}")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/${folder}")
  add_custom_command(TARGET sleuth-reference POST_BUILD BYPRODUCTS "${page}" COMMAND sleuth-reference ${form} > "${page}")
  install(FILES "${page}" DESTINATION share/${folder})
endfunction()

generate(man frame.1 man/man1/sleuth.1)
generate(bash frame.bash bash-completion/completions/sleuth)
generate(zsh frame.zsh zsh/site-functions/_sleuth)
generate(fish frame.fish fish/vendor_completions.d/sleuth.fish)
