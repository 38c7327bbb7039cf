sleuth_tests(cli)
target_compile_definitions(cli_tests PRIVATE CMAKE_PROGRAM="${CMAKE_COMMAND}")
