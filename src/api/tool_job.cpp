#include "api/tool_job.h"

#include "api/reporting.h"

namespace sheen::api {
namespace {

constexpr diag::Error unknown_environment{"unknown-environment", "'{}' is not a target environment; use one of {}"};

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

}  // namespace

ToolJob::ToolJob(Workspace& workspace, const DiagnosticOptions& options)
    : arena(workspace.arena), sources(arena), diagnostics(arena, to_policy(options)), options_(options) {}

std::optional<spirv::Environment> ToolJob::find_environment(std::string_view name) {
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

Result ToolJob::refuse_options() {
    return finish(Status::InvalidOptions, "");
}

Result ToolJob::finish(std::string_view origin) {
    return finish(diagnostics.has_errors() ? Status::InvalidInput : Status::Success, origin);
}

Result ToolJob::finish(Status status, std::string_view origin) {
    if (status != Status::Success) {
        result = {.status = status};
    }
    export_diagnostics(diagnostics, sources, origin, options_, result);
    return std::move(result);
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

}  // namespace sheen::api
