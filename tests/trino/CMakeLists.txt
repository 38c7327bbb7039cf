sleuth_tests(trino USES plan LINKS GTest::gmock LABEL trino)
target_sources(trino_tests PRIVATE ../plan/cases.cpp ../plan/desk.cpp ../serve/client.cpp)
