# Without libFuzzer, each of these programs only replays the files that it is given.

add_library(fuzz_checks STATIC checks.cpp)
target_link_libraries(fuzz_checks PUBLIC sheen)

add_library(fuzz_mutator OBJECT mutator.cpp)
target_link_libraries(fuzz_mutator PRIVATE sheen)
target_compile_options(fuzz_mutator PRIVATE -fno-sanitize=all)

foreach(name vulkan opengl webgl sksl assembler module)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_libraries(fuzz_${name} PRIVATE fuzz_checks)
    if(SHEEN_SANITIZERS MATCHES "fuzzer")
        target_link_libraries(fuzz_${name} PRIVATE fuzz_mutator)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(fuzz_${name} PRIVATE replay.cpp)
    endif()
    list(APPEND fuzzers fuzz_${name})
endforeach()

add_custom_target(fuzzers DEPENDS ${fuzzers} sheen_cli)
