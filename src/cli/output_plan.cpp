#include "cli/output_plan.h"

#include <unistd.h>

#include <climits>
#include <map>
#include <set>

#include "cli/input_file.h"
#include "cli/paths.h"
#include "sheen/compiler.h"

namespace sheen::cli {
namespace {

std::string_view ending_of(Product product) {
    switch (product) {
        case Product::PreprocessedSource:
            return ".i";
        case Product::Assembly:
            return ".spvasm";
        case Product::Translation:
            return ".glsl";
        case Product::Ir:
            return ".ir";
        default:
            return ".spv";
    }
}

/// As in glslc, a stage's ending stays and any other goes: blur.frag gives blur.frag.spv, and blur.glsl blur.spv.
std::string output_name(std::string_view input, Product product) {
    std::string_view name = input == "-" ? "a" : file_name_of(input);
    const size_t dot = name.rfind('.');
    if (dot != std::string_view::npos && !stage_from_file_name(name.substr(dot))) {
        name = name.substr(0, dot);
    }
    return concat({name, ending_of(product)});
}

/// The input's folder as seen from the working folder, less any steps that would lead out of the output folder.
std::string relative_folder(std::string_view input) {
    const std::string normal = normalize_path(input);
    std::string_view folder = folder_of(normal);
    char working_folder[PATH_MAX];
    if (folder.starts_with('/') && getcwd(working_folder, sizeof working_folder) != nullptr) {
        const std::string prefix = join_paths(working_folder, "");
        folder.remove_prefix(folder.starts_with(prefix) ? prefix.size() : 0);
    }
    while (folder.starts_with('/') || folder.starts_with("../")) {
        folder.remove_prefix(folder.find('/') + 1);
    }
    return std::string(folder);
}

std::string output_path(const CompileSettings& settings, const std::string& input, bool is_in_folder) {
    if (is_in_folder) {
        return join_paths(settings.output, relative_folder(input) + output_name(input, settings.product));
    }
    if (!settings.output.empty()) {
        return settings.output;
    }
    if (settings.product == Product::Assembly) {
        return output_name(input, settings.product);
    }
    if (settings.product != Product::Spirv) {
        return "-";
    }
    const bool is_named = settings.names_outputs_after_inputs || settings.inputs.size() > 1;
    return is_named ? output_name(input, settings.product) : "a.spv";
}

Problem find_shared_output(const CompileSettings& settings, const OutputPlan& plan) {
    std::map<std::string_view, std::string_view> writers;
    for (size_t index = 0; index < plan.paths.size(); ++index) {
        const std::string& path = plan.paths[index];
        const std::string& input = settings.inputs[index].path;
        const auto [writer, is_first] = writers.emplace(path, input);
        const bool is_printed_text = path == "-" && settings.product != Product::Spirv;
        if (!is_first && !is_printed_text) {
            return concat({"'", writer->second, "' and '", input, "' would both be written to '", path,
                           "'; name a folder with -o, or compile them apart"});
        }
    }
    return std::nullopt;
}

Problem find_replaced_input(const CompileSettings& settings, const OutputPlan& plan) {
    std::set<FileIdentity> inputs;
    for (const Input& input : settings.inputs) {
        if (const std::optional<FileIdentity> identity = identify_file(input.path)) {
            inputs.insert(*identity);
        }
    }
    for (const std::string& path : plan.paths) {
        const std::optional<FileIdentity> identity = identify_file(path);
        if (identity && inputs.contains(*identity)) {
            return concat({"the output '", path, "' is also an input"});
        }
    }
    return std::nullopt;
}

}  // namespace

Problem plan_outputs(const CompileSettings& settings, OutputPlan& plan) {
    if (settings.product == Product::Nothing) {
        return std::nullopt;
    }
    const bool names_a_path = !settings.output.empty() && settings.output != "-";
    plan.is_in_folder = names_a_path && (settings.inputs.size() > 1 || settings.output.ends_with('/'));
    for (const Input& input : settings.inputs) {
        plan.paths.push_back(output_path(settings, input.path, plan.is_in_folder));
    }
    if (Problem problem = find_shared_output(settings, plan)) {
        return problem;
    }
    return find_replaced_input(settings, plan);
}

}  // namespace sheen::cli
