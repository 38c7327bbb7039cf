cmake_minimum_required(VERSION 3.28)
project(sleuth VERSION 0.6.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_MESSAGE NEVER)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tools")
# Bytes beyond ASCII are negative on every processor, as the readers assume.
add_compile_options(-fsigned-char)
add_compile_options(-fPIC -Wall -Wextra -Wno-missing-field-initializers -Wno-missing-designated-field-initializers)
# Every shared library that the program links is paid for on every call.
add_link_options(LINKER:--as-needed)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(nlohmann_json REQUIRED)
include(cmake/sanitizers.cmake)
include(cmake/modules.cmake)

# In dependency order: a folder can use only the ones before it.
foreach(folder base http table infer read engine card ops reply plan model ask render mcp serve cli)
  add_subdirectory(src/${folder})
endforeach()

enable_testing()
foreach(folder tests bench tools packaging)
  add_subdirectory(${folder} "${PROJECT_BINARY_DIR}/objects/${folder}")
endforeach()

if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  include(cmake/precompile.cmake)
endif()
include(cmake/install.cmake)
