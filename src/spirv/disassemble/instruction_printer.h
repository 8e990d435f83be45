#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "spirv/binary/module_view.h"
#include "spirv/disassemble/names.h"
#include "spirv/disassemble/text_buffer.h"

namespace sheen::spirv {

/// ANSI escape sequences.
namespace colours {
constexpr std::string_view plain = "\x1b[0m";
constexpr std::string_view number = "\x1b[31m";
constexpr std::string_view string = "\x1b[32m";
constexpr std::string_view id = "\x1b[33m";
constexpr std::string_view result = "\x1b[34m";
constexpr std::string_view offset = "\x1b[1;30m";
}  // namespace colours

/// Appends the parts of instructions to a text. The module must have been read with its operands.
class InstructionPrinter {
public:
    /// Without `names`, ids are numbers.
    InstructionPrinter(TextBuffer& text, const ModuleView& module, const FriendlyNames* names, bool colour)
        : text_(text), module_(module), names_(names), colour_(colour) {}

    /// "%name = ", padded on the left to `width`. Just the padding, if the instruction has no result.
    void print_result(const Instruction& instruction, size_t width);

    /// The opcode and the operands. It ends in " ..." once the text is longer than `limit`.
    void print_operation(const Instruction& instruction, size_t limit = SIZE_MAX);

    void print_operand(const Instruction& instruction, const OperandPlace& place);

    /// Without a percent sign.
    void print_name(ResultId id);

    void set_colour(std::string_view colour) {
        if (colour_) {
            text_.append(colour);
        }
    }

private:
    void print_other_operand(const Instruction& instruction, const OperandPlace& place);
    void print_number(const Instruction& instruction, const OperandPlace& place);
    void print_string(std::string_view string);
    void print_extended_opcode(ResultId import, uint32_t opcode);
    void print_mask(OperandKind kind, uint32_t bits);

    TextBuffer& text_;
    const ModuleView& module_;
    const FriendlyNames* names_;
    bool colour_;
    ResultId last_import_ = 0;
    std::optional<ExtendedSet> last_set_;
};

}  // namespace sheen::spirv
