sleuth_module(model USES base http PROGRAMS local/supervisor)
set(libexec "${PROJECT_BINARY_DIR}/libexec/sleuth")

add_executable(sleuth-supervisor local/supervisor/main.cpp)
target_include_directories(sleuth-supervisor PRIVATE "${PROJECT_BINARY_DIR}/include/sleuth/model")
target_link_libraries(sleuth-supervisor PRIVATE sleuth_base)
set_target_properties(sleuth-supervisor PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${libexec}")

add_dependencies(sleuth_model sleuth-supervisor)

find_program(OLLAMA ollama)
if(OLLAMA)
  file(MAKE_DIRECTORY "${libexec}")
  file(CREATE_LINK "${OLLAMA}" "${libexec}/ollama" SYMBOLIC)
endif()
