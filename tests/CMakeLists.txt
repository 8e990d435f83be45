find_package(GTest QUIET)
find_package(rapidcheck QUIET)
find_package(Threads QUIET)
find_package(Vulkan QUIET)
find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
include(GoogleTest)

# A test whose dependencies are missing stands in the list as skipped, so that the gap shows.
function(sheen_skip_test name reason)
    message(STATUS "The ${name} tests will be skipped: ${reason}")
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: ${reason}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED")
endfunction()

function(sheen_add_google_tests name)
    add_executable(${name}_tests ${ARGN})
    target_link_libraries(${name}_tests PRIVATE GTest::gtest_main Threads::Threads)
    if(name MATCHES "^(unit|text|property)$")
        target_link_libraries(${name}_tests PRIVATE sheen_internals)
    else()
        target_link_libraries(${name}_tests PRIVATE sheen)
    endif()
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST)
endfunction()

# Each of these runs many cases. It counts as skipped when some were skipped and none failed.
function(sheen_add_python_tests name script)
    add_test(NAME ${name} COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "SHEEN=$<TARGET_FILE:sheen_cli>"
        SKIP_REGULAR_EXPRESSION "passed, 0 failed, [1-9][0-9]* skipped;\nOK \\(skipped=")
endfunction()

if(GTest_FOUND)
    file(GLOB unit_sources CONFIGURE_DEPENDS unit/*_test.cpp)
    sheen_add_google_tests(unit ${unit_sources})
    sheen_add_google_tests(api
        api/compiler_test.cpp api/c_api_test.cpp api/editor_test.cpp api/optimizer_test.cpp api/spirv_tools_test.cpp)
    sheen_add_google_tests(reflection
        api/reflection_test.cpp api/reflection_use_test.cpp api/reflection_limits_test.cpp api/c_reflection_test.cpp
        api/gl_interface_test.cpp api/program_test.cpp api/runtime_effect_test.cpp)
    sheen_add_google_tests(memory api/memory_test.cpp)
    sheen_add_google_tests(text
        text/meaning_test.cpp text/flow_test.cpp text/words_test.cpp text/interpreter.cpp text/random_program.cpp)
else()
    sheen_skip_test(unit-and-api "install GoogleTest (libgtest-dev)")
endif()

if(GTest_FOUND AND rapidcheck_FOUND)
    sheen_add_google_tests(property property/spirv_test.cpp property/random_module.cpp property/damage.cpp)
    target_compile_definitions(property_tests PRIVATE SHEEN_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
    target_link_libraries(property_tests PRIVATE rapidcheck)
else()
    sheen_skip_test(property "install GoogleTest and RapidCheck (libgtest-dev, librapidcheck-dev)")
endif()

if(Python3_FOUND)
    set(python Python3::Interpreter)
    sheen_add_python_tests(files run_file_tests.py --sheen $<TARGET_FILE:sheen_cli>)
    sheen_add_python_tests(cli cli_test.py)
    # The parsers that it needs are Debian's, which another Python on the path does not see.
    execute_process(COMMAND /usr/bin/python3 -c "import jsonschema, yaml" RESULT_VARIABLE lacks_parsers ERROR_QUIET)
    if(NOT lacks_parsers)
        set(python /usr/bin/python3)
    endif()
    sheen_add_python_tests(reflect reflect_test.py)
    set(python Python3::Interpreter)
    set_property(TEST reflect APPEND PROPERTY ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
    sheen_add_python_tests(tools tools_test.py)
else()
    sheen_skip_test(file-and-cli "install Python 3.10 or later (python3)")
endif()

if(NOT GTest_FOUND OR NOT Vulkan_FOUND)
    sheen_skip_test(execution "install GoogleTest and Vulkan (libgtest-dev, libvulkan-dev, mesa-vulkan-drivers)")
else()
    add_subdirectory(execution)
    add_subdirectory(random)
endif()

if(GTest_FOUND AND TARGET OpenGL::OpenGL AND TARGET OpenGL::EGL)
    add_subdirectory(gl)
else()
    sheen_skip_test(gl "install GoogleTest, EGL and OpenGL (libgtest-dev, libegl-dev, libopengl-dev, libgl-dev)")
endif()

add_test(NAME example.c COMMAND example_c)
add_test(NAME example.cpp COMMAND example_cpp)
if(TARGET example_pipeline)
    add_test(NAME example.pipeline COMMAND example_pipeline ${PROJECT_SOURCE_DIR}/examples/shaders/particles.comp)
else()
    sheen_skip_test(example.pipeline "install Vulkan (libvulkan-dev, mesa-vulkan-drivers)")
endif()
