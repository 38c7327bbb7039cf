sleuth_module(http USES base LINKS ${CMAKE_DL_LIBS} PROGRAMS transport)

# libcurl brings a dozen libraries with it, so it is loaded only when a model or a cluster is called.
find_package(CURL REQUIRED)
add_library(sleuth-http MODULE transport/main.cpp)
target_include_directories(sleuth-http PRIVATE "${PROJECT_BINARY_DIR}/include/sleuth/http")
target_link_libraries(sleuth-http PRIVATE CURL::libcurl)
set_target_properties(sleuth-http PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/sleuth")
add_dependencies(sleuth_http sleuth-http)
