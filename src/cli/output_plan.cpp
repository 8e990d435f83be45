#include "cli/output_plan.h"

#include <algorithm>
#include <bit>
#include <set>
#include <span>

#include "cli/input_file.h"
#include "cli/output_forms.h"
#include "cli/paths.h"
#include "cli/task_queue.h"
#include "sheen/compiler.h"

namespace sheen::cli {
namespace {

constexpr size_t most_jobs = 1'000'000;

std::string_view ending_of(Target target) {
    switch (target) {
        case Target::Hlsl:
            return ".hlsl";
        case Target::Msl:
            return ".metal";
        case Target::Wgsl:
            return ".wgsl";
        case Target::Sksl:
            return ".sksl";
        case Target::Agsl:
            return ".agsl";
        default:
            return ".glsl";
    }
}

std::string_view ending_of(Product product, Target target) {
    switch (product) {
        case Product::PreprocessedSource:
            return ".i";
        case Product::Assembly:
            return ".spvasm";
        case Product::Translation:
            return ending_of(target);
        case Product::Ir:
            return ".ir";
        default:
            return ".spv";
    }
}

/// ".TAPS-9" for each macro.
std::string label_of(std::span<const Macro> macros) {
    constexpr std::string_view unfit = "/\\:*?\"<>| \t\r\n";
    std::string label;
    for (const Macro& macro : macros) {
        label += concat({".", macro.name, "-", macro.value.value_or("")});
    }
    std::ranges::replace_if(
        label, [&](char each) { return unfit.find(each) != std::string_view::npos; }, '_');
    return label;
}

/// As in glslc, a stage's ending stays and any other goes: blur.frag gives blur.frag.spv, and blur.glsl blur.spv.
std::string output_name(const CompileSettings& settings, const Job& job, Product product) {
    const std::string& input = job.input->path;
    std::string_view name = input == "-" && !settings.is_glslc ? "a" : file_name_of(input);
    const size_t dot = name.rfind('.');
    if (dot != std::string_view::npos && !stage_from_file_name(name.substr(dot))) {
        name = name.substr(0, dot);
    }
    const bool is_rule = settings.dependencies == Dependencies::Only && product == Product::Nothing;
    return concat({name, label_of(job.macros), is_rule ? ".d" : ending_of(product, settings.options.target)});
}

/// The input's folder as seen from the working folder, less any steps that would lead out of the output folder.
std::string relative_folder(std::string_view input, std::string_view working) {
    const std::string normal = normalize_path(input);
    std::string_view folder = folder_of(normal);
    if (!root_of(folder).empty()) {
        folder.remove_prefix(folder.starts_with(working) ? working.size() : 0);
    }
    while (!root_of(folder).empty() || folder.starts_with("../")) {
        folder.remove_prefix(folder.find('/') + 1);
    }
    return std::string(folder);
}

std::string output_path(const CompileSettings& settings, const OutputPlan& plan, const Job& job,
                        std::string_view working) {
    const Product product = settings.dependencies == Dependencies::Only ? Product::Nothing : settings.product;
    if (plan.is_in_folder) {
        return join_paths(settings.output,
                          relative_folder(job.input->path, working) + output_name(settings, job, product));
    }
    if (!settings.output.empty()) {
        return settings.output;
    }
    if (product != Product::Spirv && product != Product::Assembly) {
        return "-";
    }
    const bool is_named = product == Product::Assembly || settings.names_outputs_after_inputs || plan.jobs.size() > 1 ||
                          settings.has_folder_input || !job.macros.empty();
    return is_named ? output_name(settings, job, product) : "a.spv";
}

/// As in glslc, the target is named after the input unless `-o` says where the module goes.
void plan_rule(const CompileSettings& settings, Job& job) {
    const bool is_too = settings.dependencies == Dependencies::Too;
    const Product product = settings.product == Product::PreprocessedSource ? Product::Spirv : settings.product;
    const std::string target = is_too && !settings.output.empty() ? job.output : output_name(settings, job, product);
    job.rule_target = settings.dependency_target.empty() ? escape_for_make(target) : settings.dependency_target;
    if (is_too) {
        job.rule_file = settings.dependency_file.empty() ? target + ".d" : settings.dependency_file;
    }
}

/// What can be found out about one job's files without a look at the others.
struct Findings {
    size_t output_hash = 0;
    size_t rule_file_hash = 0;
    const std::string* replaced_input = nullptr;  ///< The path of the job that leads to one of the inputs.
};

size_t hash_of_path(const std::string& path) {
    return path.empty() ? 0 : std::hash<std::string>()(normalize_path(path));
}

/// Which job writes to each path. It is one flat table, since the other threads wait while it is filled.
class Writers {
public:
    explicit Writers(size_t most_paths) : slots_(std::bit_ceil(most_paths + most_paths / 2 + 1)) {}

