// The verbs `compile` and `check`.

#include "cli/compile.h"

#include "cli/batch.h"
#include "cli/batch_flags.h"
#include "cli/output_plan.h"
#include "cli/verbs.h"
#include "sheen/compiler.h"

namespace sheen::cli {
namespace {

constexpr std::string_view compile_help = R"(Usage: sheen compile [FLAG...] FILE...

Compiles GLSL, SkSL or a SPIR-V module to SPIR-V, GLSL, HLSL, MSL, WGSL or SkSL. The stage comes from -fshader-stage,
from #pragma shader_stage, or from the file's ending (.frag, .frag.glsl). A source is SkSL with --kind, or by its
ending: .sksl, .agsl and .rts are shaders, .rtcf a color filter and .rtb a blender. '-' is standard input or output,
and a folder stands for the shaders under it.

Example:
  sheen compile --target-env=vulkan1.3 -DTAPS=9 blur.frag -o blur.frag.spv

Flags:
)";

constexpr std::string_view check_help = R"(Usage: sheen check [FLAG...] FILE...

Gives the errors and warnings of 'sheen compile'. It takes the same flags, and writes nothing whatever they say.
Inputs that are distinct stages of one graphics pipeline are also checked against each other.

Example:
  sheen check -Wall mesh.vert mesh.frag

Flags:
)";

std::string list_limits() {
    std::string text;
    for (const Limit& limit : default_limits()) {
        text += concat({limit.name, " ", std::to_string(limit.value), "\n"});
    }
    return text;
}

ExitStatus run(std::string_view verb, std::string_view help, std::optional<Product> product, Arguments arguments) {
    CompileSettings settings;
    if (const std::optional<ExitStatus> status = read_compile_command(verb, help, arguments, settings)) {
        return *status;
    }
    if (const Problem problem = expand_folders(settings)) {
        return fail(ExitStatus::Failed, *problem);
    }
    if (product) {
        settings.product = *product;
        settings.dependencies = Dependencies::None;
    }
    return run_batch(settings);
}

}  // namespace

std::optional<ExitStatus> read_compile_command(std::string_view verb, std::string_view help, Arguments arguments,
                                               CompileSettings& settings) {
    Problem problem = parse_compile_flags(verb, arguments, settings, batch_flags());
    problem = problem ? problem : check_batch_flags(settings);
    if (problem) {
        return fail(ExitStatus::Usage, *problem);
    }
    if (settings.wants_help) {
        return print(concat({help, describe_compile_flags(), CommandLine<CompileSettings>{batch_flags()}.describe()}));
    }
    if (settings.wants_version) {
        return print_version();
    }
    if (settings.wants_limits) {
        return print(list_limits());
    }
    if (settings.inputs.empty()) {
        const std::string command = settings.is_glslc ? "glslc" : concat({"sheen ", verb});
        return fail(ExitStatus::Usage, concat({"no input files; '", command, " --help' has an example"}));
    }
    if (settings.dependencies == Dependencies::Only) {
        settings.options.diagnostics.warnings = Warnings::None;
    }
    settings.options.diagnostics.color = settings.color ? *settings.color : terminal_wants_color();
    return std::nullopt;
}

ExitStatus run_compile(Arguments arguments) {
    return run("compile", compile_help, std::nullopt, arguments);
}

ExitStatus run_check(Arguments arguments) {
    return run("check", check_help, Product::Nothing, arguments);
}

}  // namespace sheen::cli
