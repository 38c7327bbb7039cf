find_package(simdjson REQUIRED)
find_package(simdutf REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libzstd uchardet zlib-ng)
find_library(ICONV_LIBRARY iconv REQUIRED)

sleuth_module(read USES infer HOT VECTORISED csv/scan.cpp
  LINKS simdjson::simdjson simdutf::simdutf PkgConfig::codecs ${ICONV_LIBRARY})
