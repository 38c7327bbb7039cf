sleuth_module(model USES base LINKS ${CMAKE_DL_LIBS} PROGRAMS http/transport local/supervisor)
set(libexec "${PROJECT_BINARY_DIR}/libexec/sleuth")

# libcurl brings a dozen libraries with it, so it is loaded only when a model is called.
find_package(CURL REQUIRED)
add_library(sleuth-http MODULE http/transport/main.cpp)
target_include_directories(sleuth-http PRIVATE "${PROJECT_BINARY_DIR}/include/sleuth/model")
target_link_libraries(sleuth-http PRIVATE CURL::libcurl)
set_target_properties(sleuth-http PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${libexec}")

add_executable(sleuth-supervisor local/supervisor/main.cpp)
target_include_directories(sleuth-supervisor PRIVATE "${PROJECT_BINARY_DIR}/include/sleuth/model")
target_link_libraries(sleuth-supervisor PRIVATE sleuth_base)
set_target_properties(sleuth-supervisor PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${libexec}")

add_dependencies(sleuth_model sleuth-http sleuth-supervisor)

find_program(OLLAMA ollama)
if(OLLAMA)
  file(MAKE_DIRECTORY "${libexec}")
  file(CREATE_LINK "${OLLAMA}" "${libexec}/ollama" SYMBOLIC)
endif()
