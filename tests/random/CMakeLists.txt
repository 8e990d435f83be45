file(GLOB generator_sources CONFIGURE_DEPENDS generator/*.cpp)
add_library(random_shaders STATIC ${generator_sources})
target_include_directories(random_shaders PUBLIC .)

find_library(SHEEN_SPIRV_TOOLS_LIBRARY SPIRV-Tools-shared PATHS ${SHEEN_TOOLS}/lib NO_DEFAULT_PATH)
if(NOT SHEEN_SHADERC_HEADERS OR NOT SHEEN_SHADERC_LIBRARY OR NOT SHEEN_SPIRV_TOOLS_LIBRARY)
    sheen_skip_test(random "libshaderc is missing: put micromamba on the path and run 'make test' again")
    return()
endif()

sheen_add_google_tests(random random_test.cpp languages_test.cpp judges.cpp reducer.cpp ways.cpp)
target_include_directories(random_tests SYSTEM PRIVATE ${SHEEN_SHADERC_HEADERS})
target_link_libraries(random_tests
    PRIVATE random_shaders execution_harness ${SHEEN_SHADERC_LIBRARY} ${SHEEN_SPIRV_TOOLS_LIBRARY})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # The judges bring a newer C++ runtime than the linker may see. The pinned driver needs it too.
    target_link_options(random_tests PRIVATE -Wl,--allow-shlib-undefined)
endif()
