#include "spirv/disassemble/instruction_printer.h"

#include "spirv/disassemble/literals.h"
#include "spirv/grammar/grammar.h"

namespace sheen::spirv {
namespace {

size_t count_digits(uint32_t number) {
    size_t count = 1;
    for (; number >= 10; number /= 10) {
        ++count;
    }
    return count;
}

}  // namespace

void InstructionPrinter::print_result(const Instruction& instruction, size_t width) {
    if (instruction.result == 0) {
        text_.append_spaces(width);
        return;
    }
    const std::string_view name = names_ != nullptr ? names_->find(instruction.result) : std::string_view();
    const size_t length = (name.empty() ? count_digits(instruction.result) : name.size()) + sizeof("% = ") - 1;
    set_colour(colours::result);
    text_.append_spaces(width > length ? width - length : 0);
    text_.append('%');
    print_name(instruction.result);
    set_colour(colours::plain);
    text_.append(" = ");
}

void InstructionPrinter::print_operation(const Instruction& instruction, size_t limit) {
    text_.append(instruction_info(instruction.op).name.view());
    for (const OperandPlace& place : instruction.operands()) {
        if (text_.size() > limit) {
            text_.append(" ...");
            return;
        }
        if (place.uses_id() && !colour_) {
            text_.append(" %");
            print_name(instruction.words[place.offset]);
        } else if (place.kind != OperandKind::IdResult) {
            text_.append(' ');
            print_operand(instruction, place);
        }
    }
}

void InstructionPrinter::print_operand(const Instruction& instruction, const OperandPlace& place) {
    if (place.uses_id()) {
        set_colour(colours::id);
        text_.append('%');
        print_name(instruction.words[place.offset]);
    } else {
        print_other_operand(instruction, place);
    }
    set_colour(colours::plain);
}

void InstructionPrinter::print_name(ResultId id) {
    if (names_ != nullptr) {
        names_->append(text_, id);
    } else {
        text_.append_number(id);
    }
}

void InstructionPrinter::print_other_operand(const Instruction& instruction, const OperandPlace& place) {
    const uint32_t word = instruction.words[place.offset];
    switch (place.kind) {
        case OperandKind::LiteralInteger:
        case OperandKind::LiteralFloat:
        case OperandKind::LiteralContextDependentNumber:
            set_colour(colours::number);
            print_number(instruction, place);
            return set_colour(colours::plain);
        case OperandKind::LiteralString:
            return print_string(instruction.text(place.offset));
        case OperandKind::LiteralExtInstInteger:
            set_colour(colours::number);
            return print_extended_opcode(instruction.word(3), word);
        case OperandKind::LiteralSpecConstantOpInteger:
            set_colour(colours::number);
            return text_.append(find_instruction(word)->name.view().substr(std::string_view("Op").size()));
        default:
            break;
    }
    if (operand_kind_info(place.kind).category == OperandCategory::Mask) {
        print_mask(place.kind, word);
    } else {
        text_.append(find_enumerant(place.kind, word)->name.view());
    }
}

void InstructionPrinter::print_number(const Instruction& instruction, const OperandPlace& place) {
    const std::span<const uint32_t> words(instruction.words + place.offset, place.word_count);
    if (place.kind == OperandKind::LiteralInteger) {
        return text_.append_number(words[0]);
    }
    if (place.kind == OperandKind::LiteralFloat) {
        return append_float32(text_, words[0]);
    }
    const bool is_case = instruction.op == Op::Switch;
    const ResultId type = is_case ? module_.definition(instruction.word(1)).type : instruction.type;
    if (append_literal(text_, module_.definition(type), words)) {
        return;
    }
    // spirv-dis prints nothing for such a number. Raw words keep it.
    for (const uint32_t& word : words) {
        text_.append(&word == words.data() ? "!0x" : " !0x");
        text_.append_hex(word, 8);
    }
}

void InstructionPrinter::print_string(std::string_view string) {
    text_.append('"');
    set_colour(colours::string);
    append_escaped(text_, string);
    set_colour(colours::plain);
    text_.append('"');
}

void InstructionPrinter::print_extended_opcode(ResultId import, uint32_t opcode) {
    if (import != last_import_) {
        last_import_ = import;
        last_set_ = module_.named_set(import);
    }
    if (const InstructionInfo* info = last_set_ ? find_extended_instruction(*last_set_, opcode) : nullptr) {
        text_.append(info->name.view());
    } else {
        text_.append_number(opcode);
    }
}

void InstructionPrinter::print_mask(OperandKind kind, uint32_t bits) {
    if (bits == 0) {
        const EnumerantInfo* none = find_enumerant(kind, 0U);
        text_.append(none != nullptr ? none->name.view() : "None");
    }
    for (uint32_t rest = bits; rest != 0; rest &= rest - 1) {
        text_.append(rest == bits ? "" : "|");
        text_.append(find_enumerant(kind, rest & (0 - rest))->name.view());
    }
}

}  // namespace sheen::spirv
