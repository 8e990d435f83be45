add_executable(example_cpp compile.cpp)
target_link_libraries(example_cpp PRIVATE sheen::sheen)

add_executable(example_c compile.c)
target_link_libraries(example_c PRIVATE sheen::sheen)

find_package(Vulkan QUIET)
if(Vulkan_FOUND)
    set(particles_shader ${CMAKE_CURRENT_SOURCE_DIR}/shaders/particles.comp)
    add_custom_command(OUTPUT particles.h
        COMMAND sheen_cli reflect --format cpp ${particles_shader} -o particles.h
        DEPENDS sheen_cli ${particles_shader})
    add_executable(example_pipeline pipeline.cpp ${CMAKE_CURRENT_BINARY_DIR}/particles.h)
    target_include_directories(example_pipeline SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(example_pipeline PRIVATE sheen::sheen Vulkan::Vulkan)
endif()
