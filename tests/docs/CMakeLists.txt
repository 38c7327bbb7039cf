sleuth_tests(docs)
