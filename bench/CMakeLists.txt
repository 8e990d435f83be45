find_package(benchmark QUIET)
find_path(SHEEN_SPIRV_CROSS_HEADERS spirv_cross_c.h PATH_SUFFIXES spirv_cross)
find_library(SHEEN_SPIRV_CROSS_LIBRARY spirv-cross-c-shared)

if(NOT benchmark_FOUND OR NOT SHEEN_SHADERC_HEADERS OR NOT SHEEN_SHADERC_LIBRARY
   OR NOT SHEEN_SPIRV_CROSS_HEADERS OR NOT SHEEN_SPIRV_CROSS_LIBRARY)
    add_custom_target(benchmarks
        COMMAND ${CMAKE_COMMAND} -E echo "The benchmark needs Google Benchmark, SPIRV-Cross's C API and conda-forge's shaderc."
                "Put micromamba on the path and run make bench again."
        COMMAND ${CMAKE_COMMAND} -E false
        VERBATIM)
    return()
endif()

add_library(bench_main STATIC EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(bench_main PUBLIC sheen benchmark::benchmark)

add_executable(bench_compile EXCLUDE_FROM_ALL compile.cpp contenders.cpp files.cpp)
target_include_directories(bench_compile SYSTEM PRIVATE ${SHEEN_SHADERC_HEADERS})
target_link_libraries(bench_compile PRIVATE bench_main ${SHEEN_SHADERC_LIBRARY})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # The rival brings a newer C++ runtime than the linker may see, and finds it when it is loaded.
    target_link_options(bench_compile PRIVATE -Wl,--allow-shlib-undefined)
endif()

add_executable(bench_reflect EXCLUDE_FROM_ALL reflect.cpp spirv_cross_reflection.cpp)
target_include_directories(bench_reflect SYSTEM PRIVATE ${SHEEN_SPIRV_CROSS_HEADERS})
target_link_libraries(bench_reflect PRIVATE bench_main ${SHEEN_SPIRV_CROSS_LIBRARY})

add_executable(bench_translate EXCLUDE_FROM_ALL translate.cpp)
target_include_directories(bench_translate SYSTEM PRIVATE ${SHEEN_SPIRV_CROSS_HEADERS})
target_link_libraries(bench_translate PRIVATE bench_main ${SHEEN_SPIRV_CROSS_LIBRARY})

add_executable(bench_effects EXCLUDE_FROM_ALL effects.cpp)
target_link_libraries(bench_effects PRIVATE bench_main)

add_executable(bench_stand_in EXCLUDE_FROM_ALL stand_in.cpp files.cpp)
target_include_directories(bench_stand_in SYSTEM PRIVATE ${SHEEN_SHADERC_HEADERS})
target_link_libraries(bench_stand_in PRIVATE bench_main ${CMAKE_DL_LIBS})

add_executable(bench_scanner EXCLUDE_FROM_ALL scanner.cpp)
target_link_libraries(bench_scanner PRIVATE bench_main)

add_custom_target(benchmarks)
if(SHEEN_INSTALL)
    add_dependencies(benchmarks sheen_shared sheen_shaderc)
endif()
add_dependencies(benchmarks bench_compile bench_effects bench_reflect bench_scanner bench_stand_in bench_translate)
