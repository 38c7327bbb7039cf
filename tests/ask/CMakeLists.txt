sleuth_tests(ask USES ask render LINKS GTest::gmock)
