find_package(utf8proc REQUIRED)
sleuth_module(base LINKS utf8proc::utf8proc)
target_link_libraries(sleuth_base PUBLIC nlohmann_json::nlohmann_json Threads::Threads)
set_source_files_properties(environment.cpp PROPERTIES COMPILE_DEFINITIONS SLEUTH_VERSION="${PROJECT_VERSION}")
