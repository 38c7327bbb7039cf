sleuth_tests(base)
