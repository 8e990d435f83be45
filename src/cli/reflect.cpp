// The verb `reflect`.

#include "cli/pipeline_inputs.h"
#include "cli/results.h"
#include "cli/set_flag.h"
#include "cli/source_verb.h"
#include "cli/verbs.h"

namespace sheen::cli {
namespace {

constexpr std::string_view help = R"(Usage: sheen reflect [FLAG...] FILE...

Says what shaders need from their host. An input is SPIR-V, or a source, which is compiled first with any flags of
'sheen compile'. Several inputs are the stages of one pipeline: they are checked against each other, and give one
merged layout. A source for OpenGL or WebGL also gets its GL interface, and only that for GLSL, ESSL or SkSL output.

Example:
  sheen reflect --format json --set shininess=8 mesh.vert mesh.frag.spv

Flags:
)";

constexpr Choice<ReflectionFormat> formats[] = {
    {"text", ReflectionFormat::Text},
    {"json", ReflectionFormat::Json},
    {"yaml", ReflectionFormat::Yaml},
    {"cpp", ReflectionFormat::Cpp},
};

constexpr Flag<CompileSettings> flags[] = {
    {{"--format", "FORMAT", "text (the default), json, yaml, or cpp: a header of structs"},
     [](CompileSettings& settings, std::string_view word) {
         return choose(formats, word, settings.format.format);
     }},
    {{"--namespace", "NAME", "The namespace of the cpp format; by default 'shader'"},
     [](CompileSettings& settings, std::string_view name) {
         settings.format.cpp_namespace = name;
         return Problem();
     }},
    {set_flag_syntax,
     [](CompileSettings& settings, std::string_view text) {
         return add_specialization_value(settings.values, text);
     }},
    {{"-o", "FILE", "Write to FILE, and not to standard output"}, set_output},
};

Problem check_command(const CompileSettings& settings) {
    if (settings.inputs.empty()) {
        return "no input files; 'sheen reflect --help' has an example";
    }
    if (settings.product != Product::Spirv && settings.product != Product::Translation) {
        return "this verb takes neither -E nor -S; --format chooses what it writes";
    }
    return std::nullopt;
}

ExitStatus reflect(const CompileSettings& settings) {
    FileCache cache;
    FileFinder finder(cache);
    PipelineInputs inputs(finder);
    for (const Input& input : settings.inputs) {
        if (const Problem problem = inputs.add(settings, input)) {
            return fail(ExitStatus::Failed, *problem);
        }
    }
    const std::string_view name = inputs.all().front().source.name;
    const ReflectOptions options = {.values = settings.values, .diagnostics = settings.options.diagnostics};
    PipelineReflector reflector;
    const PipelineResult reflected =
        settings.links ? reflector.reflect_program(inputs.all(), options) : reflector.reflect(inputs.all(), options);
    if (const ExitStatus status = report(reflected, name); status != ExitStatus::Done) {
        return status;
    }
    const Result formatted = format_reflection(reflected.pipeline, settings.format);
    const ExitStatus status = report(formatted, name);
    return status == ExitStatus::Done ? save(formatted, settings.output.empty() ? "-" : settings.output) : status;
}

}  // namespace

ExitStatus run_reflect(Arguments arguments) {
    return run_source_verb({"reflect", help, flags, check_command, reflect}, arguments);
}

}  // namespace sheen::cli
