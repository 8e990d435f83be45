#include "api/back_end.h"

#include <algorithm>
#include <vector>

#include "api/growth_limit.h"
#include "api/other_languages.h"
#include "api/relaxed_rules.h"
#include "api/shadertoy.h"
#include "api/source_job.h"
#include "api/stages.h"
#include "api/targets.h"
#include "front/builtins/resource_limits.h"
#include "front/sksl/pipeline.h"
#include "passes/legalize/adapt_builtin_inputs.h"
#include "passes/legalize/assign_bindings.h"
#include "passes/legalize/assign_locations.h"
#include "passes/legalize/bind_resource_parameters.h"
#include "passes/legalize/buffer_atomic_counters.h"
#include "passes/legalize/clamp_indices.h"
#include "passes/legalize/complete_varyings.h"
#include "passes/legalize/fit_fragment_colors.h"
#include "passes/legalize/gather_uniforms.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/keep_precision.h"
#include "passes/legalize/normalize_rectangles.h"
#include "passes/legalize/prefer_numbers.h"
#include "passes/legalize/remove_names.h"
#include "passes/legalize/split_descriptors.h"
#include "passes/legalize/transform_position.h"
#include "passes/legalize/upgrade_textures.h"
#include "passes/legalize/zero_globals.h"
#include "passes/legalize/zero_locals.h"

