#include "api/source_job.h"

#include "api/safety_limits.h"
#include "api/shadertoy.h"
#include "api/sksl_options.h"
#include "api/stages.h"
#include "api/targets.h"
#include "base/hash.h"

namespace sheen::api {
namespace {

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
        job.language.available.add(front::find_extension(name, hash_text(name)));
    }
    job.resource_limits = front::default_limits(job.language);
    for (const Limit& limit : options.limits) {
        job.resource_limits.*front::find_resource_limit(limit.name) = limit.value;
    }
}

}  // namespace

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
    job.assignment.combines_textures = options.combine_textures;
    if (job.language.is_relaxed) {
        const RelaxedRules& rules = *options.relaxed_rules;
        job.assignment.gathered_set = rules.uniform_set;
        job.assignment.gathered_binding =
            rules.uniform_binding ? OptionalNumber(*rules.uniform_binding) : OptionalNumber();
    }
    if (options.shadertoy) {
        fit_main_image(arena, options, job);
    }
    return job;
}

}  // namespace sheen::api
