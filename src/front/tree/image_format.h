#pragma once

#include <cstdint>

#include "eval/scalar.h"

namespace sheen::front {

/// The format layout qualifiers (GLSL 4.60, section 4.4.7), numbered as SPIR-V's Image Format is.
enum class ImageFormat : uint8_t {
    None,
    Rgba32f,
    Rgba16f,
    R32f,
    Rgba8,
    Rgba8Snorm,
    Rg32f,
    Rg16f,
    R11fG11fB10f,
    R16f,
    Rgba16,
    Rgb10A2,
    Rg16,
    Rg8,
    R16,
    R8,
    Rgba16Snorm,
    Rg16Snorm,
    Rg8Snorm,
    R16Snorm,
    R8Snorm,
    Rgba32i,
    Rgba16i,
    Rgba8i,
    R32i,
    Rg32i,
    Rg16i,
    Rg8i,
    R16i,
    R8i,
    Rgba32ui,
    Rgba16ui,
    Rgba8ui,
    R32ui,
    Rgb10A2ui,
    Rg32ui,
    Rg16ui,
    Rg8ui,
    R16ui,
    R8ui,
    R64ui,
    R64i,
};

/// The texels of the images that may have `format`, which is not `None`.
constexpr ScalarKind texel_kind(ImageFormat format) {
    if (format < ImageFormat::Rgba32i) {
        return ScalarKind::Float32;
    }
    if (format < ImageFormat::Rgba32ui) {
        return ScalarKind::Int32;
    }
    if (format < ImageFormat::R64ui) {
        return ScalarKind::Uint32;
    }
    return format == ImageFormat::R64ui ? ScalarKind::Uint64 : ScalarKind::Int64;
}

}  // namespace sheen::front
