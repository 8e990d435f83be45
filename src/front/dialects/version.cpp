#include "front/dialects/version.h"

#include <algorithm>

#include "base/fixed_text.h"
#include "base/numbers.h"
#include "front/dialects/gate.h"
#include "front/dialects/promoted.h"

namespace sheen::front {
namespace {

constexpr diag::Error missing_version{"missing-version",
                                      "a shader for {} must start with a line such as '#version 450'"};
constexpr diag::Error unknown_version{"unknown-version",
                                      "there is no version {}; the newest are '#version 460' and '#version 320 es'"};
constexpr diag::Error wrong_profile{"wrong-profile", "version {} {}"};
constexpr diag::Error version_too_old{"version-too-old", "a shader for {} needs '#version {}{}' or later"};
constexpr diag::Error version_not_offered{"version-not-offered", "a shader for {} can only have '#version 100'{}"};
constexpr diag::Error compatibility_profile{"compatibility-profile",
                                            "the compatibility profile cannot be compiled to SPIR-V; use 'core'"};
constexpr diag::Error stage_needs_target{"stage-needs-target",
                                         "{} needs SPIR-V 1.4; compile with '--target-env=vulkan1.2' or later"};

constexpr uint16_t desktop_versions[] = {110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460};
constexpr uint16_t es_versions[] = {100, 300, 310, 320};

/// The versions that a set of rules takes.
struct RulesRow {
    uint16_t default_version;  ///< That of a source without `#version`; zero if it needs one.
    Gate oldest;
    uint16_t newest;
};

/// Indexed by `Rules`. SkSL has levels in place of versions.
constexpr RulesRow rules_rows[] = {
    {0, since(140, 310), 460},     {0, since(330, 310), 460},     {110, always, 460},
    {100, since(never, 100), 100}, {100, since(never, 100), 300},
};

struct StageRow {
    FixedText<40> subject;
    Gate gate;
};

constexpr Gate mesh_shading = with(Extension::EXT_mesh_shader).under({Rules::Vulkan});
constexpr Gate ray_tracing = since(460, never).under({Rules::Vulkan});

/// Indexed by `ShaderStage`.
constexpr StageRow stage_rows[] = {
    {"a vertex shader", always},
    {"a tessellation control shader", promoted::tessellation},
    {"a tessellation evaluation shader", promoted::tessellation},
    {"a geometry shader", promoted::geometry},
    {"a fragment shader", always},
    {"a compute shader", promoted::compute},
    {"a task shader", mesh_shading},
    {"a mesh shader", mesh_shading},
    {"a ray generation shader", ray_tracing},
    {"an intersection shader", ray_tracing},
    {"an any-hit shader", ray_tracing},
    {"a closest-hit shader", ray_tracing},
    {"a miss shader", ray_tracing},
    {"a callable shader", ray_tracing},
};

bool is_among(std::span<const uint16_t> versions, uint32_t number) {
    return std::find(versions.begin(), versions.end(), number) != versions.end();
}

bool exists(uint32_t number) {
    return is_among(desktop_versions, number) || is_among(es_versions, number);
}

/// What is wrong with the profile of a version that exists (GLSL 4.60, section 3.3); empty if nothing is.
std::string_view profile_fault(Version version) {
    if (version.number < 150) {
        return version.profile ? "takes no profile" : "";
    }
    if (is_among(es_versions, version.number)) {
        return version.profile == Profile::Es ? "" : "must be followed by 'es'";
    }
    return version.profile == Profile::Es ? "has no 'es' profile; the newest that has one is 320" : "";
}

Profile settle_profile(Version version, Rules rules) {
    if (version.number == 100) {
        return Profile::Es;
    }
    // Profiles begin with 1.50. What 1.40 removed is in GL_ARB_compatibility, which needs no `#extension` line.
    if (version.number < 150 && rules == Rules::OpenGl) {
        return Profile::Compatibility;
    }
    return version.profile.value_or(Profile::Core);
}

bool check_version_is_offered(const Language& language, diag::Diagnostics& diagnostics, Span span) {
    const RulesRow& row = rules_rows[static_cast<size_t>(language.rules)];
    if (row.oldest.is_core_in(language) && language.version <= row.newest) {
        return true;
    }
    if (language.is_webgl()) {
        diagnostics.report(version_not_offered, span, describe(language.rules),
                           row.newest == 100 ? "" : " or '#version 300 es'");
    } else {
        const uint16_t oldest = language.is_es() ? row.oldest.es_version : row.oldest.desktop_version;
        diagnostics.report(version_too_old, span, describe(language.rules), oldest, language.is_es() ? " es" : "");
    }
    return false;
}

}  // namespace

std::string_view describe(Rules rules) {
    switch (rules) {
        case Rules::Vulkan:
        case Rules::RelaxedVulkan:
            return "Vulkan";
        case Rules::WebGl1:
            return "WebGL 1";
        case Rules::WebGl2:
            return "WebGL 2";
        case Rules::Sksl:
            return "SkSL";
        case Rules::OpenGlSpirv:
        case Rules::OpenGl:
            break;
    }
    return "OpenGL";
}

uint16_t newest_version(Rules rules) {
    return rules_rows[static_cast<size_t>(rules)].newest;
}

std::optional<Profile> find_profile(std::string_view word) {
    if (word == "core") {
        return Profile::Core;
    }
    if (word == "compatibility") {
        return Profile::Compatibility;
    }
    if (word == "es") {
        return Profile::Es;
    }
    return std::nullopt;
}

std::optional<Version> parse_version(std::string_view text) {
    const ParsedInteger number = parse_integer(text, 10);
    const std::string_view word = text.substr(number.length);
    Version version{static_cast<uint32_t>(number.value), find_profile(word)};
    if (number.length != 3 || !exists(version.number) || (!word.empty() && !version.profile)) {
        return std::nullopt;
    }
    if (word.empty() && version.number != 100 && is_among(es_versions, version.number)) {
        version.profile = Profile::Es;
    }
    return profile_fault(version).empty() ? std::optional(version) : std::nullopt;
}

bool set_version(Language& language, Version version, diag::Diagnostics& diagnostics, Span span) {
    if (version.number == 0) {
        version.number = rules_rows[static_cast<size_t>(language.rules)].default_version;
    }
    if (version.number == 0) {
        diagnostics.report(missing_version, span, describe(language.rules));
        return false;
    }
    if (!exists(version.number)) {
        diagnostics.report(unknown_version, span, version.number);
        return false;
    }
    if (const std::string_view fault = profile_fault(version); !fault.empty()) {
        diagnostics.report(wrong_profile, span, version.number, fault);
        return false;
    }
    language.version = static_cast<uint16_t>(version.number);
    language.profile = settle_profile(version, language.rules);
    // This extension is older than the `#extension` line, so drivers have it on from the start.
    if (language.rules == Rules::OpenGl && !language.is_es()) {
        language.enabled.add(Extension::ARB_texture_rectangle);
    }
    if (!check_version_is_offered(language, diagnostics, span)) {
        return false;
    }
    if (language.profile == Profile::Compatibility && language.has_spirv_rules()) {
        diagnostics.report(compatibility_profile, span);
        return false;
    }
    return true;
}

bool require_stage(const Language& language, diag::Diagnostics& diagnostics, Span version, Span code) {
    const StageRow& row = stage_rows[static_cast<size_t>(language.stage)];
    const bool blames_version = version && row.gate.first_available_extension(language) == Extension::None;
    const Span span = blames_version ? version : code;
    if (!require(row.gate, language, diagnostics, span, row.subject.view())) {
        return false;
    }
    if (ray_tracing_stages.has(language.stage) && language.spirv_version < 0x10400) {
        diagnostics.report(stage_needs_target, span, row.subject.view());
        return false;
    }
    return true;
}

}  // namespace sheen::front
