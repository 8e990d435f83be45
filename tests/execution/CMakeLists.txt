file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.cpp)
add_library(execution_harness STATIC ${harness_sources})
target_include_directories(execution_harness PUBLIC .)
target_compile_definitions(execution_harness PRIVATE SHEEN_HARNESS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/harness")
target_link_libraries(execution_harness PUBLIC sheen PRIVATE Vulkan::Vulkan)

file(GLOB execution_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(execution_tests ${execution_sources})
target_link_libraries(execution_tests PRIVATE execution_harness GTest::gtest_main)
target_compile_definitions(execution_tests PRIVATE SHEEN_EFFECTS_FOLDER="${PROJECT_SOURCE_DIR}/examples/effects"
    SHEEN_SHADERTOY_FOLDER="${PROJECT_SOURCE_DIR}/examples/shadertoy")
# The pinned driver brings a newer C++ runtime, which it cannot load if the system's is there already.
target_link_options(execution_tests PRIVATE -static-libstdc++)
gtest_discover_tests(execution_tests TEST_PREFIX execution. DISCOVERY_MODE PRE_TEST)
