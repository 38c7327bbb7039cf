sleuth_tests(serve LINKS GTest::gmock)
