#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "harness/jobs.h"

namespace sheen::execution {

/// RGBA bytes, row by row.
using Picture = std::vector<int>;

/// A vertex shader whose one triangle covers the target.
constexpr const char* covering_shader = R"(#version 450
    void main() { gl_Position = vec4(ivec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0, 1); })";

inline int to_byte(float channel) {
    return static_cast<int>(std::lround(255 * std::clamp(channel, 0.0F, 1.0F)));
}

/// Of the floats that a draw gives.
inline Picture to_picture(const Words& drawn) {
    Picture picture;
    for (const float channel : read_as<float>(drawn)) {
        picture.push_back(to_byte(channel));
    }
    return picture;
}

/// Of a draw on a target of 4 by 4.
inline std::vector<float> pixel(const Words& drawn, size_t column, size_t row) {
    const std::vector<float> all = read_as<float>(drawn);
    const auto first = all.begin() + static_cast<std::ptrdiff_t>(4 * (4 * row + column));
    return {first, first + 4};
}

}  // namespace sheen::execution
