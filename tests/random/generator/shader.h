#pragma once

#include <cstdint>
#include <string>
#include <vector>

// Random GLSL 4.50 compute shaders whose results the language defines to the bit, but for the sign of a zero. They need
// no extension but GL_EXT_control_flow_attributes. This library depends on nothing else in the project.

namespace sheen::random {

struct Buffer {
    bool is_uniform = false;
    std::vector<uint32_t> words;        ///< What it holds before the run.
    std::vector<uint32_t> float_words;  ///< The indices of those that are floats.
};

/// A workgroup has one invocation, because lavapipe then compiles a shader in half the time. No two write the same
/// word.
constexpr int workgroup_count = 16;

struct Shader {
    /// It stays well defined without any of its statements, as long as it compiles and functions keep their last line.
    std::string text;
    std::vector<Buffer> buffers;            ///< By binding, in set 0.
    std::vector<uint32_t> specializations;  ///< By id, to run it with. It is well defined with its defaults too.
};

/// A seed gives the same shader on every platform.
Shader generate(uint32_t seed);

/// Makes what a run left in `buffer` comparable with other runs.
void clear_signs_of_zeros(const Buffer& buffer, std::vector<uint32_t>& words);

}  // namespace sheen::random
