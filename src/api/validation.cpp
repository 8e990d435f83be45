#include "api/validation.h"

#include <algorithm>

#include "api/module_input.h"
#include "api/safety_limits.h"
#include "api/sksl_options.h"
#include "api/targets.h"
#include "base/hash.h"
#include "front/interface/layout_table.h"
#include "passes/legalize/loop_bounds.h"

namespace sheen::api {
namespace {

constexpr diag::Error invalid_option{"invalid-option", "'{}' is not {}"};
constexpr diag::Error spirv_input{"spirv-input", "this is a SPIR-V module, which cannot be preprocessed or linked"};

/// The preprocessor checks what stands between the parentheses.
bool has_valid_name(const Macro& macro) {
    const std::string_view name = macro.name;
    const bool has_parameters = macro.value && name.ends_with(')');
    return is_identifier(has_parameters ? name.substr(0, name.find('(')) : name);
}

bool is_known(SpirvVersion version) {
    const bool is_in_range = version >= SpirvVersion::Spirv10 && version <= SpirvVersion::Spirv16;
    return is_in_range && (static_cast<uint32_t>(version) & 0xFFU) == 0;
}

bool refuse(diag::Diagnostics& diagnostics, std::string_view value, std::string_view expected) {
    diagnostics.report(invalid_option, {}, value, expected);
    return false;
}

bool refuse(diag::Diagnostics& diagnostics, uint32_t value, std::string_view expected) {
    diagnostics.report(invalid_option, {}, value, expected);
    return false;
}

bool validate_enumerations(const CompileOptions& options, diag::Diagnostics& diagnostics) {
    const auto is_within = [&](auto value, auto last, std::string_view expected) {
        return value <= last || refuse(diagnostics, static_cast<uint32_t>(value), expected);
    };
    return is_within(options.stage.value_or(Stage::Vertex), Stage::Callable, "a stage") &&
           is_within(options.default_stage.value_or(Stage::Vertex), Stage::Callable, "a stage") &&
           is_within(options.target_environment, TargetEnvironment::OpenGl45, "a target environment") &&
           is_within(options.debug_information, DebugInformation::Variables, "a kind of debug information") &&
           is_within(options.optimization, Optimization::Size, "a level of optimisation") &&
           is_within(options.api, Api::WebGl2, "an API") && is_within(options.target, last_target, "a target") &&
           is_within(options.sksl_kind.value_or(SkslKind::Shader), SkslKind::Compute, "a kind of SkSL program");
}

bool validate_versions(const CompileOptions& options, diag::Diagnostics& diagnostics) {
    if (options.spirv_version && !is_known(*options.spirv_version)) {
        return refuse(diagnostics, static_cast<uint32_t>(*options.spirv_version), "a version of SPIR-V");
    }
    for (const std::string* version : {&options.language_version, &options.default_language_version}) {
        if (!version->empty() && !front::parse_version(*version)) {
            return refuse(diagnostics, *version, "a version of GLSL, such as '450', '450core' or '310es'");
        }
    }
    if (options.shader_model != 0 && options.shader_model != 51 && options.shader_model / 10 != 6) {
        return refuse(diagnostics, options.shader_model, "a shader model: 51, or 60 to 69");
    }
    return true;
}

bool validate_bindings(const CompileOptions& options, diag::Diagnostics& diagnostics) {
    const std::optional<RelaxedRules>& relaxed = options.relaxed_rules;
    const uint32_t highest_set =
        relaxed ? std::max({options.default_set, relaxed->uniform_set, relaxed->counter_set}) : options.default_set;
    if (highest_set > front::last_set) {
        return refuse(diagnostics, highest_set, "a descriptor set that a shader can name");
    }
    if (const uint32_t binding = relaxed ? relaxed->uniform_binding.value_or(0) : 0; binding > front::last_binding) {
        return refuse(diagnostics, binding, "a binding that a shader can name");
    }
    for (const BindingShift& shift : options.binding_shifts) {
        if (shift.kind > ResourceKind::AccelerationStructure || shift.stage.value_or(Stage::Vertex) > Stage::Callable) {
            return refuse(diagnostics, shift.base, "the base of a known kind of descriptor and stage");
        }
    }
    return true;
}

bool validate_names(const CompileOptions& options, diag::Diagnostics& diagnostics) {
    for (const std::string& name : options.extensions) {
        if (front::find_extension(name, hash_text(name)) == front::Extension::None) {
            return refuse(diagnostics, name, "an extension that sheen supports");
        }
    }
    for (const Limit& limit : options.limits) {
        if (front::find_resource_limit(limit.name) == nullptr) {
            return refuse(diagnostics, limit.name, "the name of a limit, such as 'MaxDrawBuffers'");
        }
    }
    for (const Macro& macro : options.macros) {
        if (!has_valid_name(macro)) {
            return refuse(diagnostics, macro.name, "a name that a macro can have");
        }
    }
    return true;
}

}  // namespace

bool is_identifier(std::string_view text) {
    constexpr std::string_view characters = "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    const bool starts_well = !text.empty() && (text.front() < '0' || text.front() > '9');
    return starts_well && text.find_first_not_of(characters) == std::string_view::npos;
}

bool validate_options(const Source& source, const CompileOptions& options, diag::Diagnostics& diagnostics) {
    if (options.max_iterations > passes::most_iterations) {
        return refuse(diagnostics, options.max_iterations,
                      "a number of iterations that Skia allows: 99999 is the most");
    }
    return validate_enumerations(options, diagnostics) && validate_versions(options, diagnostics) &&
           validate_bindings(options, diagnostics) && validate_names(options, diagnostics) &&
           validate_safety_limits(options.safety_limits, diagnostics) &&
           validate_sksl_options(source, options, diagnostics);
}

bool validate_source(const Source& source, diag::Diagnostics& diagnostics) {
    if (is_spirv(source.text)) {
        diagnostics.report(spirv_input, {});
        return false;
    }
    return true;
}

}  // namespace sheen::api
