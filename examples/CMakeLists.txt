add_executable(example_cpp compile.cpp)
target_link_libraries(example_cpp PRIVATE sheen::sheen)

add_executable(example_c compile.c)
target_link_libraries(example_c PRIVATE sheen::sheen)
