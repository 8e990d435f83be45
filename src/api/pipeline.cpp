#include "sheen/pipeline.h"

#include <algorithm>
#include <deque>

#include "api/gl_program.h"
#include "api/located_compile.h"
#include "api/module_input.h"
#include "api/program.h"
#include "api/reporting.h"
#include "api/runtime_effect.h"
#include "api/sksl_options.h"
#include "api/targets.h"
#include "pipeline/shader.h"
#include "spirv/reflect/constants.h"

namespace sheen {
namespace {

using pipeline::Shader;

/// A damaged module is better told what is wrong with it as a module than as a source.
bool is_spirv(const Source& source) {
    return api::is_spirv(source.text) || source.name.ends_with(".spv");
}

bool is_gl_source(const PipelineInput& input) {
    return api::api_of(input.options) != Api::Vulkan && !is_spirv(input.source);
}

bool is_effect(const PipelineInput& input) {
    return api::is_runtime_effect(input.source, input.options) && !is_spirv(input.source);
}

/// A GL source or a runtime effect that is on its way to text is described by its own interface alone.
bool has_spirv(const PipelineInput& input) {
    return (!is_gl_source(input) && !is_effect(input)) || input.options.target == Target::Spirv ||
           api::is_pipeline_language(input.options.target);
}

uint32_t graphics_stages_of(const reflection::Module& module) {
    uint32_t flags = 0;
    for (const reflection::EntryPoint& entry : module.entry_points) {
        flags |= static_cast<uint32_t>(entry.stage);
    }
    return flags & ~static_cast<uint32_t>(reflection::ShaderStage::Compute);
}

enum class Linking : uint8_t { Apart, Together };

/// The inputs of one call. Their sources share one space of locations, so that an error in one can point to another.
class PipelineJob {
public:
    PipelineJob(Workspace& workspace, Reflector& reflector, const DiagnosticOptions& options)
        : workspace_(workspace), reflector_(reflector), options_(options), sources_(workspace.arena) {}

    Result reflect(std::span<const PipelineInput> inputs, const ReflectOptions& options, Linking linking,
                   reflection::Pipeline& merged) {
        std::vector<std::optional<reflection::GlInterface>> gl_interfaces = link_gl_sources(inputs, linking);
        std::vector<std::optional<reflection::RuntimeEffect>> effects = describe_effects(inputs);
        if (!result_.ok()) {
            return std::move(result_);
        }
        if (linking == Linking::Together && std::ranges::any_of(inputs, has_spirv)) {
            load_linked(inputs);
        } else {
            for (size_t index = 0; index < inputs.size() && result_.status != Status::InvalidOptions; ++index) {
                load(inputs[index]);
            }
        }
        for (size_t index = 0; index < shaders_.size(); ++index) {
            shaders_[index].reflected.gl_interface = std::move(gl_interfaces[index]);
            shaders_[index].reflected.runtime_effect = std::move(effects[index]);
        }
        if (result_.ok()) {
            // Its compiles are calls of their own, which must start on the caller's thread.
            workspace_.call_host([&] { describe_targets(inputs, linking); });
        }
        if (result_.ok()) {
            reflect_all(options);
        }
        if (result_.ok()) {
            merge(merged);
        }
        return std::move(result_);
    }

    Result check(std::span<const PipelineInput> inputs) {
        if (std::ranges::all_of(inputs, is_gl_source)) {
            check_gl_sources(inputs);
            return std::move(result_);
        }
        uint32_t seen_stages = 0;
        for (const PipelineInput& input : inputs) {
            load(input);
            if (result_.ok()) {
                reflect_one(shaders_.back(), {.diagnostics = options_});
            }
            const uint32_t stages = graphics_stages_of(shaders_.back().reflected.module);
            if (!result_.ok() || (stages & seen_stages) != 0) {
                return std::move(result_);
            }
            if (stages == 0) {
                shaders_.pop_back();
            }
            seen_stages |= stages;
        }
        reflection::Pipeline merged;
        merge(merged);
        return std::move(result_);
    }

private:
    diag::Diagnostics& new_diagnostics() {
        return diagnostics_.emplace_back(workspace_.arena, api::to_policy(options_));
    }

    void absorb(const Result& step) {
        api::append_result(step, result_);
    }

    void absorb(const diag::Diagnostics& diagnostics, std::string_view origin) {
        api::append_diagnostics(diagnostics, sources_, origin, options_, Status::InvalidInput, result_);
    }

