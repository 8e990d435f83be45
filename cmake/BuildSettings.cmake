# How everything under this project is compiled and linked. None of it reaches a project that embeds sheen.

include(CheckCXXSourceRuns)
include(CheckLinkerFlag)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(SHEEN_CCACHE AND UNIX AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    find_program(SHEEN_CCACHE_PROGRAM ccache)
    if(SHEEN_CCACHE_PROGRAM)
        # With paths relative to the checkout, every checkout shares the cached objects.
        set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1
            "${SHEEN_CCACHE_PROGRAM}")
    endif()
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffunction-sections -fdata-sections)
    if(SHEEN_WARNINGS_AS_ERRORS)
        add_compile_options(-Werror)
    endif()
endif()

# g++ 12 sees overlapping copies in std::string's operator+ where there are none (GCC bug 105651).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict)
endif()

if(SHEEN_SANITIZERS)
    add_compile_options(-fsanitize=${SHEEN_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${SHEEN_SANITIZERS})
endif()

# Tracing every comparison would take half of a fuzzer's time, and of the tests'.
if(SHEEN_SANITIZERS MATCHES "fuzzer")
    add_compile_options(-fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth)
endif()

# Packed, they take 1 kB in place of 43. The C library must be able to read them: glibc can from 2.36 on.
function(sheen_pack_relocations target)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
        set(CMAKE_REQUIRED_FLAGS -fPIE)
        set(CMAKE_REQUIRED_LINK_OPTIONS -pie -Wl,-z,pack-relative-relocs -Wl,--fatal-warnings)
        check_cxx_source_runs("int zero; int* volatile place = &zero; int main() { return *place; }" SHEEN_HAS_RELR)
        if(SHEEN_HAS_RELR)
            target_link_options(${target} PRIVATE -Wl,-z,pack-relative-relocs)
        endif()
    endif()
endfunction()

# Loading the shared C++ runtime takes longer than compiling a small shader does.
function(sheen_link_for_fast_start target)
    if(MINGW)
        target_link_options(${target} PRIVATE -static)
    endif()
    if(SHEEN_SANITIZERS OR NOT CMAKE_BUILD_TYPE MATCHES "Rel")
        return()
    endif()
    check_linker_flag(CXX "-Wl,--gc-sections" SHEEN_HAS_GC_SECTIONS)
    if(SHEEN_HAS_GC_SECTIONS)
        target_link_options(${target} PRIVATE -Wl,--gc-sections)
    endif()
    if(NOT SHEEN_STATIC_EXECUTABLE OR CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
        return()
    endif()
    set(CMAKE_REQUIRED_LINK_OPTIONS -static-pie)
    check_cxx_source_runs("int main() { try { throw 0; } catch (int status) { return status; } }" SHEEN_HAS_STATIC_PIE)
    if(SHEEN_HAS_STATIC_PIE)
        target_link_options(${target} PRIVATE -static-pie)
    endif()
endfunction()
