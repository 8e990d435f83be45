// glslang and glslangValidator.

#include <algorithm>

#include "cli/output_file.h"
#include "cli/output_forms.h"
#include "cli/paths.h"
#include "cli/pipeline_inputs.h"
#include "cli/results.h"
#include "cli/verbs.h"
#include "compat/glslang_limits.h"
#include "compat/glslang_settings.h"
#include "compat/stand_ins.h"
#include "sheen/spirv.h"

namespace sheen::compat {
namespace {

using cli::concat;
using cli::Problem;

enum class Exit : uint8_t { Done = 0, Usage = 1, CompileFailed = 2, LinkFailed = 3 };

constexpr std::string_view help = R"(Usage: glslang [FLAG...] FILE...

This is sheen, standing in for glslang. It checks GLSL, and with -V or -G compiles it to SPIR-V. The stage comes from
-S, or from the file's ending: .frag or .frag.glsl. A .conf file changes the limits.

Example:
  glslang -V blur.frag -o blur.frag.spv

Flags:
)";

/// In the order of `Stage`.
constexpr std::string_view stage_words[] = {"vert", "tesc", "tese", "geom",  "frag",  "comp",  "task",
                                            "mesh", "rgen", "rint", "rahit", "rchit", "rmiss", "rcall"};

/// The errors that glslang finds only when it links.
constexpr std::string_view link_errors = "missing-main missing-body recursion shared-* link-*";

Exit refuse(std::string_view message) {
    cli::print_to_standard_error(concat({cli::program_name(), ": Error: ", message, "\n"}));
    return Exit::Usage;
}

Exit show(std::string_view text) {
    return cli::print(text) == cli::ExitStatus::Done ? Exit::Done : Exit::Usage;
}

class Glslang {
public:
    explicit Glslang(const GlslangSettings& settings) : settings_(settings), finder_(cache_), inputs_(finder_) {}

    Exit run() {
        if (const Problem problem = load()) {
            return refuse(*problem);
        }
        if (settings_.product == cli::Product::PreprocessedSource) {
            preprocess();
        } else if (settings_.links) {
            link();
        } else {
            check();
        }
        return exit_;
    }

private:
    /// Where the inputs are linked, those of one stage become one.
    Problem load() {
        std::vector<cli::Input> files = settings_.inputs;
        for (cli::Input& file : files) {
            file.stage = settings_.options.stage ? settings_.options.stage : stage_from_file_name(file.path);
            if (file.path.ends_with(".hlsl")) {
                return concat({"'", file.path, "' is HLSL, which sheen does not read"});
            }
            if (!file.stage) {
                return concat({"the ending of '", file.path, "' names no stage; give one with -S"});
            }
        }
        if (settings_.links) {
            std::ranges::stable_sort(files, {}, &cli::Input::stage);
        }
        files_ = std::move(files);
        for (const cli::Input& file : files_) {
            const bool joins =
                settings_.links && !inputs_.all().empty() && inputs_.all().back().options.stage == file.stage;
            if (Problem problem = joins ? inputs_.add_to_last(file.path) : inputs_.add(settings_, file)) {
                return problem;
            }
            fit_to_stage(inputs_.all().back());
        }
        return std::nullopt;
    }

    void fit_to_stage(PipelineInput& input) const {
        input.source.name = input.source.name == cli::input_name("-") ? "stdin" : input.source.name;
        for (const DefaultSet& set : settings_.default_sets) {
            if (!set.stage || set.stage == input.options.stage) {
                input.options.default_set = set.number;
            }
        }
        if (std::optional<RelaxedRules>& rules = input.options.relaxed_rules) {
            rules->uniform_set = rules->uniform_binding ? rules->uniform_set : input.options.default_set;
            rules->counter_set = settings_.names_counter_set ? rules->counter_set : input.options.default_set;
        }
    }

    /// Without linking, glslang prints to standard output.
    void say(std::string_view text) {
        if (settings_.links || settings_.product == cli::Product::PreprocessedSource) {
            cli::print_to_standard_error(text);
        } else {
            exit_ = std::max(exit_, show(text));
        }
    }

