#include "front/dialects/sksl_gates.h"

#include "base/fixed_text.h"

namespace sheen::front {
namespace {

constexpr diag::Error not_in_sksl{"not-in-sksl", "{} is not available in {}"};
constexpr diag::Error needs_es3{"needs-version-300", "{} needs '#version 300' at the top of the effect"};
constexpr diag::Error agsl_stays_at_es2{"not-in-agsl", "{} is not available in AGSL, which stays at the level of ES2"};

constexpr uint16_t equivalent_glsl_version = 450;
constexpr StageSet pipeline_stages = {ShaderStage::Vertex, ShaderStage::Fragment, ShaderStage::Compute};

SkslLevel level_of(const Gate& gate) {
    if (gate.sksl != SkslLevel::Implied) {
        return gate.sksl;
    }
    if (!gate.rules.has(Rules::Vulkan) || gate.es_removal != never || gate.es_version > 310) {
        return SkslLevel::Never;
    }
    if (gate.es_version == 310 || !gate.rules.has(Rules::WebGl2)) {
        return SkslLevel::Pipeline;
    }
    return gate.es_version == 300 ? SkslLevel::Es3 : SkslLevel::Es2;
}

ShaderStage stage_of(ProgramKind kind) {
    if (kind == ProgramKind::Vertex) {
        return ShaderStage::Vertex;
    }
    return kind == ProgramKind::Compute ? ShaderStage::Compute : ShaderStage::Fragment;
}

}  // namespace

bool Gate::is_open_in_sksl(const Language& language) const {
    return stages.has(language.stage) && level_of(*this) <= language.sksl_level;
}

void set_sksl_kind(Language& language, ProgramKind kind) {
    language.rules = Rules::Sksl;
    language.version = equivalent_glsl_version;
    language.program_kind = kind;
    language.stage = stage_of(kind);
    language.sksl_level = kind <= ProgramKind::Blender ? SkslLevel::Es2 : SkslLevel::Pipeline;
}

std::string_view describe(ProgramKind kind) {
    static constexpr FixedText<19> words[] = {"a runtime shader",   "a color filter",   "a blender",
                                              "a fragment program", "a vertex program", "a compute program"};
    return words[static_cast<size_t>(kind)].view();
}

void report_closed_in_sksl(const Gate& gate, const Language& language, diag::Diagnostics& diagnostics, Span span,
                           std::string_view subject) {
    const SkslLevel level = level_of(gate);
    const bool fits_stage = gate.stages.has(language.stage);
    if (level == SkslLevel::Never || !gate.stages.has_any(pipeline_stages)) {
        diagnostics.report(not_in_sksl, span, subject, language.is_agsl ? "AGSL" : "SkSL");
    } else if (!language.is_runtime_effect()) {
        diagnostics.report(not_in_sksl, span, subject, describe(language.program_kind));
    } else if (level == SkslLevel::Pipeline || !fits_stage) {
        diagnostics.report(not_in_sksl, span, subject, language.is_agsl ? "AGSL" : "a runtime effect");
    } else {
        diagnostics.report(language.is_agsl ? agsl_stays_at_es2 : needs_es3, span, subject);
    }
}

}  // namespace sheen::front
