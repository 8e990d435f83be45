#include "api/reporting.h"
#include "api/workspace.h"
#include "sheen/spirv.h"
#include "spirv/assemble/assemble.h"
#include "spirv/disassemble/disassemble.h"
#include "spirv/validate/validate.h"

namespace sheen {
namespace {

constexpr diag::Error unknown_environment{"unknown-environment", "'{}' is not a target environment; use one of {}"};

/// What one call of a tool has of its own.
class ToolJob {
public:
    ToolJob(Workspace& workspace, const DiagnosticOptions& options)
        : arena(workspace.arena), sources(arena), diagnostics(arena, api::to_policy(options)), options_(options) {}

    std::optional<spirv::Environment> find_environment(std::string_view name) {
        const std::optional<spirv::Environment> found = spirv::find_environment(name.empty() ? "spv1.6" : name);
        if (!found) {
            std::string names;
            for (const spirv::Environment& environment : spirv::all_environments()) {
                names += names.empty() ? "" : ", ";
                names += environment.name.view();
            }
            diagnostics.report(unknown_environment, {}, name, names);
        }
        return found;
    }

    Result refuse_options() {
        return finish(Status::InvalidOptions, "");
    }

    Result finish(std::string_view origin) {
        return finish(diagnostics.has_errors() ? Status::InvalidInput : Status::Success, origin);
    }

    Arena& arena;
    diag::Sources sources;
    diag::Diagnostics diagnostics;
    Result result;

private:
    Result finish(Status status, std::string_view origin) {
        if (status != Status::Success) {
            result = {.status = status};
        }
        api::export_diagnostics(diagnostics, sources, origin, options_, result);
        return std::move(result);
    }

    const DiagnosticOptions& options_;
};

spirv::ValidationLimits to_limits(const ModuleLimits& limits) {
    return {
        .struct_members = limits.struct_members,
        .struct_depth = limits.struct_depth,
        .local_variables = limits.local_variables,
        .global_variables = limits.global_variables,
        .switch_branches = limits.switch_branches,
        .function_arguments = limits.function_arguments,
        .control_flow_depth = limits.control_flow_depth,
        .access_chain_indexes = limits.access_chain_indexes,
        .id_bound = limits.id_bound,
    };
}

spirv::ValidationRules to_rules(const spirv::Environment& environment, const ValidateOptions& options) {
    return {
        .environment = environment,
        .limits = to_limits(options.limits),
        .relax_logical_pointer = options.relax_logical_pointer,
        .relax_block_layout = options.relax_block_layout,
        .uniform_buffer_standard_layout = options.uniform_buffer_standard_layout,
        .scalar_block_layout = options.scalar_block_layout,
        .workgroup_scalar_block_layout = options.workgroup_scalar_block_layout,
        .skip_block_layout = options.skip_block_layout,
        .relax_struct_store = options.relax_struct_store,
        .allow_local_size_id = options.allow_local_size_id,
        .allow_offset_texture_operand = options.allow_offset_texture_operand,
        .allow_vulkan_32_bit_bitwise = options.allow_vulkan_32_bit_bitwise,
        .before_hlsl_legalization = options.before_hlsl_legalization,
    };
}

spirv::ListingStyle to_style(const DisassembleOptions& options) {
    return {
        .header = options.header,
        .indent = options.indent,
        .friendly_names = options.friendly_names,
        .nested_indent = options.nested_indent,
        .offsets = options.offsets,
        .comments = options.comments,
        .colour = options.color,
    };
}

}  // namespace

Result SpirvTools::assemble(const Source& source, const AssembleOptions& options) noexcept {
    return Workspace::run(memory_, [&](Workspace& workspace) {
        ToolJob job(workspace, options.diagnostics);
        spirv::AssembleOptions settings{.preserve_numeric_ids = options.preserve_numeric_ids};
        if (!options.target_environment.empty()) {
            settings.environment = job.find_environment(options.target_environment);
            if (!settings.environment) {
                return job.refuse_options();
            }
        }
        spirv::assemble(job.arena, job.sources, job.diagnostics, source.name, source.text, settings, job.result.spirv);
        return job.finish(source.name);
    });
}

Result SpirvTools::disassemble(const Binary& module, const DisassembleOptions& options) noexcept {
    return Workspace::run(memory_, [&](Workspace& workspace) {
        ToolJob job(workspace, options.diagnostics);
        spirv::disassemble(job.arena, job.diagnostics, module.words, to_style(options), job.result.text);
        return job.finish(module.name);
    });
}

Result SpirvTools::validate(const Binary& module, const ValidateOptions& options) noexcept {
    return Workspace::run(memory_, [&](Workspace& workspace) {
        ToolJob job(workspace, options.diagnostics);
        const std::optional<spirv::Environment> environment = job.find_environment(options.target_environment);
        if (!environment) {
            return job.refuse_options();
        }
        spirv::validate_module(job.arena, job.diagnostics, module.words, to_rules(*environment, options));
        return job.finish(module.name);
    });
}

}  // namespace sheen
