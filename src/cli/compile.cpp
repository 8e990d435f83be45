// The verbs `compile` and `check`.

#include <algorithm>

#include "cli/compile_settings.h"
#include "cli/output_plan.h"
#include "cli/pipeline_inputs.h"
#include "cli/results.h"
#include "cli/verbs.h"
#include "sheen/compiler.h"
#include "sheen/spirv.h"
#include "sheen/unstable.h"

namespace sheen::cli {
namespace {

constexpr std::string_view compile_help = R"(Usage: sheen compile [FLAG...] FILE...

Compiles GLSL, SkSL or a SPIR-V module to SPIR-V or to a version of GLSL. The stage comes from -fshader-stage, from
#pragma shader_stage, or from the file's ending (.frag, .frag.glsl). A source is SkSL with --kind, or by its
ending: .sksl, .agsl and .rts are shaders, .rtcf a color filter and .rtb a blender. '-' is standard input or output.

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

Result to_assembly(Result compiled, std::string_view name) {
    if (!compiled.ok()) {
        return compiled;
    }
    Result listing = SpirvTools().disassemble({name, compiled.spirv});
    listing.log.insert(0, compiled.log);
    return listing;
}

Result make_product(Compiler& compiler, const CompileSettings& settings, const PipelineInput& input) {
    const auto& [source, options] = input;
    switch (settings.product) {
        case Product::Spirv:
        case Product::Translation:
        case Product::Ir:
            return unstable::compile(compiler, source, options, settings.passes);
        case Product::Assembly:
            return to_assembly(unstable::compile(compiler, source, options, settings.passes), source.name);
        case Product::PreprocessedSource:
            return compiler.preprocess(source, options);
        case Product::Nothing:
            break;
    }
    return compiler.check(source, options);
}

ExitStatus process_input(Compiler& compiler, const CompileSettings& settings, const OutputPlan& plan, size_t index,
                         PipelineInputs& inputs) {
    if (const Problem problem = inputs.add(settings, settings.inputs[index])) {
        return fail(ExitStatus::Failed, *problem);
    }
    const PipelineInput& input = inputs.all().back();
    const std::string_view name = input.source.name;
    const Result result = make_product(compiler, settings, input);
    const ExitStatus status = report(result, name);
    if (status != ExitStatus::Done || plan.paths.empty()) {
        return status;
    }
    return save(result, plan.paths[index], plan.is_in_folder);
}

/// Writes nothing unless the whole program compiles.
ExitStatus process_program(const CompileSettings& settings, const OutputPlan& plan) {
    PipelineInputs inputs;
    for (const Input& input : settings.inputs) {
        if (const Problem problem = inputs.add(settings, input)) {
            return fail(ExitStatus::Failed, *problem);
        }
    }
    ProgramResult program = Compiler().compile_program(inputs.all(), settings.options.diagnostics);
    ExitStatus status = report(program, inputs.all().front().source.name);
    for (size_t index = 0; index < plan.paths.size() && status == ExitStatus::Done; ++index) {
        Result& output = program.stages[index];
        if (settings.product == Product::Assembly) {
            const std::string_view name = inputs.all()[index].source.name;
            output = SpirvTools().disassemble({name, output.spirv});
            status = report(output, name);
        }
        status = status == ExitStatus::Done ? save(output, plan.paths[index], plan.is_in_folder) : status;
    }
    return status;
}

/// Goes on after an input fails, so that one run shows every error.
ExitStatus process_inputs(const CompileSettings& settings) {
    OutputPlan plan;
    if (const Problem problem = plan_outputs(settings, plan)) {
        return fail(ExitStatus::Usage, *problem);
    }
    if (settings.links && settings.product != Product::PreprocessedSource && settings.product != Product::Ir) {
        return process_program(settings, plan);
    }
    const bool is_check = settings.product == Product::Nothing;
    Compiler compiler;
    PipelineInputs inputs;
    ExitStatus status = ExitStatus::Done;
    for (size_t index = 0; index < settings.inputs.size() && status != ExitStatus::Usage; ++index) {
        if (!is_check) {
            inputs = {};
        }
        status = std::max(status, process_input(compiler, settings, plan, index, inputs));
    }
    if (!is_check || status != ExitStatus::Done || inputs.all().size() < 2) {
        return status;
    }
    // The warnings of each input have been shown.
    const DiagnosticOptions errors_only{.warnings = Warnings::None, .color = settings.options.diagnostics.color};
    return report(PipelineReflector().check(inputs.all(), errors_only), inputs.all().front().source.name);
}

ExitStatus run(std::string_view verb, std::string_view help, std::optional<Product> product, Arguments arguments) {
    CompileSettings settings;
    if (const Problem problem = parse_compile_flags(verb, arguments, settings)) {
        return fail(ExitStatus::Usage, *problem);
    }
    if (settings.wants_help) {
        return print(concat({help, describe_compile_flags()}));
    }
    if (settings.wants_version) {
        return print_version();
    }
    if (settings.inputs.empty()) {
        return fail(ExitStatus::Usage, concat({"no input files; 'sheen ", verb, " --help' has an example"}));
    }
    settings.product = product.value_or(settings.product);
    settings.options.diagnostics.color = settings.color ? *settings.color : terminal_wants_color();
    return process_inputs(settings);
}

}  // namespace

ExitStatus run_compile(Arguments arguments) {
    return run("compile", compile_help, std::nullopt, arguments);
}

ExitStatus run_check(Arguments arguments) {
    return run("check", check_help, Product::Nothing, arguments);
}

}  // namespace sheen::cli
