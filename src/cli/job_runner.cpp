#include "cli/job_runner.h"

#include <deque>

#include "cli/output_file.h"
#include "cli/output_forms.h"
#include "cli/paths.h"
#include "cli/pipeline_inputs.h"
#include "sheen/unstable.h"

namespace sheen::cli {
namespace {

std::string_view environment_name(TargetEnvironment environment) {
    constexpr std::string_view names[] = {"vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", "vulkan1.4", "opengl4.5"};
    return names[static_cast<size_t>(environment)];
}

std::string spell_words(std::span<const uint32_t> words, WordFormat format) {
    constexpr size_t words_per_line = 4;
    const std::string list = list_words(words, words_per_line);
    return format == WordFormat::Initializer ? concat({"{", list, "}\n"}) : list + "\n";
}

/// Says which combination the diagnostics are of.
void name_combination(const Job& job, Outcome& outcome) {
    if (job.macros.empty() || outcome.diagnostics.empty()) {
        return;
    }
    std::string message = "with";
    for (const Macro& macro : job.macros) {
        message += concat({" -D", macro.name, "=", macro.value.value_or("")});
    }
    outcome.log += concat({input_name(job.input->path), ": note: ", message, "\n"});
    for (Diagnostic& diagnostic : outcome.diagnostics) {
        diagnostic.notes.emplace_back().message = message;
    }
}

bool is_assembly(const Source& source) {
    return source.name.ends_with(".spvasm");
}

}  // namespace

bool compiles_programs(const CompileSettings& settings) {
    return settings.links && settings.product != Product::PreprocessedSource && settings.product != Product::Ir &&
           settings.dependencies != Dependencies::Only;
}

/// As in glslc, assembly is not validated on its way to a module.
Result JobRunner::assemble(const PipelineInput& input) {
    const auto& [source, options] = input;
    AssembleOptions assembling;
    assembling.target_environment = environment_name(options.target_environment);
    if (options.spirv_version) {
        assembling.target_environment =
            "spv1." + std::to_string((static_cast<uint32_t>(*options.spirv_version) >> 8U) & 0xFFU);
    }
    assembling.diagnostics = options.diagnostics;
    return tools_.assemble(source, assembling);
}

Result JobRunner::make_product(const PipelineInput& input) {
    const auto& [source, options] = input;
    if (settings_.product == Product::PreprocessedSource || settings_.dependencies == Dependencies::Only) {
        return is_assembly(source) ? Result{.text = std::string(source.text)} : compiler_.preprocess(source, options);
    }
    if (is_assembly(source)) {
        Result assembled = assemble(input);
        if (!assembled.ok() || (settings_.product != Product::Translation && settings_.product != Product::Nothing)) {
            return assembled;
        }
        return compiler_.compile({source.name, bytes_of(assembled.spirv)}, options);
    }
    if (settings_.product == Product::Nothing) {
        return compiler_.check(source, options);
    }
    return unstable::compile(compiler_, source, options, settings_.passes);
}

Problem JobRunner::provide_folder(const std::string& path) {
    if (!plan_.is_in_folder || folder_of(path) == last_folder_) {
        return std::nullopt;
    }
    Problem problem = make_folders_for(path);
    last_folder_ = problem ? "" : folder_of(path);
    return problem;
}

bool JobRunner::write(const std::string& path, std::string_view bytes, Outcome& outcome) {
    if (path == "-") {
        outcome.printed += bytes;
        return true;
    }
    return outcome.add(provide_folder(path)) && outcome.add(write_output(path, bytes));
}

void JobRunner::deliver(const Job& job, const Result& product, std::string_view rule, Outcome& outcome) {
    if (settings_.dependencies == Dependencies::Only) {
        write(job.output, rule, outcome);
        return;
    }
    // The rule goes first: an output that is newer than its sources must not have an older rule.
    if (!job.rule_file.empty() && !write(job.rule_file, rule, outcome)) {
        return;
    }
    if (settings_.product == Product::Assembly) {
        const Result listing = tools_.disassemble({input_name(job.input->path), product.spirv});
        if (outcome.add(listing, input_name(job.input->path))) {
            write(job.output, listing.text, outcome);
        }
    } else if (settings_.word_format != WordFormat::Binary) {
        write(job.output, spell_words(product.spirv, settings_.word_format), outcome);
    } else {
        write(job.output, product.spirv.empty() ? product.text : bytes_of(product.spirv), outcome);
    }
}

Outcome JobRunner::run(std::span<const Job> jobs) {
    Outcome outcome;
    PipelineInputs inputs(finder_);
    for (const Job& job : jobs) {
        if (!outcome.add(inputs.add(settings_, *job.input, job.macros))) {
            return outcome;
        }
    }
    const std::string_view name = inputs.all().front().source.name;
    std::vector<Result> products;
    if (compiles_programs(settings_)) {
        ProgramResult program = compiler_.compile_program(inputs.all(), settings_.options.diagnostics);
        outcome.add(program, name);
        products = std::move(program.stages);
    } else {
        outcome.add(products.emplace_back(make_product(inputs.all().front())), name);
    }
    name_combination(jobs.front(), outcome);
    for (size_t index = 0; index < jobs.size() && outcome.status == ExitStatus::Done; ++index) {
        const Job& job = jobs[index];
        if (!job.output.empty()) {
            const std::string rule = job.rule_target.empty() ? "" : make_rule(job.rule_target, inputs.files_of(index));
            deliver(job, products[index], rule, outcome);
        }
    }
    return outcome;
}

Outcome JobRunner::check_pipeline(std::span<const Macro> macros) {
    Outcome outcome;
    PipelineInputs inputs(finder_);
    std::deque<Result> modules;
    for (const Input& input : settings_.inputs) {
        if (!outcome.add(inputs.add(settings_, input, macros))) {
            return outcome;
        }
        if (PipelineInput& added = inputs.all().back(); is_assembly(added.source)) {
            added.source.text = bytes_of(modules.emplace_back(assemble(added)).spirv);
        }
    }
    const DiagnosticOptions errors_only{.warnings = Warnings::None, .color = settings_.options.diagnostics.color};
    const Input& first = settings_.inputs.front();
    outcome.add(pipeline_reflector_.check(inputs.all(), errors_only), first.path);
    name_combination({&first, macros}, outcome);
    return outcome;
}

}  // namespace sheen::cli
