#include <algorithm>
#include <iterator>

#include "base/fixed_text.h"
#include "base/word_index.h"
#include "front/dialects/gate.h"
#include "front/preprocess/macro.h"

namespace sheen::front {
namespace {

struct PredefinedRow {
    FixedText<35> name;
    Gate gate;
    MacroKind kind = MacroKind::Constant;
    uint16_t value = 1;
    ShaderStage stage = ShaderStage::Vertex;
};

constexpr uint16_t the_version = 0;
constexpr Gate stage_gate = since(110, never).or_with(Extension::EXT_spirv_intrinsics).under(spirv_rules);
/// No version has it but in the compatibility profile, which keeps what was removed.
constexpr Gate compatibility_gate = since(150, never).removed_in(150, never);

constexpr PredefinedRow rows[] = {
    {"__LINE__", always, MacroKind::Line},
    {"__FILE__", always, MacroKind::File},
    {"__VERSION__", always, MacroKind::Constant, the_version},
    {"VULKAN", always.under({Rules::Vulkan}), MacroKind::Constant, 100},
    {"GL_SPIRV", always.under({Rules::OpenGlSpirv}), MacroKind::Constant, 100},
    {"GL_ES", since(never, 100)},
    {"GL_core_profile", since(150, never)},
    {"GL_compatibility_profile", compatibility_gate},
    {"GL_FRAGMENT_PRECISION_HIGH", since(130, 100)},
    // GL_EXT_spirv_intrinsics has most of these, and desktop shaders written for glslc use them without it.
    {"GL_VERTEX_SHADER", stage_gate, MacroKind::Stage, 1, ShaderStage::Vertex},
    {"GL_TESSELLATION_CONTROL_SHADER", stage_gate, MacroKind::Stage, 1, ShaderStage::TessellationControl},
    {"GL_TESSELLATION_EVALUATION_SHADER", stage_gate, MacroKind::Stage, 1, ShaderStage::TessellationEvaluation},
    {"GL_GEOMETRY_SHADER", stage_gate, MacroKind::Stage, 1, ShaderStage::Geometry},
    {"GL_FRAGMENT_SHADER", stage_gate, MacroKind::Stage, 1, ShaderStage::Fragment},
    {"GL_COMPUTE_SHADER", stage_gate, MacroKind::Stage, 1, ShaderStage::Compute},
    {"GL_RAY_GENERATION_SHADER_EXT", stage_gate, MacroKind::Stage, 1, ShaderStage::RayGeneration},
    {"GL_INTERSECTION_SHADER_EXT", stage_gate, MacroKind::Stage, 1, ShaderStage::Intersection},
    {"GL_ANY_HIT_SHADER_EXT", stage_gate, MacroKind::Stage, 1, ShaderStage::AnyHit},
    {"GL_CLOSEST_HIT_SHADER_EXT", stage_gate, MacroKind::Stage, 1, ShaderStage::ClosestHit},
    {"GL_MISS_SHADER_EXT", stage_gate, MacroKind::Stage, 1, ShaderStage::Miss},
    {"GL_CALLABLE_SHADER_EXT", stage_gate, MacroKind::Stage, 1, ShaderStage::Callable},
};

static_assert(std::all_of(std::begin(rows), std::end(rows),
                          [](const PredefinedRow& row) { return may_be_predefined(row.name.view()); }));

constexpr WordIndex<std::size(rows)> rows_by_name(rows);

/// WebGL's OVR_multiview2 forbids the macro of its predecessor, even where that can be enabled.
bool has_macro(Extension extension, const Language& language) {
    return is_available(extension, language) && !(language.is_webgl() && extension == Extension::OVR_multiview);
}

}  // namespace

std::optional<Macro> find_predefined_macro(std::string_view name, uint32_t hash, const Language& language) {
    if (language.is_sksl()) {
        return std::nullopt;
    }
    if (const PredefinedRow* row = rows_by_name.find(rows, name, hash); row != nullptr && row->gate.is_open(language)) {
        const uint32_t value = row->value == the_version ? language.version : row->value;
        return Macro{.name = name, .kind = row->kind, .stage = row->stage, .value = value};
    }
    if (name.starts_with("GL_") && has_macro(find_extension(name, hash), language)) {
        return Macro{.name = name, .kind = MacroKind::Constant};
    }
    return std::nullopt;
}

}  // namespace sheen::front
