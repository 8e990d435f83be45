#include <algorithm>

#include "base/arena_vector.h"
#include "spirv/validate/debug_operands.h"
#include "spirv/validate/extended.h"

// OpenCL.DebugInfo.100 and NonSemantic.Shader.DebugInfo: each instruction's operands, and the places in the source that
// it names.

namespace sheen::spirv::validate {
namespace {

using enum ShaderDebugInfo;

/// The operand that holds an instruction's source, which its line and its column follow.
std::optional<size_t> source_operand(ShaderDebugInfo opcode) {
    switch (opcode) {
        case DebugLexicalBlock:
            return 0;
        case DebugTypedef:
        case DebugTypeEnum:
        case DebugTypeComposite:
        case DebugTypeMember:
        case DebugGlobalVariable:
        case DebugLocalVariable:
        case DebugFunctionDeclaration:
        case DebugFunction:
            return 2;
        case DebugTypeTemplateParameter:
            return 3;
        default:
            return std::nullopt;
    }
}

class DebugChecker {
public:
    explicit DebugChecker(Validator& validator) : validator_(validator) {}

    void check_module() {
        for (const Instruction& instruction : validator_.module.instructions()) {
            if (instruction.op == Op::Function) {
                function_ = instruction.result;
                block_count_ = 0;
            } else if (instruction.op == Op::Label) {
                ++block_count_;
            } else if (is_extended_instruction(instruction.op) && enter_set(instruction.word(extended_set_word))) {
                check_instruction(*set_, instruction);
            }
        }
    }

private:
    /// The lines of one `DebugSource` and its continuations, as a run of `line_lengths_`.
    struct SourceLines {
        uint32_t instruction_index = 0;
        uint32_t first = 0;
        uint32_t count = 0;
    };

    bool enter_set(ResultId import) {
        if (import != import_) {
            import_ = import;
            set_.reset();
            const std::optional<ExtendedSet> set = validator_.module.extended_set(import);
            if (set && is_checked_debug_set(set)) {
                set_.emplace(validator_, validator_.definition(import), *set);
            }
        }
        return set_.has_value();
    }

    void check_instruction(const DebugSet& set, const Instruction& instruction) {
        const auto opcode = instruction.word_as<ShaderDebugInfo>(extended_opcode_word);
        const InstructionInfo* info = find_extended_instruction(
            set.is_for_shaders() ? ExtendedSet::ShaderDebugInfo : set.set(), static_cast<uint32_t>(opcode));
        if (info == nullptr || !check_operands(set, instruction, *info)) {
            return;
        }
        if (opcode == DebugTypeVector || opcode == DebugTypeMatrix) {
            check_count(set, instruction, *info);
        } else if (set.is_for_shaders()) {
            check_shader_instruction(set, instruction, opcode);
        }
    }

    bool check_operands(const DebugSet& set, const Instruction& instruction, const InstructionInfo& info) {
        constexpr uint32_t version_with_cooperative_types = 101;
        const auto opcode = static_cast<ShaderDebugInfo>(info.opcode);
        if (validator_.type(instruction.type).op != Op::TypeVoid) {
            return validator_.fail(instruction, "the result type of {} must be void", info.name.view());
        }
        if (opcode >= DebugTypeVectorIdEXT && set.version() < version_with_cooperative_types) {
            return validator_.fail(instruction, "{} needs version 101 of its set", info.name.view());
        }
        bool is_valid = true;
        for (size_t word = extended_operands_word; word < instruction.word_count; ++word) {
            const DebugOperand expected = set.expectation(opcode, word - extended_operands_word);
            if (!set.fits(instruction.word(word), expected)) {
                is_valid = validator_.fail(instruction, "the operand '{}' of {} must be {}, but {} is not",
                                           extended_operand_name(info, word), info.name.view(), describe(expected),
                                           validator_.name(instruction.word(word)));
            }
        }
        return is_valid;
    }

    bool check_count(const DebugSet& set, const Instruction& instruction, const InstructionInfo& info) {
        const uint32_t count = set.number(instruction, 1);
        return (count >= 1 && count <= 4) ||
               validator_.fail(instruction, "the count of {} must be from 1 to 4, not {}", info.name.view(), count);
    }

