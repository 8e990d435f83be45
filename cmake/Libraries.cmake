# The library's code is compiled once. `sheen` is the static library of it, and `sheen_internals` the same for the tests
# that call what is not public.

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli|compat)/")

add_library(sheen_objects OBJECT ${library_sources})
target_include_directories(sheen_objects PRIVATE include src)
target_link_libraries(sheen_objects PRIVATE fmt::fmt-header-only)
set_target_properties(sheen_objects PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
set_source_files_properties(src/api/version.cpp PROPERTIES COMPILE_DEFINITIONS SHEEN_VERSION="${PROJECT_VERSION}")

set(internal_code $<TARGET_OBJECTS:sheen_objects>)
set(library_code $<TARGET_OBJECTS:sheen_objects>)

# The objects are linked into one, which lets the compiler inline across files just once for all the programs and
# libraries that hold it. In that object every hidden symbol can be made local, so that none can clash with a client's.
if(SHEEN_WHOLE_LIBRARY AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_NAME STREQUAL "Linux"
   AND CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_OBJCOPY AND NOT SHEEN_SANITIZERS)
    target_compile_options(sheen_objects PRIVATE -flto -fno-semantic-interposition)
    set(internal_code ${PROJECT_BINARY_DIR}/sheen_internals.o)
    set(library_code ${PROJECT_BINARY_DIR}/sheen.o)
    separate_arguments(user_flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE}")
    add_custom_command(OUTPUT ${internal_code} ${library_code}
        COMMAND ${CMAKE_CXX_COMPILER} ${user_flags} -r -nostdlib -flto=auto -flinker-output=nolto-rel -fPIC -w
                -ffunction-sections -fdata-sections -Wl,--force-group-allocation
                $<TARGET_OBJECTS:sheen_objects> -o ${internal_code}
        COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${internal_code} ${library_code}
        DEPENDS sheen_objects $<TARGET_OBJECTS:sheen_objects>
        COMMENT "Optimising the library as a whole"
        COMMAND_EXPAND_LISTS VERBATIM)
endif()

function(sheen_add_library name kind code)
    add_library(${name} ${kind} ${ARGN} ${code})
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
    target_compile_features(${name} INTERFACE cxx_std_20)
    target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endfunction()

sheen_add_library(sheen STATIC "${library_code}")
add_library(sheen::sheen ALIAS sheen)

sheen_add_library(sheen_internals STATIC "${internal_code}" EXCLUDE_FROM_ALL)
target_include_directories(sheen_internals INTERFACE src)
add_dependencies(sheen_internals sheen)
