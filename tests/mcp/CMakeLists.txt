sleuth_tests(mcp)
