#pragma once

#include <optional>
#include <string_view>

#include "base/arena.h"
#include "front/tree/unit.h"
#include "write/glsl/target.h"

namespace sheen::api {

/// What the compiled shader calls the interface items of a unit, apart from the uniforms that move for Vulkan.
class OutputNames {
public:
    /// Without `glsl` the target is SPIR-V.
    OutputNames(Arena& arena, const front::Unit& unit, std::optional<write::GlslTarget> glsl);

    std::string_view of_variable(const front::Variable& variable) const;

    /// Of a block, or of a member of one that has no instance name.
    std::string_view of_global(std::string_view name) const;

    /// Of any other member.
    std::string_view of_member(std::string_view name) const;

private:
    bool is_color_output(const front::Variable& variable) const;
    std::string_view of_essl100_color(const front::Variable& variable) const;

    Arena& arena_;
    ShaderStage stage_;
    std::optional<write::GlslTarget> glsl_;
    bool has_color_array_ = false;  ///< ESSL 1.00 needs `gl_FragData`.
};

/// The name that the source uses. The tree names a fragment shader's colours after the outputs that they come from.
std::string_view source_name(ShaderStage stage, std::string_view name);

}  // namespace sheen::api
