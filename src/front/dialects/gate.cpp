#include "front/dialects/gate.h"

#include <string>

#include "front/dialects/sksl_gates.h"
#include "front/dialects/version.h"

namespace sheen::front {
namespace {

constexpr diag::Error wrong_target{"not-for-target", "{} is not available when compiling for {}"};
constexpr diag::Error wrong_stage{"not-in-stage", "{} is not available in {} shaders, only in {} shaders"};
constexpr diag::Error removed_feature{"removed-feature", "{} is not available from '#version {}{}' on"};
constexpr diag::Error needs_version{"needs-version", "{} needs '#version {}{}' or later{}"};
constexpr diag::Error not_in_language{"not-in-language", "{} is not available in {}{}"};
constexpr diag::Error needs_target{"needs-target",
                                   "{} needs SPIR-V 1.{} for {}; compile with '--target-env=vulkan1.{}' or later"};
constexpr diag::Warning extension_used{"extension-used", "{} uses the extension {}"};

std::string list_stages(StageSet stages) {
    std::string list;
    // A set made by subtracting from `all` has bits that stand for no stage.
    for (auto bit = static_cast<unsigned>(ShaderStage::Callable) + 1; bit < 16; ++bit) {
        stages.remove(static_cast<ShaderStage>(bit));
    }
    while (!stages.empty()) {
        const ShaderStage stage = stages.first();
        stages.remove(stage);
        if (!list.empty()) {
            list += stages.empty() ? " and " : ", ";
        }
        list += describe(stage);
    }
    return list;
}

std::string_view profile_suffix(const Language& language, uint16_t version) {
    return language.is_es() && version >= 300 ? " es" : "";
}

/// Those that a browser can offer. `--ext` takes others too, but no message suggests them.
constexpr Extension webgl_extensions[] = {
    Extension::ANGLE_clip_cull_distance, Extension::ANGLE_multi_draw,
    Extension::EXT_blend_func_extended,  Extension::EXT_conservative_depth,
    Extension::EXT_draw_buffers,         Extension::EXT_frag_depth,
    Extension::EXT_shader_texture_lod,   Extension::NV_shader_noperspective_interpolation,
    Extension::OES_sample_variables,     Extension::OES_shader_multisample_interpolation,
    Extension::OES_standard_derivatives, Extension::OVR_multiview2,
};

/// What would enable an extension that opens `gate`; empty if nothing would.
std::string describe_enabling(const Gate& gate, const Language& language) {
    if (!language.is_webgl()) {
        const Extension extension = gate.first_available_extension(language);
        return extension == Extension::None ? ""
                                            : "'#extension " + std::string(extension_name(extension)) + " : require'";
    }
    for (const Extension extension : webgl_extensions) {
        Language extended = language;
        extended.available.add(extension);
        set_behavior(extended, extension, ExtensionBehavior::Enable);
        if (gate.is_open(extended)) {
            const std::string name(extension_name(extension));
            const std::string flag = language.available.has(extension) ? "" : " and '--ext " + name + "'";
            return std::string("'#extension ").append(name).append(" : require'").append(flag);
        }
    }
    return "";
}

void report_too_old(const Gate& gate, const Language& language, diag::Diagnostics& diagnostics, Span span,
                    std::string_view subject) {
    const uint16_t version = language.is_es() ? gate.es_version : gate.desktop_version;
    const bool is_out_of_reach = version > newest_version(language.rules);
    std::string alternative = describe_enabling(gate, language);
    if (!alternative.empty()) {
        alternative.insert(0, is_out_of_reach ? " without " : ", or ");
    }
    if (is_out_of_reach) {
        const std::string_view family = language.is_es() ? "ESSL" : "desktop GLSL";
        diagnostics.report(not_in_language, span, subject, language.is_webgl() ? describe(language.rules) : family,
                           alternative);
    } else {
        diagnostics.report(needs_version, span, subject, version, profile_suffix(language, version), alternative);
    }
}

/// Reports an extension that the source asks for and that would open `gate`, were the target newer.
bool report_old_target(const Gate& gate, const Language& language, diag::Diagnostics& diagnostics, Span span,
                       std::string_view subject) {
    // The first Vulkan that takes each minor version of SPIR-V.
    constexpr uint8_t vulkan_minors[] = {0, 1, 1, 1, 2, 2, 3};
    for (const Extension extension : gate.extensions) {
        if (language.beyond_target.has(extension)) {
            const uint32_t minor = (first_spirv_version(extension) >> 8U) & 0xFFU;
            diagnostics.report(needs_target, span, subject, minor, extension_name(extension), vulkan_minors[minor]);
            return true;
        }
    }
    return false;
}

void report_closed(const Gate& gate, const Language& language, diag::Diagnostics& diagnostics, Span span,
                   std::string_view subject) {
    if (language.is_sksl()) {
        report_closed_in_sksl(gate, language, diagnostics, span, subject);
    } else if (!gate.has_rules_of(language)) {
        diagnostics.report(wrong_target, span, subject, describe(language.rules));
    } else if (gate.is_removed_in(language)) {
        const uint16_t version = language.is_es() ? gate.es_removal : gate.desktop_removal;
        const diag::Report report =
            diagnostics.report(removed_feature, span, subject, version, profile_suffix(language, version));
        if (language.rules == Rules::OpenGl && !language.is_es()) {
            report.note({}, "'#version {} compatibility' keeps it", language.version);
        }
    } else if (!gate.stages.has(language.stage)) {
        diagnostics.report(wrong_stage, span, subject, describe(language.stage), list_stages(gate.stages));
    } else if (!report_old_target(gate, language, diagnostics, span, subject)) {
        report_too_old(gate, language, diagnostics, span, subject);
    }
}

/// An extension that opens `gate` with a warning, or `None` if any opens it without one.
Extension warned_extension(const Gate& gate, const Language& language) {
    Extension warned = Extension::None;
    for (const Extension extension : gate.extensions) {
        if (language.warned.has(extension)) {
            warned = extension;
        } else if (language.enabled.has(extension)) {
            return Extension::None;
        }
    }
    return warned;
}

}  // namespace

bool Gate::is_open_if_relaxed(const Language& language) const {
    return rules.has(Rules::RelaxedVulkan) && under(glsl_rules).is_open(language);
}

Extension Gate::first_available_extension(const Language& language) const {
    for (const Extension extension : extensions) {
        if (is_available(extension, language)) {
            return extension;
        }
    }
    return Extension::None;
}

bool require(const Gate& gate, const Language& language, diag::Diagnostics& diagnostics, Span span,
             std::string_view subject) {
    if (!gate.is_open(language)) {
        report_closed(gate, language, diagnostics, span, subject);
        return false;
    }
    if (!gate.is_core_in(language)) {
        if (const Extension extension = warned_extension(gate, language); extension != Extension::None) {
            diagnostics.report(extension_used, span, subject, extension_name(extension));
        }
    }
    return true;
}

}  // namespace sheen::front
