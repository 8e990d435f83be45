#include "cli/batch_flags.h"

#include <algorithm>
#include <thread>

#include "cli/paths.h"

namespace sheen::cli {
namespace {

using Settings = CompileSettings;

constexpr Choice<WordFormat> word_formats[] = {
    {"bin", WordFormat::Binary},
    {"c", WordFormat::Initializer},
    {"num", WordFormat::Numbers},
};

constexpr Choice<std::optional<DiagnosticFormat>> diagnostic_formats[] = {
    {"text", std::nullopt},
    {"json", DiagnosticFormat::Json},
    {"sarif", DiagnosticFormat::Sarif},
};

Problem set_thread_count(Settings& settings, std::string_view digits) {
    uint16_t count = 0;
    Problem problem = parse_number(digits, count);
    settings.thread_count = count != 0 ? count : std::max(std::thread::hardware_concurrency(), 1U);
    return problem;
}

Problem add_permutation(Settings& settings, std::string_view text) {
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string_view::npos) {
        return "write NAME=A,B,C";
    }
    Permutation permutation = {std::string(text.substr(0, equals))};
    if (std::ranges::count(settings.permutations, permutation.name, &Permutation::name) != 0) {
        return "that macro is permuted already";
    }
    split_at_commas(text.substr(equals + 1), permutation.values);
    settings.permutations.push_back(std::move(permutation));
    return std::nullopt;
}

template <Dependencies Wanted>
Problem ask_for_dependencies(Settings& settings, std::string_view /*value*/) {
    if (settings.dependencies != Dependencies::None && settings.dependencies != Wanted) {
        return "-M and -MD do not go together";
    }
    return set(settings.dependencies, Wanted);
}

constexpr Flag<Settings> flags[] = {
    {{"-j", "N", "Compile on N threads; 0 is one for each core"}, set_thread_count},
    {{"--permute", "NAME=A,B,C", "Compile once for each value of the macro, and for each combination of several"},
     add_permutation},
    {{"--diagnostics-format", "FORMAT", "text (the default), or one document of json or sarif"},
     [](Settings& settings, std::string_view word) {
         return choose(diagnostic_formats, word, settings.diagnostic_format);
     }},
    {{"-mfmt", "FORMAT", "Write the module as bin (the default), as num: hexadecimal words, or as c: those in braces"},
     [](Settings& settings, std::string_view word) {
         return choose(word_formats, word, settings.word_format);
     }},
    {{"-M", "", "Only print a rule for make that lists the source and its includes"},
     ask_for_dependencies<Dependencies::Only>},
    {{"-MM", "", ""}, ask_for_dependencies<Dependencies::Only>},
    {{"-MD", "", "Also write that rule, to the output's name with .d added"}, ask_for_dependencies<Dependencies::Too>},
    {{"-MF", "FILE", "Write the rule of -MD to FILE"},
     [](Settings& settings, std::string_view path) {
         return set(settings.dependency_file, with_forward_slashes(path));
     }},
    {{"-MT", "TARGET", "The rule's target, as make spells it"},
     [](Settings& settings, std::string_view target) {
         return set(settings.dependency_target, target);
     }},
    {{"--show-limits", "", "Print the limits that -flimit can change, with their defaults"},
     [](Settings& settings, std::string_view) {
         return set(settings.wants_limits, true);
     }},
};

}  // namespace

std::span<const Flag<CompileSettings>> batch_flags() {
    return flags;
}

Problem check_batch_flags(const CompileSettings& settings) {
    if (settings.dependencies == Dependencies::None &&
        (!settings.dependency_file.empty() || !settings.dependency_target.empty())) {
        return "-MF and -MT need -M or -MD";
    }
    if (settings.word_format != WordFormat::Binary &&
        (settings.product != Product::Spirv || settings.dependencies == Dependencies::Only)) {
        return "-mfmt is for a SPIR-V module, and the output is text";
    }
    return std::nullopt;
}

}  // namespace sheen::cli
