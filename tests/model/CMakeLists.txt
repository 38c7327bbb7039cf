sleuth_tests(model USES model LINKS GTest::gmock)
