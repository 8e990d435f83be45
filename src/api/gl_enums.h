#pragma once

#include <cstdint>
#include <string_view>

namespace sheen::api {

/// OpenGL's number for a type ("vec3") or a precision ("mediump float"). Zero, `GL_NONE`, where it has none.
uint32_t find_gl_enum(std::string_view words);

}  // namespace sheen::api
