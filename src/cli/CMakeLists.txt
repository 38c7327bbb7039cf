find_package(CLI11 REQUIRED)
sleuth_module(cli USES base card ops model ask render mcp serve LINKS CLI11::CLI11 PROGRAMS main.cpp)

add_executable(sleuth main.cpp)
target_link_libraries(sleuth PRIVATE sleuth_cli)
set_target_properties(sleuth PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(sleuth sleuth-engine)
