cmake_minimum_required(VERSION 3.22)
project(sheen VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(fmt REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(sheen STATIC ${library_sources})
target_include_directories(sheen PRIVATE src)
target_link_libraries(sheen PRIVATE fmt::fmt-header-only)
target_compile_options(sheen PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Werror)