    void announce(std::string_view name) {
        if (!settings_.is_quiet && !settings_.is_silent) {
            say(concat({name, "\n"}));
        }
    }

    /// Without linking, glslang calls the source by its number, which editors look for.
    std::string describe_place(const Position& position, std::string_view source) const {
        std::string place = position.file;
        if (settings_.shows_absolute_paths) {
            place = cli::join_paths(cli::working_folder(), place);
        } else if (!settings_.links && place == source) {
            place = "0";
        }
        place += ":" + std::to_string(position.line);
        return settings_.shows_columns ? concat({place, ":", std::to_string(position.column)}) : place;
    }

    std::string describe(const std::vector<Diagnostic>& diagnostics, std::string_view source) const {
        std::string text;
        size_t error_count = 0;
        for (const Diagnostic& diagnostic : diagnostics) {
            const bool is_error = diagnostic.severity == Severity::Error;
            error_count += is_error ? 1 : 0;
            const std::string place =
                diagnostic.position.file.empty() ? "" : describe_place(diagnostic.position, source) + ": ";
            text += concat({is_error ? "ERROR: " : "WARNING: ", place, diagnostic.message, "\n"});
        }
        if (error_count != 0) {
            text += concat({"ERROR: ", std::to_string(error_count), " compilation errors.  No code generated.\n"});
        }
        return text;
    }

    /// Returns whether the call has succeeded.
    bool take(const Result& result, std::string_view source, Exit failure = Exit::CompileFailed) {
        cli::Outcome outcome;
        outcome.add(result, source);
        if (!settings_.is_silent) {
            say(describe(outcome.diagnostics, source));
        }
        if (result.ok()) {
            return true;
        }
        const bool is_of_linking = std::ranges::all_of(outcome.diagnostics, [](const Diagnostic& each) {
            return each.severity != Severity::Error || cli::is_listed(each.name, link_errors);
        });
        const Exit own = is_of_linking && settings_.links ? Exit::LinkFailed : failure;
        // An error of one file comes before those of linking.
        exit_ = exit_ == Exit::Done ? own : std::min(exit_, own);
        exit_ = outcome.status == cli::ExitStatus::Usage ? Exit::Usage : exit_;
        return false;
    }

    void preprocess() {
        for (const auto& [source, options] : inputs_.all()) {
            const Result result = compiler_.preprocess(source, options);
            if (take(result, source.name)) {
                exit_ = std::max(exit_, show(result.text));
            }
        }
    }

    void check() {
        for (const auto& [source, options] : inputs_.all()) {
            const Result result = compiler_.check(source, options);
            if (!result.diagnostics.empty()) {
                announce(source.name);
            }
            take(result, source.name);
        }
    }

    /// Stages are compiled apart, as glslang's default mapping does, unless they must share a block of uniforms.
    void compile_stages() {
        const std::string_view first = inputs_.all().front().source.name;
        if (settings_.is_relaxed && inputs_.all().size() > 1) {
            ProgramResult program = compiler_.compile_program(inputs_.all(), settings_.options.diagnostics);
            take(program, first);
            modules_ = std::move(program.stages);
            return;
        }
        for (const auto& [source, options] : inputs_.all()) {
            take(modules_.emplace_back(compiler_.compile(source, options)), source.name);
        }
        if (settings_.validates_interfaces && exit_ == Exit::Done) {
            take(PipelineReflector().check(inputs_.all(), {Warnings::None}), first, Exit::LinkFailed);
        }
    }

    void check_program() {
        for (PipelineInput& input : inputs_.all()) {
            input.options.requires_main = true;
            take(compiler_.check(input.source, input.options), input.source.name);
        }
        if (exit_ == Exit::Done && inputs_.all().size() > 1) {
            take(PipelineReflector().check(inputs_.all(), {Warnings::None}), inputs_.all().front().source.name,
                 Exit::LinkFailed);
        }
    }

