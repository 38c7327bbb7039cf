sleuth_tests(ops)
