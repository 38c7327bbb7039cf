find_package(hwy REQUIRED)
find_package(simdjson REQUIRED)
find_package(simdutf REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libzstd uchardet zlib-ng)
find_library(ICONV_LIBRARY iconv REQUIRED)

sleuth_module(read USES infer HOT
  LINKS hwy::hwy simdjson::simdjson simdutf::simdutf PkgConfig::codecs ${ICONV_LIBRARY})
# Wider vectors would gain little on 64 bytes at a time, and each instruction set costs a compilation.
target_compile_definitions(sleuth_read PRIVATE
  "HWY_DISABLED_TARGETS=((HWY_AVX2-1)|HWY_SSSE3|HWY_SSE4|HWY_ALL_SVE|HWY_SCALAR)")
# Highway includes this source again for each instruction set.
set_source_files_properties(csv/scan.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
