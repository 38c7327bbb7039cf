find_package(OpenSSL REQUIRED)
sleuth_tests(trino_client LINKS GTest::gmock OpenSSL::SSL)
