#include "api/tool_job.h"
#include "sheen/spirv.h"
#include "spirv/assemble/assemble.h"
#include "spirv/disassemble/disassemble.h"
#include "spirv/validate/validate.h"

namespace sheen {
namespace {

using api::ToolJob;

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
        spirv::validate_module(job.arena, job.diagnostics, module.words, api::to_rules(*environment, options));
        return job.finish(module.name);
    });
}

}  // namespace sheen