    void link() {
        for (const cli::Input& input : settings_.inputs) {
            announce(input.path == "-" ? "stdin" : input.path);
        }
        if (!settings_.generates) {
            check_program();
            return;
        }
        compile_stages();
        if (exit_ != Exit::Done) {
            show("SPIR-V is not generated for failed compile or link\n");
            return;
        }
        write_rules();
        for (size_t index = 0; index < modules_.size() && exit_ == Exit::Done; ++index) {
            deliver(inputs_.all()[index], modules_[index].spirv);
        }
    }

    std::string output_of(const PipelineInput& input) const {
        const auto stage = static_cast<size_t>(input.options.stage.value_or(Stage::Vertex));
        return settings_.output.empty() ? concat({stage_words[stage], ".spv"}) : settings_.output;
    }

    void write(const std::string& path, std::string_view bytes) {
        for (const cli::Input& input : settings_.inputs) {
            if (const Problem problem = cli::check_is_not_input(path, input.path)) {
                exit_ = refuse(*problem);
                return;
            }
        }
        if (const Problem problem = cli::write_output(path, bytes)) {
            exit_ = refuse(*problem);
        }
    }

    /// Each output depends on every file.
    void write_rules() {
        if (settings_.dependency_file.empty()) {
            return;
        }
        std::vector<std::string> files;
        for (size_t index = 0; index < modules_.size(); ++index) {
            for (std::string& file : inputs_.files_of(index)) {
                if (std::ranges::count(files, file) == 0) {
                    files.push_back(std::move(file));
                }
            }
        }
        std::string rules;
        for (const PipelineInput& input : inputs_.all()) {
            rules += cli::make_rule(cli::escape_for_make(output_of(input)), files);
        }
        write(settings_.dependency_file, rules);
    }

    std::string spell(std::span<const uint32_t> words) const {
        constexpr size_t words_per_line = 8;
        std::string list = cli::list_words(words, words_per_line, "\t") + "\n";
        if (settings_.variable_name.empty()) {
            return list;
        }
        return concat({"#pragma once\nconst uint32_t ", settings_.variable_name, "[] = {\n", list, "};\n"});
    }

    void deliver(const PipelineInput& input, std::span<const uint32_t> words) {
        const Binary module = {input.source.name, words};
        ValidateOptions lenient;
        lenient.scalar_block_layout = true;
        lenient.workgroup_scalar_block_layout = true;
        if (settings_.validates && !take(tools_.validate(module, lenient), module.name)) {
            return;
        }
        const bool is_text = settings_.writes_hexadecimal || !settings_.variable_name.empty();
        write(output_of(input), is_text ? spell(words) : cli::bytes_of(words));
        if (settings_.prints_assembly && exit_ == Exit::Done) {
            exit_ = show(tools_.disassemble(module).text);
        }
    }

    const GlslangSettings& settings_;
    std::vector<cli::Input> files_;
    cli::FileCache cache_;
    cli::FileFinder finder_;
    cli::PipelineInputs inputs_;
    Compiler compiler_;
    SpirvTools tools_;
    std::vector<Result> modules_;  ///< By input.
    Exit exit_ = Exit::Done;
};

Exit run(cli::Arguments arguments) {
    GlslangSettings settings;
    if (const Problem problem = parse_glslang_flags(arguments, settings)) {
        return refuse(*problem);
    }
    if (settings.wants_version) {
        return cli::print_version() == cli::ExitStatus::Done ? Exit::Done : Exit::Usage;
    }
    if (settings.wants_bare_version) {
        return show(concat({version(), "\n"}));
    }
    if (settings.wants_configuration) {
        return show(default_configuration());
    }
    if (settings.wants_help || settings.inputs.empty()) {
        show(concat({help, describe_glslang_flags()}));
        return Exit::Usage;
    }
    return Glslang(settings).run();
}

}  // namespace

int run_glslang(cli::Arguments arguments) {
    return static_cast<int>(run(arguments));
}

}  // namespace sheen::compat
