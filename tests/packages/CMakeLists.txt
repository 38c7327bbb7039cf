sleuth_tests(packages LINKS GTest::gmock LABEL packages)
target_sources(packages_tests PRIVATE ../serve/client.cpp)
add_dependencies(packages_tests sleuth-reference)
