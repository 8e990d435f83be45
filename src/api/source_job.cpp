#include "api/source_job.h"

#include <algorithm>

#include "api/module_input.h"
#include "api/safety_limits.h"
#include "api/shadertoy.h"
#include "api/sksl_options.h"
#include "api/stages.h"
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

SpirvVersion newest_required_version(TargetEnvironment environment) {
    switch (environment) {
        case TargetEnvironment::Vulkan10:
        case TargetEnvironment::OpenGl45:
            return SpirvVersion::Spirv10;
        case TargetEnvironment::Vulkan11:
            return SpirvVersion::Spirv13;
        case TargetEnvironment::Vulkan12:
            return SpirvVersion::Spirv15;
        case TargetEnvironment::Vulkan13:
        case TargetEnvironment::Vulkan14:
            break;
    }
    return SpirvVersion::Spirv16;
}

std::span<const front::MacroOption> to_macro_options(Arena& arena, const std::vector<Macro>& macros) {
    const std::span<front::MacroOption> converted = arena.make_array<front::MacroOption>(macros.size());
    for (size_t index = 0; index < macros.size(); ++index) {
        const Macro& macro = macros[index];
        converted[index] = {macro.name, macro.value ? *macro.value : std::string_view(), !macro.value};
    }
    return converted;
}

void set_stage(front::SourceJob& job, const Source& source, const CompileOptions& options) {
    if (options.stage) {
        job.language.stage = to_internal(*options.stage);
        job.input.stage_origin = front::StageOrigin::Forced;
    } else if (options.default_stage) {
        job.language.stage = to_internal(*options.default_stage);
        job.input.stage_origin = front::StageOrigin::Default;
    } else if (const std::optional<Stage> stage = stage_from_file_name(source.name)) {
        job.language.stage = to_internal(*stage);
        job.input.stage_origin = front::StageOrigin::Default;
    } else {
        job.input.stage_origin = front::StageOrigin::Unknown;
    }
}

front::Extension find_extension(std::string_view name) {
    return front::find_extension(name, hash_text(name));
}

front::Rules rules_of(const CompileOptions& options) {
    switch (api_of(options)) {
        case Api::OpenGl:
            return front::Rules::OpenGl;
        case Api::WebGl1:
            return front::Rules::WebGl1;
        case Api::WebGl2:
            return front::Rules::WebGl2;
        case Api::Vulkan:
            break;
    }
    const bool is_opengl = options.target_environment == TargetEnvironment::OpenGl45;
    return is_opengl ? front::Rules::OpenGlSpirv : front::Rules::Vulkan;
}

/// Where no SPIR-V is made, its version holds no extension back.
SpirvVersion spirv_version_of(const front::SourceJob& job, const CompileOptions& options) {
    if (job.is_for_text || !job.requires_main || (options.requires_main && options.api == Api::OpenGl)) {
        return SpirvVersion::Spirv16;
    }
    return options.spirv_version.value_or(newest_required_version(options.target_environment));
}

static_assert(static_cast<int>(ResourceKind::AccelerationStructure) ==
              static_cast<int>(front::DescriptorKind::AccelerationStructure));

std::span<const front::BindingShift> to_shifts(Arena& arena, const std::vector<BindingShift>& shifts) {
    const std::span<front::BindingShift> converted = arena.make_array<front::BindingShift>(shifts.size());
    for (size_t index = 0; index < shifts.size(); ++index) {
        const BindingShift& shift = shifts[index];
        converted[index] = {static_cast<front::DescriptorKind>(shift.kind), shift.base,
                            shift.stage ? StageSet{to_internal(*shift.stage)} : StageSet::all(),
                            shift.set ? OptionalNumber(*shift.set) : OptionalNumber()};
    }
    return converted;
}

std::span<const front::PreprocessorInput> to_further_inputs(Arena& arena, const front::PreprocessorInput& first,
                                                            const std::vector<LinkedSource>& sources) {
    const std::span<front::PreprocessorInput> inputs = arena.make_array<front::PreprocessorInput>(sources.size());
    for (size_t index = 0; index < sources.size(); ++index) {
        inputs[index] = first;
        inputs[index].name = sources[index].name;
        inputs[index].bytes = sources[index].text;
    }
    return inputs;
}

void describe_device(front::SourceJob& job, const CompileOptions& options) {
    for (const std::string& name : options.extensions) {
        job.language.available.add(find_extension(name));
    }
    job.resource_limits = front::default_limits(job.language);
    for (const Limit& limit : options.limits) {
        job.resource_limits.*front::find_resource_limit(limit.name) = limit.value;
    }
}

}  // namespace

bool is_identifier(std::string_view text) {
    constexpr std::string_view characters = "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    const bool starts_well = !text.empty() && (text.front() < '0' || text.front() > '9');
    return starts_well && text.find_first_not_of(characters) == std::string_view::npos;
}