    /// Returns the job that has claimed the path before, if any has.
    const Job* claim(const Job& job, const std::string& path, size_t hash) {
        const size_t mask = slots_.size() - 1;
        size_t at = hash & mask;
        for (; slots_[at].job != nullptr; at = (at + 1) & mask) {
            if (slots_[at].hash == hash && normalize_path(*slots_[at].path) == normalize_path(path)) {
                return slots_[at].job;
            }
        }
        slots_[at] = {hash, &path, &job};
        return nullptr;
    }

private:
    struct Slot {
        size_t hash = 0;
        const std::string* path = nullptr;
        const Job* job = nullptr;
    };

    std::vector<Slot> slots_;
};

Problem find_shared_output(const CompileSettings& settings, const OutputPlan& plan,
                           std::span<const Findings> findings) {
    const bool is_text = settings.product != Product::Spirv || settings.dependencies == Dependencies::Only;
    Writers writers(plan.jobs.size() * (settings.dependencies == Dependencies::Too ? 2 : 1));
    for (size_t index = 0; index < plan.jobs.size(); ++index) {
        const Job& job = plan.jobs[index];
        const Findings& found = findings[index];
        for (const auto& [path, hash] :
             {std::pair(&job.output, found.output_hash), std::pair(&job.rule_file, found.rule_file_hash)}) {
            if (path->empty() || (*path == "-" && is_text)) {
                continue;
            }
            if (const Job* earlier = writers.claim(job, *path, hash)) {
                return concat({"'", earlier->input->path, "' and '", job.input->path, "' would both be written to '",
                               *path, "'; name a folder with -o, or compile them apart"});
            }
        }
    }
    return std::nullopt;
}

std::set<FileIdentity> identify_inputs(const CompileSettings& settings) {
    std::set<FileIdentity> inputs;
    for (const Input& input : settings.inputs) {
        if (const std::optional<FileIdentity> identity = identify_operand(input.path)) {
            inputs.insert(*identity);
        }
    }
    return inputs;
}

const std::string* find_replaced_input(const std::set<FileIdentity>& inputs, const Job& job) {
    for (const std::string* path : {&job.output, &job.rule_file}) {
        const std::optional<FileIdentity> identity = identify_operand(*path);
        if (identity && inputs.contains(*identity)) {
            return path;
        }
    }
    return nullptr;
}

/// Looking at each output is a part of a batch's time that counts, so a large one shares it among its threads.
std::vector<Findings> name_outputs(const CompileSettings& settings, OutputPlan& plan) {
    constexpr size_t jobs_worth_a_thread = 128;
    const std::string working = plan.is_in_folder ? join_paths(working_folder(), "") : "";
    const std::set<FileIdentity> inputs = identify_inputs(settings);
    std::vector<Findings> findings(plan.jobs.size());
    TaskQueue queue(plan.jobs.size(), std::min<size_t>(settings.thread_count, plan.jobs.size() / jobs_worth_a_thread));
    queue.run([&](TaskQueue::Share& share) {
        for (size_t index = 0; share.take(index);) {
            Job& job = plan.jobs[index];
            job.output = output_path(settings, plan, job, working);
            if (settings.dependencies != Dependencies::None) {
                plan_rule(settings, job);
            }
            findings[index] = {hash_of_path(job.output), hash_of_path(job.rule_file), find_replaced_input(inputs, job)};
        }
    });
    return findings;
}

/// The last permutation counts fastest.
std::vector<Macro> combination(const std::vector<Permutation>& permutations, size_t number) {
    std::vector<Macro> macros(permutations.size());
    for (size_t index = macros.size(); index-- > 0;) {
        const Permutation& permutation = permutations[index];
        macros[index] = {permutation.name, permutation.values[number % permutation.values.size()]};
        number /= permutation.values.size();
    }
    return macros;
}

Problem list_jobs(const CompileSettings& settings, OutputPlan& plan) {
    const size_t input_count = settings.inputs.size();
    size_t combinations = 1;
    for (const Permutation& permutation : settings.permutations) {
        combinations *= permutation.values.size();
        if (combinations * input_count > most_jobs) {
            return concat({"--permute asks for more than ", std::to_string(most_jobs), " compiles"});
        }
    }
    for (size_t number = 0; number < combinations; ++number) {
        plan.combinations.push_back(combination(settings.permutations, number));
    }
    plan.jobs.reserve(combinations * input_count);
    for (size_t index = 0; index < combinations * input_count; ++index) {
        const size_t input = settings.links ? index % input_count : index / combinations;
        const size_t number = settings.links ? index / input_count : index % combinations;
        plan.jobs.push_back({&settings.inputs[input], plan.combinations[number]});
    }
    return std::nullopt;
}

bool is_shader_name(std::string_view name) {
    constexpr std::string_view sksl_endings[] = {".sksl", ".agsl", ".rts", ".rtcf", ".rtb"};
    std::string lower(name);
    for (char& each : lower) {
        each = each >= 'A' && each <= 'Z' ? static_cast<char>(each - 'A' + 'a') : each;
    }
    return stage_from_file_name(name) ||
           std::ranges::any_of(sksl_endings, [&](std::string_view ending) { return lower.ends_with(ending); });
}

}  // namespace

Problem expand_folders(CompileSettings& settings) {
    std::vector<Input> inputs;
    for (const Input& input : settings.inputs) {
        std::vector<std::string> files;
        if (Problem problem = list_files(input.path, is_shader_name, files)) {
            return problem;
        }
        if (files.empty()) {
            return concat({"no file under '", input.path, "' has the ending of a shader"});
        }
        settings.has_folder_input = settings.has_folder_input || files.front() != input.path;
        for (std::string& file : files) {
            inputs.push_back({std::move(file), input.stage});
        }
    }
    settings.inputs = std::move(inputs);
    return std::nullopt;
}

Problem plan_outputs(const CompileSettings& settings, OutputPlan& plan) {
    if (Problem problem = list_jobs(settings, plan); problem || settings.product == Product::Nothing) {
        return problem;
    }
    if (plan.jobs.size() > 1 && (!settings.dependency_file.empty() || !settings.dependency_target.empty())) {
        return "-MF and -MT are for one output, and there are several";
    }
    const bool is_many = plan.jobs.size() > 1 || settings.has_folder_input || !settings.permutations.empty();
    plan.is_in_folder =
        !settings.output.empty() && settings.output != "-" && (is_many || settings.output.ends_with('/'));
    const std::vector<Findings> findings = name_outputs(settings, plan);
    for (const Findings& found : findings) {
        if (found.replaced_input != nullptr) {
            return concat({"the output '", *found.replaced_input, "' is also an input"});
        }
    }
    return find_shared_output(settings, plan, findings);
}

}  // namespace sheen::cli
