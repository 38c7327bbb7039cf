file(GLOB accuracy_sources CONFIGURE_DEPENDS accuracy/*.cpp)
add_executable(sleuth-accuracy EXCLUDE_FROM_ALL ${accuracy_sources})
target_link_libraries(sleuth-accuracy PRIVATE sleuth_base)
target_compile_definitions(sleuth-accuracy PRIVATE SLEUTH_PROGRAM="${PROJECT_BINARY_DIR}/bin/sleuth")

add_executable(sleuth-baseline EXCLUDE_FROM_ALL baseline/main.cpp)
target_link_libraries(sleuth-baseline PRIVATE sleuth_card sleuth_model)
add_dependencies(sleuth-baseline sleuth-engine)

file(GLOB speed_sources CONFIGURE_DEPENDS speed/*.cpp)
add_executable(sleuth-speed EXCLUDE_FROM_ALL ${speed_sources})
target_link_libraries(sleuth-speed PRIVATE sleuth_base)
target_compile_definitions(sleuth-speed PRIVATE SLEUTH_PROGRAM="${PROJECT_BINARY_DIR}/bin/sleuth")
