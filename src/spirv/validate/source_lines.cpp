#include "spirv/validate/source_lines.h"

#include <algorithm>
#include <string>

#include "base/numbers.h"
#include "spirv/binary/opcode_kinds.h"
#include "spirv/grammar/generated/extended_enums.h"

namespace sheen::spirv::validate {
namespace {

constexpr std::string_view blanks = " \t\r";
constexpr size_t longest_line = 1000;

std::string_view skip_blanks(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

/// What follows `#line`, or nothing if the line is not that directive.
std::string_view line_directive(std::string_view line) {
    const std::string_view rest = line.starts_with('#') ? skip_blanks(line.substr(1)) : std::string_view();
    return rest.starts_with("line") ? skip_blanks(rest.substr(std::string_view("line").size())) : std::string_view();
}

/// Follows `#line`. The last line with the number wins, since compilers put a preamble and `#line 1` before a source.
std::string_view find_line(std::string_view source, std::string_view file, uint64_t wanted) {
    std::string_view found;
    uint64_t number = 1;
    bool is_in_file = true;
    for (size_t start = 0; start < source.size();) {
        const size_t end = std::min(source.find('\n', start), source.size());
        const std::string_view line = skip_blanks(source.substr(start, end - start));
        start = end + 1;
        const std::string_view directive = line_directive(line);
        if (const ParsedInteger next = parse_integer(directive, 10); next.length != 0) {
            number = next.value;
            const std::string_view name = skip_blanks(directive.substr(next.length));
            is_in_file = name.starts_with('"') ? name.substr(1, name.find('"', 1) - 1) == file : is_in_file;
            continue;
        }
        if (number == wanted && is_in_file) {
            found = line.substr(0, line.find_last_not_of(blanks) + 1);
        }
        ++number;
    }
    return found;
}

class LineFinder {
public:
    LineFinder(Arena& arena, const ModuleView& module) : arena_(arena), module_(module) {}

    std::optional<SourceLine> find(const Instruction& instruction) {
        // Each kind lasts until the end of its block, or until it is replaced or ended.
        bool wants_line = true;
        bool wants_debug_line = true;
        for (size_t count = instruction.index; count > 0; --count) {
            const Instruction& earlier = module_.instructions()[count - 1];
            if (is_terminator(earlier.op) || earlier.op == Op::FunctionEnd) {
                break;
            }
            if (wants_line && earlier.op == Op::Line) {
                return from_line(earlier);
            }
            if (wants_debug_line && is_debug(earlier, ShaderDebugInfo::DebugLine)) {
                return from_debug_line(earlier);
            }
            wants_line = wants_line && earlier.op != Op::NoLine;
            wants_debug_line = wants_debug_line && !is_debug(earlier, ShaderDebugInfo::DebugNoLine);
        }
        return std::nullopt;
    }

private:
    bool is_debug(const Instruction& instruction, ShaderDebugInfo opcode) const {
        if (instruction.op != Op::ExtInst || instruction.word_as<ShaderDebugInfo>(4) != opcode) {
            return false;
        }
        const std::optional<ExtendedSet> set = module_.extended_set(instruction.word(3));
        return set == ExtendedSet::ShaderDebugInfo || set == ExtendedSet::ShaderDebugInfo100;
    }

    std::string_view string(ResultId id) const {
        const Instruction& definition = module_.definition(id);
        return definition.op == Op::String ? definition.text(2) : std::string_view();
    }

    std::optional<SourceLine> from_line(const Instruction& line) {
        std::string source;
        bool is_continued = false;
        for (const Instruction& instruction : module_.instructions()) {
            if (instruction.op == Op::Source && instruction.word(3) == line.word(1) && source.empty()) {
                source = instruction.text(4);
                is_continued = true;
            } else if (instruction.op == Op::SourceContinued && is_continued) {
                source += instruction.text(1);
            } else {
                is_continued = false;
            }
        }
        return make_line(string(line.word(1)), line.word(2), source);
    }

    std::optional<SourceLine> from_debug_line(const Instruction& line) {
        const Instruction& file = module_.definition(line.word(5));
        const Instruction& number = module_.definition(line.word(6));
        if (!is_debug(file, ShaderDebugInfo::DebugSource) || number.op != Op::Constant) {
            return std::nullopt;
        }
        std::string source(string(file.word(6)));
        // One string may be named again and again, but a real source is no larger than its module.
        for (const Instruction& next : module_.instructions().subspan(file.index + 1)) {
            if (!is_debug(next, ShaderDebugInfo::DebugSourceContinued) ||
                source.size() > module_.words().size_bytes()) {
                break;
            }
            source += string(next.word(5));
        }
        return make_line(string(file.word(5)), number.word(3), source);
    }

    std::optional<SourceLine> make_line(std::string_view file, uint32_t number, std::string_view source) {
        if (file.empty()) {
            return std::nullopt;
        }
        return SourceLine{file, number, arena_.copy(find_line(source, file, number).substr(0, longest_line))};
    }

    Arena& arena_;
    const ModuleView& module_;
};

}  // namespace

std::optional<SourceLine> find_source_line(Arena& arena, const ModuleView& module, const Instruction& instruction) {
    return LineFinder(arena, module).find(instruction);
}

}  // namespace sheen::spirv::validate
