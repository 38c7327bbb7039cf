sleuth_tests(cli)
