# It is linked against the real libshaderc, and the loader's path decides which library it gets.
add_executable(shaderc_tests shaderc_test.cpp)
target_include_directories(shaderc_tests SYSTEM PRIVATE ${SHEEN_SHADERC_HEADERS})
target_link_libraries(shaderc_tests PRIVATE GTest::gtest_main Threads::Threads ${SHEEN_SHADERC_LIBRARY})
target_link_options(shaderc_tests PRIVATE -Wl,--allow-shlib-undefined)
set_target_properties(shaderc_tests PROPERTIES SKIP_BUILD_RPATH ON)
if(SHEEN_SANITIZERS MATCHES "undefined" AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # The stand-in has its own names for the types behind the handles.
    target_compile_options(shaderc_tests PRIVATE -fno-sanitize=function)
endif()
add_dependencies(shaderc_tests sheen_shaderc)

add_test(NAME shaderc.original COMMAND shaderc_tests)
set_tests_properties(shaderc.original PROPERTIES ENVIRONMENT "LD_LIBRARY_PATH=${SHEEN_TOOLS}/lib")
add_test(NAME shaderc.stand-in COMMAND shaderc_tests)
set_tests_properties(shaderc.stand-in PROPERTIES ENVIRONMENT "LD_LIBRARY_PATH=$<TARGET_FILE_DIR:sheen_shaderc>")
