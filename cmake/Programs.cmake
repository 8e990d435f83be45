# The binary, and the names under which it stands in for other programs.

file(GLOB program_sources CONFIGURE_DEPENDS src/cli/*.cpp src/compat/*.cpp src/program/*.cpp)
add_executable(sheen_cli ${program_sources})
add_executable(sheen::cli ALIAS sheen_cli)
set_target_properties(sheen_cli PROPERTIES OUTPUT_NAME sheen EXPORT_NAME cli)
target_include_directories(sheen_cli PRIVATE src)
target_link_libraries(sheen_cli PRIVATE sheen Threads::Threads)
sheen_link_for_fast_start(sheen_cli)

# A project that embeds sheen builds it only if something needs it, as sheen_add_shaders does.
if(NOT SHEEN_INSTALL)
    set_target_properties(sheen_cli PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
endif()

set(sheen_stand_ins glslc glslangValidator glslang spirv-as spirv-dis spirv-val spirv-opt)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/compat)
foreach(name IN LISTS sheen_stand_ins)
    if(WIN32)
        set(making copy $<TARGET_FILE:sheen_cli>)
    else()
        set(making create_symlink $<IF:$<BOOL:${CMAKE_CONFIGURATION_TYPES}>,../$<CONFIG>,..>/sheen)
    endif()
    add_custom_command(TARGET sheen_cli POST_BUILD
        COMMAND ${CMAKE_COMMAND} -E ${making} ${PROJECT_BINARY_DIR}/compat/${name}${CMAKE_EXECUTABLE_SUFFIX}
        VERBATIM)
endforeach()
