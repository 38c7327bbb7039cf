add_executable(sleuth-examples EXCLUDE_FROM_ALL examples.cpp)
target_link_libraries(sleuth-examples PRIVATE sleuth_base)

add_subdirectory(reference)
add_dependencies(tests sleuth-examples sleuth-reference)

add_custom_target(skill
  COMMAND "${CMAKE_COMMAND}" -E tar cf "${PROJECT_BINARY_DIR}/sleuth.skill" --format=zip sleuth/SKILL.md
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/skills")
