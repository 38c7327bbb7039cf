sleuth_tests(plan USES plan)
