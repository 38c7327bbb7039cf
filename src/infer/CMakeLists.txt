find_package(FastFloat REQUIRED)
sleuth_module(infer USES table LINKS FastFloat::fast_float HOT VECTORISED plain_decimals.cpp)