    void check_gl_sources(std::span<const PipelineInput> inputs) {
        api::GlProgram program(workspace_.arena, sources_, options_, result_);
        if (!program.has_distinct_stages(inputs)) {
            return;
        }
        for (const PipelineInput& input : inputs) {
            program.add(input, options_.warnings);
        }
        if (result_.ok()) {
            program.link();
        }
    }

    /// Gives the GL interface of each input that has one. The stages of one GL program are always compiled together,
    /// since the numbers that they would get apart make no layout.
    std::vector<std::optional<reflection::GlInterface>> link_gl_sources(std::span<const PipelineInput> inputs,
                                                                        Linking& linking) {
        api::GlProgram program(workspace_.arena, sources_, options_, result_);
        std::vector<std::optional<reflection::GlInterface>> described(inputs.size());
        for (size_t index = 0; index < inputs.size() && result_.status != Status::InvalidOptions; ++index) {
            const PipelineInput& input = inputs[index];
            // One that is compiled afterwards gives its warnings then.
            const Warnings warnings = has_spirv(input) ? Warnings::None : options_.warnings;
            if (const front::Unit* unit = is_gl_source(input) ? program.add(input, warnings) : nullptr) {
                described[index] = program.describe(*unit, input);
            }
        }
        if (result_.ok() && std::ranges::all_of(inputs, is_gl_source) && inputs.size() == program.link() &&
            inputs.size() > 1) {
            linking = Linking::Together;
        }
        return described;
    }

    std::vector<std::optional<reflection::RuntimeEffect>> describe_effects(std::span<const PipelineInput> inputs) {
        api::GlProgram program(workspace_.arena, sources_, options_, result_);
        std::vector<std::optional<reflection::RuntimeEffect>> described(inputs.size());
        for (size_t index = 0; index < inputs.size() && result_.status != Status::InvalidOptions; ++index) {
            const PipelineInput& input = inputs[index];
            const Warnings warnings = has_spirv(input) ? Warnings::None : options_.warnings;
            if (const front::Unit* unit = is_effect(input) ? program.add(input, warnings) : nullptr) {
                described[index] = api::describe_runtime_effect(workspace_.arena, *unit, input.options);
            }
        }
        return described;
    }

    /// Only writing the text gives the names and the slots.
    void describe_targets(std::span<const PipelineInput> inputs, Linking linking) {
        const auto lists_resources = [](const PipelineInput& input) {
            return api::is_pipeline_language(input.options.target) || api::is_effect_language(input.options.target);
        };
        Compiler compiler;
        ProgramResult program;
        if (linking == Linking::Together && std::ranges::any_of(inputs, lists_resources)) {
            program = compiler.compile_program(inputs, {.warnings = Warnings::None, .color = options_.color});
            absorb(program);
        }
        for (size_t index = 0; index < inputs.size() && result_.ok(); ++index) {
            if (lists_resources(inputs[index])) {
                CompileOptions options = inputs[index].options;
                options.diagnostics = {.warnings = Warnings::None, .color = options_.color};
                Result written = program.stages.empty() ? compiler.compile(inputs[index].source, options)
                                                        : std::move(program.stages[index]);
                shaders_[index].reflected.target_resources = std::move(written.resources);
                absorb(written);
            }
        }
    }

    Shader& add_shader(const PipelineInput& input) {
        Shader& shader = shaders_.emplace_back();
        shader.reflected.name = input.source.name;
        shader.diagnostics = &new_diagnostics();
        shader.is_opengl = input.options.target_environment == TargetEnvironment::OpenGl45;
        return shader;
    }

    void load(const PipelineInput& input) {
        Shader& shader = add_shader(input);
        const std::string_view bytes = input.source.text;
        shader.has_spirv = has_spirv(input);
        if (!shader.has_spirv) {
            return;
        }
        if (!is_spirv(input.source)) {
            CompileOptions options = input.options;
            api::retarget_to_spirv(options);
            options.diagnostics = options_;
            Result compiled = api::compile_located(workspace_, sources_, input.source, options, shader.spans);
            shader.reflected.spirv = std::move(compiled.spirv);
            absorb(compiled);
        } else if (!api::copy_words(bytes, *shader.diagnostics, shader.reflected.spirv)) {
            absorb(*shader.diagnostics, input.source.name);
        }
    }

    void load_linked(std::span<const PipelineInput> inputs) {
        std::vector<PipelineInput> for_spirv(inputs.begin(), inputs.end());
        for (PipelineInput& input : for_spirv) {
            api::retarget_to_spirv(input.options);
        }
        std::vector<api::LinkedStage> stages;
        absorb(api::compile_linked(workspace_, sources_, for_spirv, options_, stages));
        for (size_t index = 0; index < stages.size() && result_.ok(); ++index) {
            Shader& shader = add_shader(inputs[index]);
            shader.reflected.spirv = std::move(stages[index].output.spirv);
            shader.spans = std::move(stages[index].spans);
        }
    }

