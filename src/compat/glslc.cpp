// glslc. `sheen compile` has its flags. It differs in what it does with several inputs, and in its exit codes.

#include <algorithm>

#include "cli/batch.h"
#include "cli/compile.h"
#include "cli/output_plan.h"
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

/// Where no module is written, glslc still names the rule after the one that `-c` would write.
void name_rule_after_module(cli::CompileSettings& settings) {
    if (settings.dependencies == cli::Dependencies::Only && settings.product == Product::Assembly) {
        settings.product = Product::Spirv;
    }
    if (settings.dependencies != cli::Dependencies::Too || settings.product != Product::PreprocessedSource) {
        return;
    }
    cli::CompileSettings without_output = settings;
    without_output.output.clear();
    cli::OutputPlan plan;
    if (!cli::plan_outputs(without_output, plan) && plan.jobs.size() == 1) {
        settings.dependency_target = plan.jobs.front().rule_target;
        settings.dependency_file = plan.jobs.front().rule_file;
    }
}

ExitStatus compile(cli::Arguments given) {
    std::vector<std::string> arguments(given.begin(), given.end());
    // It makes room for the ids that glslc's optimiser uses up on its way.
    std::erase_if(arguments, [](const std::string& word) { return word.starts_with("-fmax-id-bound="); });
    cli::CompileSettings settings;
    settings.is_glslc = true;
    if (const std::optional<ExitStatus> status = cli::read_compile_command("", help, arguments, settings)) {
        return *status;
    }
    if (const cli::Problem problem = check_inputs(settings)) {
        return cli::fail(ExitStatus::Usage, *problem);
    }
    // glslc passes over assembly unless it is to make a module.
    if (settings.product == Product::Assembly || settings.product == Product::PreprocessedSource ||
        settings.dependencies == cli::Dependencies::Only) {
        std::erase_if(settings.inputs, [](const cli::Input& input) { return input.path.ends_with(".spvasm"); });
    }
    name_rule_after_module(settings);
    return cli::run_batch(settings);
}

}  // namespace

int run_glslc(cli::Arguments arguments) {
    return compile(arguments) == ExitStatus::Done ? 0 : 1;
}

}  // namespace sheen::compat
