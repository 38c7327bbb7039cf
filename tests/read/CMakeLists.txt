pkg_check_modules(compressors REQUIRED IMPORTED_TARGET libzstd zlib-ng)
find_package(hwy REQUIRED)

# Shared with the fuzzers.
file(GLOB reading_support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(reading_support STATIC EXCLUDE_FROM_ALL ${reading_support_sources})
target_include_directories(reading_support PUBLIC support)
target_link_libraries(reading_support PUBLIC sleuth_read PRIVATE PkgConfig::compressors)

sleuth_tests(read LINKS reading_support hwy::hwy)