    void check_shader_instruction(const DebugSet& set, const Instruction& instruction, ShaderDebugInfo opcode) {
        if (opcode == DebugSource) {
            sources_.push_back(validator_.arena, {instruction.index, static_cast<uint32_t>(line_lengths_.size()), 0});
            add_text(instruction.word(extended_operands_word + 1));
        } else if (opcode == DebugSourceContinued && !sources_.empty()) {
            add_text(instruction.word(extended_operands_word));
        } else if (opcode == DebugLine) {
            check_line(set, instruction);
        } else if (opcode == DebugFunctionDefinition) {
            check_definition(instruction);
        } else if (const std::optional<size_t> source = source_operand(opcode)) {
            check_place(instruction, *source, set.number(instruction, *source + 1),
                        set.number(instruction, *source + 2));
        }
    }

    void add_text(ResultId string) {
        if (string == 0) {
            return;
        }
        SourceLines& source = sources_.back();
        if (source.count == 0) {
            line_lengths_.push_back(validator_.arena, 0);
        }
        const std::string_view text = validator_.definition(string).text(2);
        // Instructions may name one string any number of times. Beyond the size of the module, no lines are counted.
        text_size_ += text.size();
        if (text_size_ > validator_.module.words().size_bytes()) {
            source.count = 0;
            return;
        }
        for (const char character : text) {
            if (character == '\n') {
                line_lengths_.push_back(validator_.arena, 0);
            } else {
                ++line_lengths_.back();
            }
        }
        source.count = static_cast<uint32_t>(line_lengths_.size()) - source.first;
    }

    /// Empty if the module does not have the source's text.
    std::span<const uint32_t> lines_of(ResultId source) const {
        const uint32_t index = validator_.definition(source).index;
        const std::span<const SourceLines> sources = sources_.span();
        const auto found = std::ranges::lower_bound(sources, index, {}, &SourceLines::instruction_index);
        if (found == sources.end() || found->instruction_index != index) {
            return {};
        }
        const std::span<const uint32_t> lines = line_lengths_.span().subspan(found->first, found->count);
        // A final line break starts no line.
        return !lines.empty() && lines.back() == 0 ? lines.first(lines.size() - 1) : lines;
    }

    bool check_place(const Instruction& instruction, size_t source, uint32_t line, uint32_t column) {
        const std::span<const uint32_t> lines = lines_of(instruction.word(extended_operands_word + source));
        if (lines.empty() || line == 0) {
            return true;
        }
        if (line > lines.size()) {
            return validator_.fail(instruction, "there is no line {}: the source's text ends in line {}", line,
                                   lines.size());
        }
        const uint32_t last_column = lines[line - 1] + 1;
        return column <= last_column ||
               validator_.fail(instruction, "there is no column {}: line {} of the source's text ends in column {}",
                               column, line, last_column);
    }

    bool check_line(const DebugSet& set, const Instruction& instruction) {
        const uint32_t first_line = set.number(instruction, 1);
        const uint32_t last_line = set.number(instruction, 2);
        const uint32_t first_column = set.number(instruction, 3);
        const uint32_t last_column = set.number(instruction, 4);
        if (first_line == 0) {
            return validator_.fail(instruction, "lines count from 1, so DebugLine cannot start in line 0");
        }
        if (last_line < first_line || (last_line == first_line && last_column < first_column)) {
            return validator_.fail(instruction, "DebugLine ends at {}:{}, before its start at {}:{}", last_line,
                                   last_column, first_line, first_column);
        }
        return check_place(instruction, 0, last_line, last_column) &&
               check_place(instruction, 0, first_line, first_column);
    }

    bool check_definition(const Instruction& instruction) {
        if (instruction.word(extended_operands_word + 1) != function_) {
            return validator_.fail(instruction, "DebugFunctionDefinition must name the function {} that it stands in",
                                   validator_.name(function_));
        }
        return block_count_ == 1 ||
               validator_.fail(instruction, "DebugFunctionDefinition must stand in its function's first block");
    }

    Validator& validator_;
    ResultId import_ = 0;
    std::optional<DebugSet> set_;
    ResultId function_ = 0;
    uint32_t block_count_ = 0;
    ArenaVector<SourceLines> sources_;
    ArenaVector<uint32_t> line_lengths_;
    size_t text_size_ = 0;
};

}  // namespace

void check_debug_information(Validator& validator) {
    const ModuleView& module = validator.module;
    if (imports(module, ExtendedSet::ShaderDebugInfo100) || imports(module, ExtendedSet::ShaderDebugInfo) ||
        imports(module, ExtendedSet::OpenClDebugInfo)) {
        DebugChecker(validator).check_module();
    }
}

}  // namespace sheen::spirv::validate
