#include "api/sksl_options.h"

#include "api/stages.h"
#include "api/validation.h"
#include "front/dialects/sksl_gates.h"

namespace sheen::api {
namespace {

constexpr diag::Error option_not_for_sksl{"option-not-for-sksl", "{} cannot be used with {}"};
constexpr diag::Error invalid_host_name{"invalid-host-constant-name", "'{}' is not a name that {} can have"};

// The two enumerations convert by a cast.
static_assert(static_cast<int>(SkslKind::Compute) == static_cast<int>(front::ProgramKind::Compute));

bool is_agsl(const Source& source, const CompileOptions& options) {
    return options.agsl || has_ending(source.name, ".agsl");
}

std::optional<SkslKind> kind_of(const Source& source, const CompileOptions& options) {
    if (options.sksl_kind) {
        return options.sksl_kind;
    }
    if (has_ending(source.name, ".rtcf")) {
        return SkslKind::ColorFilter;
    }
    if (has_ending(source.name, ".rtb")) {
        return SkslKind::Blender;
    }
    if (is_agsl(source, options) || has_ending(source.name, ".sksl") || has_ending(source.name, ".rts")) {
        return SkslKind::Shader;
    }
    return std::nullopt;
}

/// The flag of an option that is set and means nothing to SkSL; empty if there is none.
std::string_view find_glsl_option(const CompileOptions& options) {
    if (options.api != Api::Vulkan) {
        return "'--api'";
    }
    if (options.shadertoy) {
        return "'--shadertoy'";
    }
    if (options.stage) {
        return "'-fshader-stage' ('--kind' gives a program's kind)";
    }
    if (!options.language_version.empty()) {
        return "'-std'";
    }
    if (!options.macros.empty()) {
        return "a macro ('-D' or '-U')";
    }
    return options.extensions.empty() ? "" : "'--ext'";
}

bool validate_names(const std::vector<HostConstant>& constants, std::string_view subject,
                    diag::Diagnostics& diagnostics) {
    for (const HostConstant& constant : constants) {
        if (!is_identifier(constant.name)) {
            diagnostics.report(invalid_host_name, {}, constant.name, subject);
            return false;
        }
    }
    return true;
}

std::span<const front::HostValue> to_host_values(Arena& arena, const std::vector<HostConstant>& constants) {
    const std::span<front::HostValue> values = arena.make_array<front::HostValue>(constants.size());
    for (size_t index = 0; index < constants.size(); ++index) {
        values[index] = {constants[index].name, constants[index].value};
    }
    return values;
}

}  // namespace

bool is_sksl(const Source& source, const CompileOptions& options) {
    return kind_of(source, options).has_value();
}

bool is_runtime_effect(const Source& source, const CompileOptions& options) {
    return kind_of(source, options).value_or(SkslKind::Fragment) <= SkslKind::Blender;
}

bool validate_sksl_options(const Source& source, const CompileOptions& options, diag::Diagnostics& diagnostics) {
    const auto refuse = [&](std::string_view option, std::string_view language) {
        diagnostics.report(option_not_for_sksl, {}, option, language);
        return false;
    };
    const std::optional<SkslKind> kind = kind_of(source, options);
    const bool is_pipeline = kind && *kind > SkslKind::Blender;
    if (!is_pipeline && (!options.caps.empty() || !options.args.empty())) {
        return refuse(options.caps.empty() ? "'--arg'" : "'--cap'",
                      kind ? "a runtime effect; only pipeline programs have host constants" : "GLSL");
    }
    if (!kind) {
        return true;
    }
    if (const std::string_view option = find_glsl_option(options); !option.empty()) {
        return refuse(option, "SkSL");
    }
    if (is_pipeline && is_agsl(source, options)) {
        return refuse("this '--kind'", "AGSL, which has only shaders, color filters and blenders");
    }
    return validate_names(options.caps, "a member of 'sk_Caps'", diagnostics) &&
           validate_names(options.args, "a member of 'sk_Args'", diagnostics);
}

bool validate_preprocessing(const Source& source, const CompileOptions& options, diag::Diagnostics& diagnostics) {
    if (is_sksl(source, options)) {
        diagnostics.report(option_not_for_sksl, {}, "'-E'", "SkSL, which has no preprocessor");
        return false;
    }
    return true;
}

void describe_sksl(Arena& arena, const Source& source, const CompileOptions& options, front::SourceJob& job) {
    front::set_sksl_kind(job.language, static_cast<front::ProgramKind>(*kind_of(source, options)));
    job.language.is_agsl = is_agsl(source, options);
    job.input.stage_origin = front::StageOrigin::Forced;
    job.host_values = {to_host_values(arena, options.caps), to_host_values(arena, options.args)};
}

}  // namespace sheen::api
