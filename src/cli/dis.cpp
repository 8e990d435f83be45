// The verb `dis`.

#include "cli/input_file.h"
#include "cli/results.h"
#include "cli/tool_settings.h"
#include "cli/verbs.h"
#include "sheen/spirv.h"

namespace sheen::cli {
namespace {

constexpr std::string_view help = R"(Usage: sheen dis [FLAG...] [FILE]

Prints a SPIR-V module as assembly. Without a file, or with '-', it reads standard input.

Example:
  sheen dis --nested-indent blur.frag.spv

Flags:
)";

struct Options : DisassembleOptions {
    bool is_color_chosen = false;
};

using Settings = ToolSettings<Options>;

template <bool Color>
Problem choose_color(Settings& settings, std::string_view /*value*/) {
    settings.options.color = Color;
    settings.options.is_color_chosen = true;
    return std::nullopt;
}

constexpr Flag<Settings> flags[] = {
    {{"-o", "FILE", "Write to FILE, and not to standard output"}, Settings::set_output},
    {{"--raw-id", "", "Show ids as numbers, and not by name"}, Settings::set<&Options::friendly_names, false>},
    {{"--no-header", "", "Leave out the leading comments"}, Settings::set<&Options::header, false>},
    {{"--no-indent", "", "Do not align the opcodes"}, Settings::set<&Options::indent, false>},
    {{"--nested-indent", "", "Indent blocks by their depth in structured control flow"},
     Settings::set<&Options::nested_indent>},
    {{"--offsets", "", "Show each instruction's offset in bytes"}, Settings::set<&Options::offsets>},
    {{"--comment", "", "Title the sections, and repeat decorations beside their targets"},
     Settings::set<&Options::comments>},
    {{"--color", "", "Use colour (the default on a terminal)"}, choose_color<true>},
    {{"--no-color", "", "Use no colour"}, choose_color<false>},
    Settings::version_flag,
    Settings::help_flag,
    Settings::short_help_flag,
};

constexpr RefusedFlags refused_flags[] = {
    {"--reorder-blocks", "blocks are shown in the module's order; --nested-indent shows their structure"},
    {"--handle-unknown-opcodes", "an opcode that the grammar lacks is an error"},
};

}  // namespace

ExitStatus run_dis(Arguments arguments) {
    Settings settings;
    if (const std::optional<ExitStatus> status = settings.parse("dis", help, flags, refused_flags, arguments)) {
        return *status;
    }
    if (const Problem problem = settings.settle_conversion("-")) {
        return fail(ExitStatus::Usage, *problem);
    }
    if (!settings.options.is_color_chosen) {
        settings.options.color = settings.output == "-" && terminal_wants_color(Stream::Output);
    }
    const std::string& input = settings.inputs.front();
    std::vector<uint32_t> words;
    if (const Problem problem = read_module(input, words)) {
        return fail(ExitStatus::Failed, *problem);
    }
    const Result result = SpirvTools().disassemble({input_name(input), words}, settings.options);
    const ExitStatus status = report(result, input_name(input));
    return status == ExitStatus::Done ? save(result, settings.output) : status;
}

}  // namespace sheen::cli