    void reflect_one(Shader& shader, const ReflectOptions& options) {
        if (!shader.has_spirv) {
            return;
        }
        ReflectResult reflected = reflector_.reflect({shader.reflected.name, shader.reflected.spirv}, options);
        shader.reflected.module = std::move(reflected.module);
        absorb(reflected);
    }

    /// Unlike reflection, this has every name of a `constant_id` that has several.
    std::vector<spirv::SpecializableConstant> constants_of(const Shader& shader) {
        Arena& arena = workspace_.arena;
        diag::Diagnostics ignored(arena, {});
        const auto module = spirv::ModuleView::read(arena, ignored, shader.reflected.spirv, spirv::ReadDepth::Operands);
        if (!module) {
            return {};
        }
        const spirv::Annotations annotations(arena, *module);
        const spirv::Constants constants(arena, ignored, *module, annotations, {});
        return {constants.specializable().begin(), constants.specializable().end()};
    }

    /// A value needs to name a constant of only one of the modules.
    void check_names(std::span<const SpecializationValue> values) {
        std::vector<spirv::SpecializableConstant> known;
        for (const Shader& shader : shaders_) {
            const std::vector<spirv::SpecializableConstant> constants = constants_of(shader);
            known.insert(known.end(), constants.begin(), constants.end());
        }
        diag::Diagnostics& diagnostics = new_diagnostics();
        spirv::report_unknown_constants(workspace_.arena, diagnostics, values, known);
        absorb(diagnostics, "");
    }

    void reflect_all(const ReflectOptions& options) {
        const bool are_names_shared = shaders_.size() > 1 && !options.allow_unknown_constants;
        ReflectOptions for_each = options;
        for_each.allow_unknown_constants |= are_names_shared;
        for (Shader& shader : shaders_) {
            reflect_one(shader, for_each);
        }
        if (result_.ok() && are_names_shared && !options.values.empty()) {
            check_names(options.values);
        }
    }

    void merge(reflection::Pipeline& merged) {
        const auto storage = std::make_shared<Arena>();
        merged.storage = storage;
        merged.descriptor_bindings = pipeline::merge_bindings(shaders_, *storage);
        merged.push_constant_ranges = pipeline::merge_push_constants(shaders_);
        // The entry points of one module need not belong together.
        // The link rules have matched GL sources, and let pass some things that Vulkan does not.
        const bool is_linked = std::ranges::all_of(
            shaders_, [](const Shader& shader) { return shader.reflected.gl_interface.has_value(); });
        if (shaders_.size() > 1 && !is_linked) {
            pipeline::match_interfaces(shaders_);
        }
        for (Shader& shader : shaders_) {
            absorb(*shader.diagnostics, shader.reflected.name);
            merged.modules.push_back(std::move(shader.reflected));
        }
    }

    Workspace& workspace_;
    Reflector& reflector_;
    const DiagnosticOptions& options_;
    diag::Sources sources_;
    std::deque<diag::Diagnostics> diagnostics_;
    std::vector<Shader> shaders_;
    Result result_;
};

PipelineResult reflect_pipeline(Compiler& memory, Reflector& reflector, std::span<const PipelineInput> inputs,
                                const ReflectOptions& options, Linking linking) noexcept {
    reflection::Pipeline merged;
    const auto job = [&](Workspace& workspace) {
        return PipelineJob(workspace, reflector, options.diagnostics).reflect(inputs, options, linking, merged);
    };
    PipelineResult result{Workspace::run(memory, job, Workspace::cancel_of(inputs))};
    if (result.ok()) {
        result.pipeline = std::move(merged);
    }
    return result;
}

}  // namespace

PipelineResult PipelineReflector::reflect(std::span<const PipelineInput> inputs,
                                          const ReflectOptions& options) noexcept {
    return reflect_pipeline(memory_, reflector_, inputs, options, Linking::Apart);
}

PipelineResult PipelineReflector::reflect_program(std::span<const PipelineInput> inputs,
                                                  const ReflectOptions& options) noexcept {
    return reflect_pipeline(memory_, reflector_, inputs, options, Linking::Together);
}

Result PipelineReflector::check(std::span<const PipelineInput> inputs, const DiagnosticOptions& options) noexcept {
    const auto job = [&](Workspace& workspace) {
        return PipelineJob(workspace, reflector_, options).check(inputs);
    };
    return Workspace::run(memory_, job, Workspace::cancel_of(inputs));
}

}  // namespace sheen
