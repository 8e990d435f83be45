// glslc. `sheen compile` has its flags. It differs in what it does with several inputs, and in its exit codes.

#include <algorithm>

#include "cli/batch.h"
#include "cli/compile.h"
#include "compat/stand_ins.h"

namespace sheen::compat {
namespace {

using cli::ExitStatus;
using cli::Product;

constexpr std::string_view help = R"(Usage: glslc [FLAG...] FILE...

This is sheen, standing in for glslc. It compiles GLSL to SPIR-V, and assembles .spvasm files. '-' is standard input
or output.

Example:
  glslc -O --target-env=vulkan1.3 blur.frag -o blur.frag.spv

Flags:
)";

cli::Problem check_inputs(const cli::CompileSettings& settings) {
    for (const cli::Input& input : settings.inputs) {
        if (input.path.ends_with(".hlsl")) {
            return cli::concat({"'", input.path, "' is HLSL, which sheen does not read"});
        }
    }
    if (settings.inputs.size() < 2) {
        return std::nullopt;
    }
    if (settings.product == Product::Spirv && settings.dependencies != cli::Dependencies::Only &&
        !settings.names_outputs_after_inputs) {
        return "several files make no single module; -c compiles each by itself";
    }
    return settings.output.empty() ? cli::Problem() : "-o names one output, and there are several inputs";
}

ExitStatus compile(cli::Arguments arguments) {
    cli::CompileSettings settings;
    settings.is_glslc = true;
    if (const std::optional<ExitStatus> status = cli::read_compile_command("", help, arguments, settings)) {
        return *status;
    }
    if (const cli::Problem problem = check_inputs(settings)) {
        return cli::fail(ExitStatus::Usage, *problem);
    }
    // glslc passes over assembly unless it is to make a module.
    if (settings.product == Product::Assembly || settings.product == Product::PreprocessedSource) {
        std::erase_if(settings.inputs, [](const cli::Input& input) { return input.path.ends_with(".spvasm"); });
    }
    return cli::run_batch(settings);
}

}  // namespace

int run_glslc(cli::Arguments arguments) {
    return compile(arguments) == ExitStatus::Done ? 0 : 1;
}

}  // namespace sheen::compat
