#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "sheen/reflection_enums.h"

// What Skia sees of an SkSL runtime effect. Later releases add members at the end of each struct.
//
// Lists are in the order of declaration, and hold what is not used too. A zero byte follows each text.

namespace sheen::reflection {

enum class EffectKind : uint8_t { Shader, ColorFilter, Blender };

/// An array has the description of its element, and its length besides.
struct EffectUniform {
    std::string_view name;
    std::string_view output_name;  ///< What the compiled shader calls it. Empty where that is `name`.
    std::string_view type;         ///< As SkSL writes it: "half4", "float3x3".
    ScalarType scalar = {};        ///< `Float32`, for a `half` too, or `Int32`.
    uint32_t rows = 0;             ///< The components of a vector, or of a matrix's column.
    uint32_t columns = 0;
    uint32_t array_length = 0;  ///< Zero if it is no array.
    /// In bytes, in Skia's uniform data: 4 for each component, a matrix by column, and no padding.
    uint32_t offset = 0;
    uint32_t size = 0;
    bool is_color = false;  ///< It has `layout(color)`.
};

struct EffectChild {
    std::string_view name;
    std::string_view output_name;  ///< Empty where that is `name`.
    EffectKind kind = EffectKind::Shader;
};

/// Copies are cheap, and share what their views point to.
struct RuntimeEffect {
    EffectKind kind = EffectKind::Shader;
    uint32_t uniform_size = 0;  ///< Of Skia's uniform data, in bytes.
    std::span<const EffectUniform> uniforms;
    std::span<const EffectChild> children;
    std::shared_ptr<const void> storage;
};

}  // namespace sheen::reflection
