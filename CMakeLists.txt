cmake_minimum_required(VERSION 3.22)
project(sheen VERSION 0.1.0 DESCRIPTION "A fast shader toolchain" LANGUAGES C CXX)

option(SHEEN_BUILD_TESTS "Build the tests and the example programs" ${PROJECT_IS_TOP_LEVEL})
option(SHEEN_BUILD_BENCHMARK "Define the benchmark's targets, where its rivals are found" ${PROJECT_IS_TOP_LEVEL})
option(SHEEN_STATIC_EXECUTABLE "Link an optimised sheen statically where possible, for the fastest start" ON)
option(SHEEN_WHOLE_LIBRARY "Optimise the library as one unit, with g++ on Linux" ${PROJECT_IS_TOP_LEVEL})
option(SHEEN_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(SHEEN_CCACHE "Compile through ccache if it is installed" OFF)
set(SHEEN_SANITIZERS "" CACHE STRING "What to pass to -fsanitize=, such as address,undefined")
set(SHEEN_TOOLS "" CACHE PATH "The prefix that holds the benchmark's rival, libshaderc")

include(cmake/BuildSettings.cmake)

find_package(fmt REQUIRED)

include(cmake/Libraries.cmake)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(sheen_cli ${cli_sources})
set_target_properties(sheen_cli PROPERTIES OUTPUT_NAME sheen)
target_include_directories(sheen_cli PRIVATE src)
target_link_libraries(sheen_cli PRIVATE sheen)
sheen_link_for_fast_start(sheen_cli)

if(SHEEN_BUILD_TESTS)
    enable_testing()
    add_subdirectory(examples)
    add_subdirectory(tests)
endif()

if(SHEEN_BUILD_BENCHMARK)
    add_subdirectory(bench)
endif()
