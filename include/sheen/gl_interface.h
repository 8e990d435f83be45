#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "sheen/export.h"
#include "sheen/reflection_enums.h"

// What an OpenGL, OpenGL ES or WebGL program sees of one source. Later releases add members at the end of each struct.
//
// Lists are in the order of declaration, and hold a built-in only if the source uses it. A zero byte follows each name.
// A location, a binding or an offset is there only where the source fixes it.

namespace sheen::reflection {

/// An attribute, a uniform, a varying or an output, or a field of one or of a block. An array has the description of
/// its innermost element, and its sizes besides.
struct GlVariable {
    std::string_view name;
    std::string_view output_name;           ///< What the compiled shader calls it. Empty where that is `name`.
    uint32_t type = 0;                      ///< A `GLenum`, such as `GL_FLOAT_VEC3`. `GL_NONE` for a struct.
    uint32_t precision = 0;                 ///< Such as `GL_MEDIUM_FLOAT`. `GL_NONE` in desktop GLSL, and for a bool.
    std::span<const uint32_t> array_sizes;  ///< Outermost first. Zero: sized at run time.
    std::string_view struct_name;
    std::span<const GlVariable> fields;
    bool is_statically_used = false;  ///< The source names it, reachably or not. A struct's fields follow the struct.
    bool is_invariant = false;
    bool is_patch = false;
    Interpolation interpolation = Interpolation::Smooth;
    Sampling sampling = Sampling::Center;
    std::optional<uint32_t> location;
    uint32_t component = 0;
    uint32_t index = 0;  ///< Of a fragment output, for dual-source blending.
    std::optional<uint32_t> binding;
    /// In bytes: of an atomic counter in its buffer, or of a field from the start of its parent in a block that is
    /// `std140` or `std430`. The strides are zero where there is no offset.
    std::optional<uint32_t> offset;
    uint32_t array_stride = 0;  ///< Of the innermost dimension.
    uint32_t matrix_stride = 0;
    bool is_row_major = false;
};

enum class GlBlockKind : uint8_t { Uniform, Buffer, Input, Output };

/// `None` is that of an input or an output block.
enum class GlBlockLayout : uint8_t { None, Shared, Packed, Std140, Std430, Scalar };

struct GlBlock {
    std::string_view name;
    std::string_view output_name;  ///< Empty where that is `name`.
    std::string_view instance_name;
    GlBlockKind kind = GlBlockKind::Uniform;
    GlBlockLayout layout = GlBlockLayout::None;
    std::span<const uint32_t> array_sizes;
    std::span<const GlVariable> fields;
    bool is_statically_used = false;
    std::optional<uint32_t> location;
    std::optional<uint32_t> binding;
    std::optional<uint32_t> size;  ///< In bytes, with the padding at its end and one element of a run-time array.
};

/// Copies are cheap, and share what their views point to.
struct GlInterface {
    ShaderStage stage = ShaderStage::None;
    std::span<const GlVariable> attributes;  ///< The inputs of a vertex shader.
    std::span<const GlVariable> uniforms;    ///< Those outside blocks.
    std::span<const GlVariable> input_varyings;
    std::span<const GlVariable> output_varyings;
    std::span<const GlVariable> outputs;              ///< Those of a fragment shader.
    std::span<const GlVariable> subroutine_uniforms;  ///< Their `type` is `GL_NONE`.
    std::span<const GlBlock> blocks;
    std::shared_ptr<const void> storage;
};

/// The name of a `GlVariable::type` or `GlVariable::precision`: "GL_FLOAT_VEC3". It is static, and empty for any other
/// number.
SHEEN_API std::string_view gl_enum_name(uint32_t value) noexcept;

}  // namespace sheen::reflection
