add_library(sleuth_read INTERFACE)
target_include_directories(sleuth_read INTERFACE "${PROJECT_SOURCE_DIR}/src")
