#include "front/link/link_rules.h"

#include <algorithm>

#include "base/sort.h"
#include "front/link/linker.h"

namespace sheen::front {
namespace {

constexpr diag::Error link_version_mismatch{"link-version-mismatch",
                                            "a shader in {} cannot be linked with the {} shader, which is in {}"};
constexpr diag::Error link_missing_stage{"link-missing-stage", "this {} shader cannot be linked without a {} shader"};
constexpr diag::Error link_compute_stage{"link-compute-stage", "a compute shader cannot be linked with a {} shader"};

/// An error about a whole shader points at its `main`.
Span span_of(const Unit& unit) {
    return unit.entry_point != nullptr ? unit.entry_point->name.span : Span();
}

std::string_view describe_version(Arena& arena, const Language& language) {
    return diag::format_text(arena, "{} {}.{:02}", language.is_es() ? "ESSL" : "GLSL", language.version / 100,
                             language.version % 100);
}

/// GLSL 4.60, section 3.3. Versions before 4.30 restrict desktop GLSL too, but the context's version decides.
bool versions_link(const Language& left, const Language& right) {
    return left.is_es() == right.is_es() && (!left.is_es() || left.version == right.version);
}

LinkPolicy policy_for(bool is_es, uint16_t version) {
    const auto before = [&](uint16_t desktop, uint16_t es) {
        return version < (is_es ? es : desktop);
    };
    return {
        .is_es = is_es,
        // OpenGL 4.1 and OpenGL ES 3.1 compare only the members ("Shader Interface Matching").
        .varyings_match_in_struct_name = before(410, 310),
        .varyings_match_in_interpolation = is_es || version < 440,
        .varyings_match_in_sampling = before(430, 0),
        .varyings_match_in_invariance = before(420, 300),
        .inputs_must_be_written = before(130, 0),
        .blocks_match_in_precision = before(0, 310),
    };
}

bool check_neighbours(Linker& linker, const Unit& earlier, const Unit& later) {
    const ShaderStage first = earlier.language.stage;
    const ShaderStage second = later.language.stage;
    const bool has_control = first == ShaderStage::TessellationControl;
    const bool has_evaluation = second == ShaderStage::TessellationEvaluation;
    if (second == ShaderStage::Compute) {
        linker.diagnostics.report(link_compute_stage, span_of(later), describe(first));
    } else if (!versions_link(earlier.language, later.language)) {
        linker.diagnostics
            .report(link_version_mismatch, span_of(later), describe_version(linker.arena, later.language),
                    describe(first), describe_version(linker.arena, earlier.language))
            .note(span_of(earlier), "the {} shader is here", describe(first));
    } else if (has_control && !has_evaluation) {
        linker.diagnostics.report(link_missing_stage, span_of(earlier), describe(first),
                                  describe(ShaderStage::TessellationEvaluation));
    } else if (has_evaluation && !has_control && linker.policy.is_es) {
        linker.diagnostics.report(link_missing_stage, span_of(later), describe(second),
                                  describe(ShaderStage::TessellationControl));
    } else {
        return true;
    }
    return false;
}

/// Task and mesh shaders come before the fragment shader.
bool runs_earlier(const Unit* left, const Unit* right) {
    const auto place = [](ShaderStage stage) {
        const bool is_last = stage == ShaderStage::Fragment || stage == ShaderStage::Compute;
        return std::pair(is_last, stage);
    };
    return place(left->language.stage) < place(right->language.stage);
}

}  // namespace

void check_link_rules(Arena& arena, diag::Diagnostics& diagnostics, std::span<const Unit* const> units,
                      const ResourceLimits& limits) {
    if (units.empty()) {
        return;
    }
    const std::span<const Unit*> ordered = arena.copy(units);
    sort(ordered, runs_earlier);
    uint16_t newest = 0;
    for (const Unit* unit : units) {
        newest = std::max(newest, unit->language.version);
    }
    const LinkPolicy policy = policy_for(ordered[0]->language.is_es(), newest);
    Linker linker = {arena, diagnostics, ordered, limits, policy, TypeMatcher(arena)};
    for (size_t index = 1; index < ordered.size(); ++index) {
        if (!check_neighbours(linker, *ordered[index - 1], *ordered[index])) {
            return;
        }
    }
    for (size_t index = 1; index < ordered.size(); ++index) {
        match_varyings(linker, *ordered[index - 1], *ordered[index]);
    }
    match_builtin_varyings(linker);
    match_uniforms(linker);
    check_program_limits(linker);
}

}  // namespace sheen::front