namespace sheen::api {
namespace {

// The two enumerations convert by a cast.
static_assert(static_cast<int>(DebugInformation::Variables) == static_cast<int>(write::DebugLevel::Variables));

using Stages = std::span<const BackEndStage>;

/// Whether stages meet by locations, and resources are found by bindings.
bool has_numbered_interface(Target target) {
    return target == Target::Spirv || is_pipeline_language(target);
}

void adapt_inputs(ir::Module& module, const BackEndJob& job) {
    passes::adapt_builtin_inputs(module, counts_rows_upward(job));
    if (job.options.shadertoy) {
        take_height_from_resolution(module);
    }
}

bool links_by_name_alone(Target target) {
    return target == Target::Glsl330 || target == Target::Glsl400 || target == Target::Essl100 ||
           target == Target::Essl300;
}

passes::ZeroStyle zero_style(const CompileOptions& options) {
    return options.target == Target::Spirv ? passes::ZeroStyle::Null : passes::ZeroStyle::Elements;
}

/// In Skia's rasterizer a variable starts as zero, and effects rely on that.
void zero_sksl_variables(ir::Module& module, const BackEndJob& job) {
    // A switch may jump over an initializer.
    if (module.has_unset_locals || module.may_have({ir::Native::Switch})) {
        passes::zero_locals(module, zero_style(job.options), job.diagnostics);
    }
    passes::zero_private_globals(module, zero_style(job.options), job.diagnostics);
}

void make_robust(ir::Module& module, const BackEndJob& job) {
    const passes::ZeroStyle style = zero_style(job.options);
    passes::clamp_indices(module, job.diagnostics);
    passes::zero_locals(module, style, job.diagnostics);
    passes::zero_globals(module, style, job.diagnostics);
}

passes::PositionChange position_change(const BackEndJob& job) {
    const passes::DepthChange depth =
        job.language.is_vulkan() ? passes::DepthChange::ToOpenGl : passes::DepthChange::ToVulkan;
    return {job.options.flip_y, job.options.remap_depth ? depth : passes::DepthChange::None};
}

/// `gl_FragColor` goes to every draw buffer. A shader cannot know how many there are, so there is one unless it enables
/// GL_EXT_draw_buffers or the user says how many.
uint32_t count_draw_buffers(const BackEndJob& job) {
    const bool is_enabled = job.language.enabled.has(front::Extension::EXT_draw_buffers);
    int32_t count = is_enabled ? front::default_limits(job.language).max_draw_buffers : 1;
    for (const Limit& limit : job.options.limits) {
        if (front::find_resource_limit(limit.name) == &front::ResourceLimits::max_draw_buffers &&
            (is_enabled || !job.language.is_es())) {
            count = limit.value;
        }
    }
    constexpr int32_t most_attachments = 32;
    return static_cast<uint32_t>(std::clamp(count, 1, most_attachments));
}

void fit_stage_to_vulkan(ir::Module& module, const BackEndJob& job) {
    passes::bind_resource_parameters(module, job.diagnostics);
    if (!job.diagnostics.has_errors()) {
        passes::split_descriptors(module, job.diagnostics);
    }
    if (!job.diagnostics.has_errors()) {
        passes::buffer_atomic_counters(module);
        passes::normalize_rectangles(module);
    }
    // SkSL's built-ins are Vulkan's already.
    if (!job.diagnostics.has_errors() && !job.language.is_sksl()) {
        adapt_inputs(module, job);
    }
}

/// Lowering has already mirrored its position, where that is wanted.
void fit_effect(ir::Module& module, const CompileOptions& options) {
    if (options.flip_y) {
        passes::reverse_vertical_directions(module);
    }
    if (is_for_vulkan(options)) {
        passes::use_vulkan_modes(module);
    }
}

/// What the stages agree on before each is rewritten by itself.
void join_neighbours(Stages stages) {
    const BackEndJob& job = stages.front().job;
    for (size_t index = 1; index < stages.size(); ++index) {
        ir::Module& producer = stages[index - 1].module;
        ir::Module& consumer = stages[index].module;
        if (has_numbered_interface(job.options.target)) {
            passes::complete_varyings(producer, consumer, !job.language.has_spirv_rules());
        } else if (links_by_name_alone(job.options.target)) {
            passes::name_varyings_alike(producer, consumer);
        }
    }
}

std::vector<ir::Module*> modules_of(Stages stages) {
    std::vector<ir::Module*> modules;
    for (const BackEndStage& stage : stages) {
        modules.push_back(&stage.module);
    }
    return modules;
}

void apply_wishes(ir::Module& module, const CompileOptions& options) {
    if (options.nan_clamp) {
        passes::prefer_numbers(module);
    }
    if (options.combine_textures) {
        passes::upgrade_textures(module);
    }
    if (!options.output_entry_point.empty() && options.target == Target::Spirv) {
        ir::EntryPoint& entry_point = module.entry_points.front();
        entry_point.name = module.arena.copy(std::string_view(options.output_entry_point));
        module[entry_point.function].name = entry_point.name;
    }
}

front::DescriptorKind kind_of(const ir::Module& module, ir::ValueId descriptor) {
    using enum front::DescriptorKind;
    const ir::Type& type = module.types[module.types.innermost_element(passes::pointee_of(module, descriptor))];
    switch (type.kind) {
        case ir::TypeKind::Sampler:
            return Sampler;
        case ir::TypeKind::SampledImage:
            return CombinedSampler;
        case ir::TypeKind::AccelerationStructure:
            return AccelerationStructure;
        case ir::TypeKind::Image:
            return type.image.is_storage && type.image.dimension != spirv::Dim::SubpassData ? Image : Texture;
        default:
            return module.type_of(descriptor).storage == spirv::StorageClass::Uniform ? UniformBuffer : StorageBuffer;
    }
}

/// The options for bindings hold only for a source under SPIR-V's rules.
passes::BindingDefaults binding_defaults(Stages stages) {
    const bool applies = stages.front().job.language.has_spirv_rules() && !stages.front().module.source.is_lifted;
    return {[=](size_t stage) { return applies ? stages[stage].job.options.default_set : 0; },
            [=](size_t stage, ir::ValueId descriptor, uint32_t set) {
                return applies ? binding_base(stages[stage], descriptor, set) : 0;
            }};
}

void assign_interface(Stages stages) {
    const BackEndJob& job = stages.front().job;
    const std::vector<ir::Module*> modules = modules_of(stages);
    passes::BindingRules rules = passes::BindingRules::Vulkan;
    if (!is_for_vulkan(job.options)) {
        rules = passes::BindingRules::OpenGl;
        passes::assign_uniform_locations(modules, job.diagnostics);
    } else if (!job.language.is_vulkan()) {
        rules = passes::BindingRules::OpenGlToVulkan;
        passes::gather_uniforms(modules, job.diagnostics);
    }
    const auto namesakes = job.language.has_spirv_rules() ? passes::Namesakes::AlwaysMeet : passes::Namesakes::MayPart;
    passes::assign_locations(modules, is_for_vulkan(job.options), namesakes, job.diagnostics);
    passes::assign_bindings(modules, rules, binding_defaults(stages), job.diagnostics);
}

bool hands_on_position(const BackEndStage& stage) {
    return is_graphics(stage.job.language.stage) && stage.job.language.stage != ShaderStage::Fragment;
}

/// Those of the first stage that has any. They hold for the whole program, whose stages share the blocks.
const RelaxedRules* find_relaxed_rules(Stages stages) {
    for (const BackEndStage& stage : stages) {
        if (stage.job.language.is_relaxed) {
            return &*stage.job.options.relaxed_rules;
        }
    }
    return nullptr;
}

void fit(Stages stages, bool is_linked) {
    const BackEndJob& first = stages.front().job;
    const bool is_from_gl = !first.language.has_spirv_rules();
    const bool needs_fitting = is_from_gl || (!first.language.is_vulkan() && first.options.target > Target::Essl320);
    join_neighbours(stages);
    for (size_t index = 0; index < stages.size(); ++index) {
        const auto& [module, job] = stages[index];
        apply_wishes(module, job.options);
        if (const auto glsl = to_glsl_target(job.options.target); glsl && glsl->is_es && !module.source.is_lifted) {
            passes::mark_relaxed_comparisons(module);
        }
        if (is_from_gl) {
            passes::fit_fragment_colors(module, count_draw_buffers(job));
        }
        if (job.options.robust || job.language.is_webgl()) {
            make_robust(module, job);
        } else if (job.language.is_sksl()) {
            zero_sksl_variables(module, job);
        }
        if (index + 1 == stages.size() || !hands_on_position(stages[index + 1])) {
            passes::transform_position(module, position_change(job), job.diagnostics);
        }
        if (job.language.is_runtime_effect()) {
            fit_effect(module, job.options);
        } else if (needs_fitting && is_for_vulkan(job.options)) {
            fit_stage_to_vulkan(module, job);
        } else if (needs_fitting && is_effect_language(job.options.target) && !job.language.is_sksl()) {
            adapt_inputs(module, job);
            if (job.options.shadertoy) {
                unlist_unread_uniforms(module);
                fold_hidden_zeros(module);
            }
        } else if (is_for_vulkan(job.options) && (job.options.target != Target::Spirv || !module.source.is_lifted)) {
            passes::normalize_rectangles(module);
        }
    }
    const RelaxedRules* relaxed = find_relaxed_rules(stages);
    if (relaxed != nullptr && !first.diagnostics.has_errors()) {
        apply_relaxed_rules(modules_of(stages), *relaxed, first.diagnostics);
        for (const BackEndStage& stage : stages) {
            place_gathered_blocks(stage, *relaxed);
        }
    }
    // The front end assigns as glslc does for a lone source under its rules.
    if (has_numbered_interface(first.options.target) && (needs_fitting || is_linked || relaxed != nullptr) &&
        !first.diagnostics.has_errors()) {
        assign_interface(stages);
    }
}

void write_spirv(Workspace& workspace, ir::Module& module, const BackEndJob& job, Result& result) {
    const write::SpirvOptions writing = {job.language.spirv_version,
                                         static_cast<write::DebugLevel>(job.options.debug_information), &job.sources,
                                         job.is_as_lowered, job.options.debug_root};
    workspace.spirv_writer.write(module, writing, job.diagnostics, workspace.words);
    if (job.options.strip && !job.diagnostics.has_errors()) {
        result.spirv = strip_words(workspace.arena, {.debug = true}, workspace.words);
    } else {
        result.spirv = workspace.words;
    }
}

void match_vertex_to_fragment(Stages stages) {
    const BackEndJob& last = stages.back().job;
    const bool is_hlsl = last.options.target == Target::Hlsl;
    if ((is_hlsl || last.options.target == Target::Wgsl) && stages.front().job.language.stage == ShaderStage::Vertex &&
        stages.size() == 2 && last.language.stage == ShaderStage::Fragment && !last.diagnostics.has_errors()) {
        passes::match_varyings(stages.front().module, stages.back().module, is_hlsl);
    }
}

void write_text(Workspace& workspace, ir::Module& module, const BackEndJob& job, Result& result) {
    if (job.options.strip) {
        passes::remove_inner_names(module);
    }
    if (const std::optional<write::GlslTarget> glsl = to_glsl_target(job.options.target)) {
        const write::GlslSource source = {job.language.is_vulkan() || front::sksl::is_pipeline(job.language),
                                          job.stage_layout.view_count, job.stage_layout.supports_advanced_blending};
        workspace.glsl_writer.write(module, source, *glsl, job.diagnostics, workspace.text);
        result.text = workspace.text;
    } else {
        write_other_language(workspace, module, job, result);
    }
}

}  // namespace

lower::LowerOptions lowering_for(const CompileOptions& options) {
    return {.keeps_scopes = options.debug_information == DebugInformation::Variables,
            .is_for_text = !has_numbered_interface(options.target),
            .can_query_textures = options.target != Target::Essl100,
            .mirrors_effect = options.flip_y};
}

bool counts_rows_upward(const BackEndJob& job) {
    const bool is_upright_already = job.options.target != Target::Spirv || job.options.shadertoy;
    return !job.language.is_vulkan() && !job.language.is_sksl() && is_upright_already != job.options.flip_y;
}

uint32_t binding_base(const BackEndStage& stage, ir::ValueId descriptor, uint32_t set) {
    const auto shifts = to_shifts(stage.module.arena, stage.job.options.binding_shifts);
    return front::binding_base(shifts, stage.job.language.stage, kind_of(stage.module, descriptor), set);
}

void fit_stage(const BackEndStage& stage) {
    limit_growth(stage.module, stage.job.options, stage.job.diagnostics, [&] { fit({&stage, 1}, false); });
}

void fit_program(std::span<const BackEndStage> stages) {
    const BackEndJob& first = stages.front().job;
    limit_growth(modules_of(stages), first.options, first.diagnostics, [&] {
        fit(stages, true);
        match_vertex_to_fragment(stages);
    });
}

void write_target(Workspace& workspace, ir::Module& module, const BackEndJob& job, Result& result) {
    if (job.options.target == Target::Spirv) {
        write_spirv(workspace, module, job, result);
    } else {
        limit_growth(module, job.options, job.diagnostics, [&] { write_text(workspace, module, job, result); });
    }
}

std::vector<uint32_t> strip_words(Arena& arena, spirv::Stripping stripping, std::span<const uint32_t> words) {
    // Inline SPIR-V may have instructions that the grammar lacks. A debug instruction needs no grammar to be found.
    diag::Diagnostics ignored(arena, {});
    const auto view = spirv::ModuleView::read(arena, ignored, words, spirv::ReadDepth::Instructions);
    if (!view) {
        return {words.begin(), words.end()};
    }
    std::vector<uint32_t> stripped;
    stripped.reserve(words.size());
    spirv::strip_module(arena, *view, stripping, stripped);
    return stripped;
}

}  // namespace sheen::api
