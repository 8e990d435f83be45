# sheen_add_shaders(<target> SOURCES <file>...
#                   [OPTIONS <flag>...] [DEFINITIONS <NAME[=VALUE]>...] [INCLUDE_DIRECTORIES <folder>...]
#                   [OUTPUT_DIRECTORY <folder>] [EMBED] [REFLECT])
#
# Compiles each source to NAME.spv whenever it or one of its includes changes, before <target> is built. A target of
# that name is made if there is none. docs/installing.md has the rest.

cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

# One call of sheen, with what it writes and reads.
function(_sheen_add_command output verb)
    add_custom_command(OUTPUT "${output}"
        COMMAND ${sheen_program} ${verb} ${flags} ${ARGN} "${source}" -o "${output}"
        DEPENDS "${source}" "${module}" ${sheen_program}
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

function(sheen_add_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 given "EMBED;REFLECT" "OUTPUT_DIRECTORY"
        "SOURCES;OPTIONS;DEFINITIONS;INCLUDE_DIRECTORIES")
    if(given_UNPARSED_ARGUMENTS OR NOT given_SOURCES)
        message(FATAL_ERROR "sheen_add_shaders(${target}) needs SOURCES, and does not know '${given_UNPARSED_ARGUMENTS}'")
    endif()
    set(sheen_program sheen::cli)
    if(SHEEN_EXECUTABLE)
        set(sheen_program "${SHEEN_EXECUTABLE}")
    elseif(TARGET sheen_cli)
        set(sheen_program sheen_cli)
    endif()
    get_filename_component(folder "./${given_OUTPUT_DIRECTORY}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    if(IS_ABSOLUTE "${given_OUTPUT_DIRECTORY}")
        set(folder "${given_OUTPUT_DIRECTORY}")
    endif()
    file(MAKE_DIRECTORY "${folder}")

    set(flags ${given_OPTIONS})
    foreach(definition IN LISTS given_DEFINITIONS)
        list(APPEND flags "-D${definition}")
    endforeach()
    foreach(include IN LISTS given_INCLUDE_DIRECTORIES)
        get_filename_component(include "${include}" ABSOLUTE)
        list(APPEND flags "-I${include}")
    endforeach()

    set(outputs "")
    foreach(source IN LISTS given_SOURCES)
        get_filename_component(source "${source}" ABSOLUTE)
        get_filename_component(name "${source}" NAME)
        string(MAKE_C_IDENTIFIER "${name}" identifier)
        set(module "${folder}/${name}.spv")
        if(module IN_LIST outputs)
            message(FATAL_ERROR "sheen_add_shaders(${target}): two sources would be written to ${module}")
        endif()
        add_custom_command(OUTPUT "${module}"
            COMMAND ${sheen_program} compile ${flags} -MD -MF "${module}.d" "${source}" -o "${module}"
            DEPENDS "${source}" ${sheen_program}
            DEPFILE "${module}.d"
            WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
            COMMENT "Compiling the shader ${name}"
            COMMAND_EXPAND_LISTS VERBATIM)
        list(APPEND outputs "${module}")
        if(given_EMBED)
            _sheen_add_command("${module}.inc" compile -mfmt=c)
            file(CONFIGURE OUTPUT "${module}.h" @ONLY CONTENT
                "#pragma once\n#include <stdint.h>\nstatic const uint32_t @identifier@_spv[] =\n#include \"@name@.spv.inc\"\n;\n")
            list(APPEND outputs "${module}.inc")
        endif()
        if(given_REFLECT)
            _sheen_add_command("${folder}/${name}.h" reflect --format cpp --namespace ${identifier})
            list(APPEND outputs "${folder}/${name}.h")
        endif()
    endforeach()

    if(NOT TARGET ${target})
        add_custom_target(${target} ALL DEPENDS ${outputs})
        return()
    endif()
    string(SHA1 digest "${outputs}")
    string(SUBSTRING ${digest} 0 8 digest)
    add_custom_target(${target}_shaders_${digest} DEPENDS ${outputs})
    add_dependencies(${target} ${target}_shaders_${digest})
    get_target_property(kind ${target} TYPE)
    if((given_EMBED OR given_REFLECT) AND NOT kind MATCHES "UTILITY|INTERFACE_LIBRARY")
        target_include_directories(${target} PRIVATE "${folder}")
    endif()
endfunction()

cmake_policy(POP)