bool validate_options(const Source& source, const CompileOptions& options, diag::Diagnostics& diagnostics) {
    const auto refuse = [&](const auto& value, std::string_view expected) {
        diagnostics.report(invalid_option, {}, value, expected);
        return false;
    };
    if (options.stage && *options.stage > Stage::Callable) {
        return refuse(static_cast<uint32_t>(*options.stage), "a stage");
    }
    if (options.target_environment > TargetEnvironment::OpenGl45) {
        return refuse(static_cast<uint32_t>(options.target_environment), "a target environment");
    }
    if (options.debug_information > DebugInformation::Variables) {
        return refuse(static_cast<uint32_t>(options.debug_information), "a kind of debug information");
    }
    if (options.optimization > Optimization::Size) {
        return refuse(static_cast<uint32_t>(options.optimization), "a level of optimisation");
    }
    if (options.spirv_version && !is_known(*options.spirv_version)) {
        return refuse(static_cast<uint32_t>(*options.spirv_version), "a version of SPIR-V");
    }
    if (!options.language_version.empty() && !front::parse_version(options.language_version)) {
        return refuse(options.language_version, "a version of GLSL, such as '450', '450core' or '310es'");
    }
    if (options.api > Api::WebGl2) {
        return refuse(static_cast<uint32_t>(options.api), "an API");
    }
    if (options.target > last_target) {
        return refuse(static_cast<uint32_t>(options.target), "a target");
    }
    if (options.shader_model != 0 && options.shader_model != 51 && options.shader_model / 10 != 6) {
        return refuse(options.shader_model, "a shader model: 51, or 60 to 69");
    }
    if (options.max_iterations > passes::most_iterations) {
        return refuse(options.max_iterations, "a number of iterations that Skia allows: 99999 is the most");
    }
    if (options.sksl_kind && *options.sksl_kind > SkslKind::Compute) {
        return refuse(static_cast<uint32_t>(*options.sksl_kind), "a kind of SkSL program");
    }
    if (options.default_stage && *options.default_stage > Stage::Callable) {
        return refuse(static_cast<uint32_t>(*options.default_stage), "a stage");
    }
    if (!options.default_language_version.empty() && !front::parse_version(options.default_language_version)) {
        return refuse(options.default_language_version, "a version of GLSL, such as '450', '450core' or '310es'");
    }
    const RelaxedRules relaxed = options.relaxed_rules.value_or(RelaxedRules{"", 0, {}, ""});
    if (const uint32_t set = std::max({options.default_set, relaxed.uniform_set, relaxed.counter_set});
        set > front::last_set) {
        return refuse(set, "a descriptor set that a shader can name");
    }
    if (relaxed.uniform_binding.value_or(0) > front::last_binding) {
        return refuse(*relaxed.uniform_binding, "a binding that a shader can name");
    }
    for (const BindingShift& shift : options.binding_shifts) {
        if (shift.kind > ResourceKind::AccelerationStructure || shift.stage.value_or(Stage::Vertex) > Stage::Callable) {
            return refuse(shift.base, "the base of a known kind of descriptor and stage");
        }
    }
    for (const std::string& name : options.extensions) {
        if (find_extension(name) == front::Extension::None) {
            return refuse(name, "an extension that sheen supports");
        }
    }
    for (const Limit& limit : options.limits) {
        if (front::find_resource_limit(limit.name) == nullptr) {
            return refuse(limit.name, "the name of a limit, such as 'MaxDrawBuffers'");
        }
    }
    for (const Macro& macro : options.macros) {
        if (!has_valid_name(macro)) {
            return refuse(macro.name, "a name that a macro can have");
        }
    }
    return validate_safety_limits(options.safety_limits, diagnostics) &&
           validate_sksl_options(source, options, diagnostics);
}

bool validate_source(const Source& source, diag::Diagnostics& diagnostics) {
    if (is_spirv(source.text)) {
        diagnostics.report(spirv_input, {});
        return false;
    }
    return true;
}

front::SourceJob make_source_job(Arena& arena, const Source& source, const CompileOptions& options, Purpose purpose,
                                 front::Includer* includer) {
    front::SourceJob job;
    job.input.name = source.name;
    job.input.bytes = source.text;
    job.input.macros = to_macro_options(arena, options.macros);
    if (!options.language_version.empty()) {
        job.input.forced_version = *front::parse_version(options.language_version);
    }
    if (!options.default_language_version.empty()) {
        job.input.default_version = *front::parse_version(options.default_language_version);
    }
    job.input.preamble = options.preamble;
    job.input.includer = options.include ? includer : nullptr;
    set_stage(job, source, options);
    if (options.shadertoy) {
        describe_shadertoy(arena, options, job);
    }
    job.further_inputs = to_further_inputs(arena, job.input, options.linked_sources);

    job.requires_main = purpose == Purpose::Generate || api_of(options) != Api::OpenGl || options.requires_main;
    job.is_for_text = options.target != Target::Spirv;
    job.language.rules = rules_of(options);
    job.language.is_relaxed = options.relaxed_rules && job.language.is_vulkan();
    if (is_sksl(source, options)) {
        describe_sksl(arena, source, options, job);
    }
    job.language.spirv_version = static_cast<uint32_t>(spirv_version_of(job, options));
    describe_device(job, options);
    job.safety_limits = to_safety_limits(options.safety_limits);
    job.assignment = {options.auto_map_locations, options.auto_bind_uniforms, to_shifts(arena, options.binding_shifts),
                      options.default_set};
    return job;
}

}  // namespace sheen::api
