sleuth_tests(ollama USES model LINKS GTest::gmock LABEL model)
