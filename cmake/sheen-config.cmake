# Defines sheen::sheen (static), sheen::shared, sheen::cli and sheen_add_shaders().

include("${CMAKE_CURRENT_LIST_DIR}/sheen-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/SheenShaders.cmake")
