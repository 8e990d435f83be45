#include "api/back_end.h"

#include "api/targets.h"

namespace sheen::api {
namespace {

// The two enumerations convert by a cast.
static_assert(static_cast<int>(DebugInformation::Variables) == static_cast<int>(write::DebugLevel::Variables));

void write_spirv(Workspace& workspace, ir::Module& module, const BackEndJob& job, Result& result) {
    const write::SpirvOptions writing = {job.language.spirv_version,
                                         static_cast<write::DebugLevel>(job.options.debug_information), &job.sources};
    workspace.spirv_writer.write(module, writing, job.diagnostics, workspace.words);
    result.spirv = workspace.words;
}

}  // namespace

void write_target(Workspace& workspace, ir::Module& module, const BackEndJob& job, Result& result) {
    if (const std::optional<write::GlslTarget> glsl = to_glsl_target(job.options.target)) {
        workspace.glsl_writer.write(module, *glsl, job.diagnostics, workspace.text);
        result.text = workspace.text;
    } else {
        write_spirv(workspace, module, job, result);
    }
}

}  // namespace sheen::api
