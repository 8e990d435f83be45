#include "spirv/binary/operand_reader.h"

#include "spirv/binary/opcode_kinds.h"

namespace sheen::spirv {

namespace {

/// Whether any word but zero is a whole, sound operand of this kind.
bool is_one_word(OperandKind kind) {
    return kind == OperandKind::IdRef || kind == OperandKind::IdResult || kind == OperandKind::IdResultType ||
           kind == OperandKind::LiteralInteger;
}

}  // namespace

std::string_view OperandReader::read(const InstructionInfo& info, Instruction& instruction) {
    if (next_place_ == nullptr) {
        // Each operand takes at least a word, and no instruction's first word is one.
        const size_t most = view_.words().size() - view_.instructions().size();
        next_place_ = static_cast<OperandPlace*>(arena_.allocate(most * sizeof(OperandPlace)));
    }
    instruction_ = &instruction;
    instruction.places = next_place_;
    at_ = 1;
    names_ids_ = false;
    if (!read_list(info.operands.begin(), info.operands.end())) {
        return problem_;
    }
    if (at_ < instruction.word_count) {
        return diag::format_text(arena_, "has {} words, but its operands end after {}", instruction.word_count, at_);
    }
    instruction.operand_count = static_cast<uint16_t>(next_place_ - instruction.places);
    instruction.id_use = names_ids_ ? IdUse::Unknown : IdUse::Earlier;
    return "";
}

bool OperandReader::read_list(const Operand* first, const Operand* last) {
    for (const Operand* operand = first; operand != last; ++operand) {
        if (operand->quantifier == Quantifier::One && is_one_word(operand->kind) && instruction_->word(at_) != 0) {
            add_place(operand->kind, 1);
            continue;
        }
        const bool is_present = operand->quantifier == Quantifier::One || at_ < instruction_->word_count;
        if (is_present && !read_operand(operand->kind)) {
            return false;
        }
        while (operand->quantifier == Quantifier::Any && at_ < instruction_->word_count) {
            if (!read_operand(operand->kind)) {
                return false;
            }
        }
    }
    return true;
}

bool OperandReader::take(OperandKind kind, size_t word_count) {
    if (word_count > instruction_->word_count - at_) {
        return fail("ends before its operand of the kind {}", operand_kind_info(kind).name.view());
    }
    add_place(kind, word_count);
    return true;
}

void OperandReader::add_place(OperandKind kind, size_t word_count) {
    new (next_place_) OperandPlace{static_cast<uint16_t>(at_), static_cast<uint16_t>(word_count), kind};
    names_ids_ |= next_place_->uses_id();
    ++next_place_;
    at_ += word_count;
}

bool OperandReader::read_operand(OperandKind kind) {
    switch (kind) {
        case OperandKind::IdRef:
        case OperandKind::IdResult:
        case OperandKind::IdResultType:
        case OperandKind::IdScope:
        case OperandKind::IdMemorySemantics:
            return take(kind, 1) && (instruction_->words[at_ - 1] != 0 || fail("has the id 0 in word {}", at_ - 1));
        case OperandKind::LiteralInteger:
        case OperandKind::LiteralFloat:
            return take(kind, 1);
        case OperandKind::LiteralString:
            return read_string();
        case OperandKind::LiteralContextDependentNumber:
            return read_number(instruction_->type);
        case OperandKind::LiteralExtInstInteger:
            return read_extended_instruction();
        case OperandKind::LiteralSpecConstantOpInteger:
            return read_specialization_operation();
        default:
            break;
    }
    const OperandCategory category = operand_kind_info(kind).category;
    if (category == OperandCategory::Pair) {
        return read_pair(kind);
    }
    return category == OperandCategory::Mask ? read_mask(kind) : read_enumerant(kind);
}

bool OperandReader::read_enumerant(OperandKind kind) {
    const uint32_t value = instruction_->word(at_);
    if (!take(kind, 1)) {
        return false;
    }
    const EnumerantInfo* enumerant = find_enumerant(kind, value);
    if (enumerant == nullptr) {
        return fail("has {} for its {}, which is no such value", value, operand_kind_info(kind).name.view());
    }
    return read_parameters(*enumerant);
}

bool OperandReader::read_parameters(const EnumerantInfo& enumerant) {
    if (!enumerant.is_in_every_shader()) {
        instruction_->is_in_every_shader = false;
    }
    return enumerant.parameters.empty() || read_list(enumerant.parameters.begin(), enumerant.parameters.end());
}

bool OperandReader::read_mask(OperandKind kind) {
    uint32_t bits = instruction_->word(at_);
    if (!take(kind, 1)) {
        return false;
    }
    for (; bits != 0; bits &= bits - 1) {
        const uint32_t bit = bits & (0 - bits);
        const EnumerantInfo* enumerant = find_enumerant(kind, bit);
        if (enumerant == nullptr) {
            return fail("sets the bit {:#x} in its {}, which has no such bit", bit,
                        operand_kind_info(kind).name.view());
        }
        if (!read_parameters(*enumerant)) {
            return false;
        }
    }
    return true;
}

bool OperandReader::read_pair(OperandKind kind) {
    if (instruction_->op != Op::Switch) {
        const OperandList parts = operand_kind_info(kind).parts;
        return read_list(parts.begin(), parts.end());
    }
    const ResultId type = view_.definition(instruction_->word(1)).type;
    if (view_.definition(type).op != Op::TypeInt) {
        return fail("needs an integer as its selector, defined before it, and %{} is none", instruction_->word(1));
    }
    return read_number(type) && read_operand(OperandKind::IdRef);
}

bool OperandReader::read_string() {
    return take(OperandKind::LiteralString, instruction_->word_after_text(at_) - at_);
}

bool OperandReader::read_number(ResultId type) {
    const Instruction& definition = view_.definition(type);
    const uint64_t width = definition.word(2);
    if ((definition.op != Op::TypeInt && definition.op != Op::TypeFloat) || width == 0) {
        return fail("needs an integer or floating-point type, defined before it, and %{} is none", type);
    }
    return take(OperandKind::LiteralContextDependentNumber, (width + 31) / 32);
}

bool OperandReader::read_extended_instruction() {
    const ResultId import = instruction_->word(3);
    const uint32_t opcode = instruction_->word(at_);
    if (!take(OperandKind::LiteralExtInstInteger, 1)) {
        return false;
    }
    if (import != last_import_) {
        last_import_ = import;
        last_set_ = view_.named_set(import);
    }
    if (last_set_ == ExtendedSet::GlslStd450) {
        instruction_->sort = ResultSort::Value;
    }
    const InstructionInfo* info = last_set_ ? find_extended_instruction(*last_set_, opcode) : nullptr;
    // Whatever a non-semantic set holds, its operands are ids, which the rest of the core instruction's list reads.
    if (info == nullptr) {
        return view_.is_non_semantic(import) ||
               fail("asks for instruction {} of %{}, which is not known", opcode, import);
    }
    if (!read_list(info->operands.begin(), info->operands.end())) {
        return false;
    }
    return at_ == instruction_->word_count || view_.is_non_semantic(import) ||
           fail("has more operands than {} takes", info->name.view());
}

bool OperandReader::read_specialization_operation() {
    const uint32_t opcode = instruction_->word(at_);
    if (!take(OperandKind::LiteralSpecConstantOpInteger, 1)) {
        return false;
    }
    const InstructionInfo* info = find_instruction(opcode);
    if (info == nullptr || !is_specialization_operation(static_cast<Op>(opcode))) {
        return fail("has the opcode {}, which is no operation on specialization constants", opcode);
    }
    constexpr size_t type_and_result = 2;
    return read_list(info->operands.begin() + type_and_result, info->operands.end());
}

}  // namespace sheen::spirv
