find_package(FastFloat REQUIRED)
sleuth_module(infer USES table LINKS FastFloat::fast_float HOT)
# A byte beyond ASCII is told by its sign, on Arm too.
target_compile_options(sleuth_infer PUBLIC -fsigned-char)
