sleuth_tests(engine)
