// The limits that only a whole program can be held to. Only what `main` reaches is counted, and without gaps, since a
// driver may drop and pack that much. WebGL's exact packing is checked with each shader.

#include <algorithm>

#include "front/interface/instances.h"
#include "front/interface/locations.h"
#include "front/interface/per_vertex_arrays.h"
#include "front/link/linker.h"
#include "front/link/live_variables.h"

namespace sheen::front {
namespace {

constexpr diag::Error link_limit{"link-limit", "with '{}', the {} needs {} {}, but there is room for {}"};

/// What is left of one limit.
struct Budget {
    std::string_view limit_name;
    int64_t room = 0;
    std::string_view what;
    std::string_view owner = "shader";
    uint64_t spent = 0;

    /// Reports only the first item that does not fit.
    void spend(const Linker& linker, const Linked& item, uint64_t amount) {
        const auto available = static_cast<uint64_t>(std::max<int64_t>(room, 0));
        if (spent <= available && spent + amount > available) {
            linker.diagnostics
                .report(link_limit, item.name.span, item.name.text, owner, spent + amount, what, available)
                .note({}, "'-flimit {} N' changes the limit", limit_name);
        }
        spent += amount;
    }
};

Budget texture_units(const ResourceLimits& limits, ShaderStage stage) {
    constexpr std::string_view what = "texture units";
    switch (stage) {
        case ShaderStage::Vertex:
            return {"MaxVertexTextureImageUnits", limits.max_vertex_texture_image_units, what};
        case ShaderStage::TessellationControl:
            return {"MaxTessControlTextureImageUnits", limits.max_tess_control_texture_image_units, what};
        case ShaderStage::TessellationEvaluation:
            return {"MaxTessEvaluationTextureImageUnits", limits.max_tess_evaluation_texture_image_units, what};
        case ShaderStage::Geometry:
            return {"MaxGeometryTextureImageUnits", limits.max_geometry_texture_image_units, what};
        case ShaderStage::Compute:
            return {"MaxComputeTextureImageUnits", limits.max_compute_texture_image_units, what};
        default:
            return {"MaxTextureImageUnits", limits.max_texture_image_units, what};
    }
}

Budget inputs(const ResourceLimits& limits, const Language& language) {
    constexpr std::string_view what = "input components";
    switch (language.stage) {
        case ShaderStage::Vertex:
            return {"MaxVertexAttribs", limits.max_vertex_attribs, "attributes"};
        case ShaderStage::TessellationControl:
            return {"MaxTessControlInputComponents", limits.max_tess_control_input_components, what};
        case ShaderStage::TessellationEvaluation:
            return {"MaxTessEvaluationInputComponents", limits.max_tess_evaluation_input_components, what};
        case ShaderStage::Geometry:
            return {"MaxGeometryInputComponents", limits.max_geometry_input_components, what};
        default:
            break;
    }
    if (!language.is_es()) {
        return {"MaxFragmentInputComponents", limits.max_fragment_input_components, what};
    }
    return language.version == 100
               ? Budget{"MaxVaryingVectors", int64_t{4} * limits.max_varying_vectors, what}
               : Budget{"MaxFragmentInputVectors", int64_t{4} * limits.max_fragment_input_vectors, what};
}

/// Counts opaque handles, visiting each struct once.
class HandleCounter {
public:
    HandleCounter(Arena& arena, const Unit& unit, TypeKind kind)
        : kind_(kind), counts_(arena.make_array<uint64_t>(unit.struct_count)) {}

    uint64_t count(const Type* type) {
        if (type->is_array()) {
            return type->length->value * count(type->element);
        }
        if (!type->is_struct()) {
            return type->kind == kind_ ? 1 : 0;
        }
        uint64_t& known = counts_[type->structure->index];
        if (known == 0) {
            known = 1;
            for (const Member& member : type->structure->members) {
                known += count(member.type);
            }
        }
        return known - 1;
    }

private:
    TypeKind kind_;
    std::span<uint64_t> counts_;  ///< By `Struct::index`, one more than the count, or zero if that is not known yet.
};

struct ProgramBudgets {
    Budget textures;
    Budget images;
    Budget counters;
};

uint64_t input_size(const Language& language, const Variable& input) {
    if (language.stage == ShaderStage::Vertex) {
        // Desktop OpenGL lets attributes share a location.
        const bool may_alias = !language.is_es() && input.qualifiers.layout.location;
        return may_alias ? 0 : location_count(language, input.qualifiers, input.type);
    }
    if (input.qualifiers.has(Modifier::Patch) || block_of(input) != nullptr) {
        return 0;
    }
    const bool is_arrayed = input.type->is_array() && is_per_vertex(language.stage, input.qualifiers);
    return scalar_count(is_arrayed ? input.type->element : input.type);
}

void check_stage(const Linker& linker, const Unit& unit, ProgramBudgets& program) {
    const std::span<const bool> live = find_live_variables(linker.arena, unit);
    Budget own_textures = texture_units(linker.limits, unit.language.stage);
    Budget own_inputs = inputs(linker.limits, unit.language);
    HandleCounter samplers(linker.arena, unit, TypeKind::CombinedSampler);
    HandleCounter images(linker.arena, unit, TypeKind::Image);
    HandleCounter counters(linker.arena, unit, TypeKind::AtomicCounter);
    for (const Variable* variable : unit.globals) {
        const Linked item = Linked::of(unit, *variable);
        if (!live[variable->index] || item.is_builtin()) {
            continue;
        }
        if (variable->qualifiers.storage == Storage::Input) {
            own_inputs.spend(linker, item, input_size(unit.language, *variable));
        } else if (variable->qualifiers.storage == Storage::Uniform) {
            own_textures.spend(linker, item, samplers.count(item.type));
            program.textures.spend(linker, item, samplers.count(item.type));
            program.images.spend(linker, item, images.count(item.type));
            program.counters.spend(linker, item, counters.count(item.type));
        }
    }
}

}  // namespace

void check_program_limits(Linker& linker) {
    const ResourceLimits& limits = linker.limits;
    // What several stages use counts once for each (OpenGL 4.6, section 11.1.3.5).
    ProgramBudgets program = {
        {"MaxCombinedTextureImageUnits", limits.max_combined_texture_image_units, "texture units", "program"},
        {"MaxCombinedImageUniforms", limits.max_combined_image_uniforms, "images", "program"},
        {"MaxCombinedAtomicCounters", limits.max_combined_atomic_counters, "atomic counters", "program"},
    };
    for (const Unit* unit : linker.units) {
        check_stage(linker, *unit, program);
    }
}

}  // namespace sheen::front
