pkg_check_modules(checksums REQUIRED IMPORTED_TARGET zlib-ng)

sleuth_module(table USES base HOT VECTORISED numbers.cpp LINKS PkgConfig::checksums)
