#include "base/numbers.h"
#include "base/spelling.h"
#include "spirv/assemble/assembler.h"
#include "spirv/binary/opcode_kinds.h"

namespace sheen::spirv::assembly {
namespace {

constexpr diag::Error missing_operand{"missing-operand", "'{}' needs another operand: {}"};
constexpr diag::Error wrong_operand{"wrong-operand", "'{}' needs {} here, but found '{}'"};
constexpr diag::Error unknown_enumerant{"unknown-enumerant", "there is no {} called '{}'"};
constexpr diag::Error untyped_selector{"untyped-selector",
                                       "the selector '{}' must be an integer that is defined before the switch"};
constexpr diag::Error not_an_import{"not-an-import", "'{}' must be the result of an earlier 'OpExtInstImport'"};
constexpr diag::Error unknown_extended_instruction{"unknown-extended-instruction", "'{}' has no instruction '{}'"};
constexpr diag::Error not_a_specialization_operation{"not-a-specialization-operation",
                                                     "'{}' is not an operation that a specialization constant may use"};

constexpr bool is_id(OperandKind kind) {
    return kind == OperandKind::IdRef || kind == OperandKind::IdResultType || kind == OperandKind::IdScope ||
           kind == OperandKind::IdMemorySemantics;
}

std::string_view describe_kind(Arena& arena, OperandKind kind) {
    switch (kind) {
        case OperandKind::IdResultType:
            return "the id of its result type";
        case OperandKind::LiteralInteger:
            return "an integer";
        case OperandKind::LiteralFloat:
        case OperandKind::LiteralContextDependentNumber:
            return "a number";
        case OperandKind::LiteralString:
            return "a string in double quotes";
        case OperandKind::LiteralExtInstInteger:
            return "an instruction of the set";
        case OperandKind::LiteralSpecConstantOpInteger:
            return "an opcode without its 'Op'";
        default:
            break;
    }
    const OperandKindInfo& info = operand_kind_info(kind);
    if (info.category == OperandCategory::Id) {
        return "an id";
    }
    if (info.category == OperandCategory::Pair) {
        return describe_kind(arena, info.parts[0].kind);
    }
    return diag::format_text(arena, "a name from {}", info.name.view());
}

std::string_view describe(Arena& arena, const Operand& operand) {
    const std::string_view kind = describe_kind(arena, operand.kind);
    const std::string_view name = operand.name.view();
    const bool is_plain_name = !name.empty() && name.find_first_of(",\n") == std::string_view::npos;
    return is_plain_name ? diag::format_text(arena, "{} ({})", kind, name) : kind;
}

template <typename Rows>
std::string_view nearest_name(const Rows& rows, std::string_view word) {
    SpellingSuggester suggester(word);
    for (const auto& row : rows) {
        suggester.consider(row.name.view());
        for (const Text alias : row.aliases) {
            suggester.consider(alias.view());
        }
    }
    return suggester.best();
}

std::string_view nearest_operation(std::string_view word) {
    SpellingSuggester suggester(word);
    for (const InstructionInfo& info : all_instructions()) {
        if (is_specialization_operation(static_cast<Op>(info.opcode))) {
            if (info.name.view() == word) {
                return word.substr(2);
            }
            suggester.consider(info.name.view().substr(2));
        }
    }
    return suggester.best();
}

}  // namespace

void Assembler::write_result() {
    current_.result = ids_.find_or_add(current_.result_name);
    words_.push_back(ids_[current_.result].number);
}

inline bool Assembler::read_operand(const Operand& operand) {
    if (token().kind != TokenKind::Id || !is_id(operand.kind)) {
        return read_other_operand(operand);
    }
    const std::string_view name = token().text();
    const IdIndex id = read_id();
    if (operand.kind == OperandKind::IdResultType) {
        current_.type = id;
        current_.type_name = name;
    } else if (!current_.first_id) {
        current_.first_id = id;
        current_.first_id_name = name;
    }
    return true;
}

/// This recurses only as deeply as the grammar nests operands.
bool Assembler::read_operands(const Operand* first, const Operand* last) {
    for (const Operand* operand = first; operand != last && !current_.is_complete; ++operand) {
        if (operand->kind == OperandKind::IdResult) {
            write_result();
            continue;
        }
        if (operand->quantifier != Quantifier::One && token().ends_instruction()) {
            continue;
        }
        do {
            if (!read_operand(*operand)) {
                return false;
            }
        } while (operand->quantifier == Quantifier::Any && !token().ends_instruction());
    }
    return true;
}

bool Assembler::read_other_operand(const Operand& operand) {
    if (token().kind == TokenKind::RawWord) {
        return read_raw_operands();
    }
    if (operand.kind == OperandKind::LiteralString) {
        return token().kind == TokenKind::String ? read_string() : reject_operand(operand);
    }
    const OperandKindInfo& kind = operand_kind_info(operand.kind);
    if (kind.category == OperandCategory::Pair) {
        const bool is_case = static_cast<Op>(current_.info->opcode) == Op::Switch;
        return is_case ? read_switch_case(operand) : read_operands(kind.parts.begin(), kind.parts.end());
    }
    if (token().kind != TokenKind::Word || kind.category == OperandCategory::Id) {
        return reject_operand(operand);
    }
    switch (operand.kind) {
        case OperandKind::LiteralInteger:
            return read_number(unsigned_word);
        case OperandKind::LiteralFloat:
            return read_number(float_word);
        case OperandKind::LiteralContextDependentNumber:
            return read_constant();
        case OperandKind::LiteralExtInstInteger:
            return read_extended_instruction();
        case OperandKind::LiteralSpecConstantOpInteger:
            return read_specialization_operation();
        default:
            return kind.category == OperandCategory::Mask ? read_mask(operand.kind) : read_enumerant(operand.kind);
    }
}

bool Assembler::reject_operand(const Operand& operand) {
    if (operand.kind == OperandKind::LiteralSpecConstantOpInteger && token().kind == TokenKind::Opcode &&
        !lexer_.is_first_on_line()) {
        return reject_operation();
    }
    if (token().ends_instruction()) {
        return fail(missing_operand, gap(), current_.name, describe(arena_, operand));
    }
    return check_token() &&
           fail(wrong_operand, span_of(token().text()), current_.name, describe(arena_, operand), quoted_token());
}

bool Assembler::reject_enumerant(OperandKind kind, std::string_view name) {
    const OperandKindInfo& info = operand_kind_info(kind);
    const std::optional<uint32_t> number = parse_word(name);
    const EnumerantInfo* numbered = number ? find_enumerant(kind, *number) : nullptr;
    diagnostics_.report(unknown_enumerant, span_of(name), info.name.view(), name)
        .suggest(numbered != nullptr ? numbered->name.view() : nearest_name(info.enumerants, name));
    return false;
}

bool Assembler::read_enumerant(OperandKind kind) {
    const EnumerantInfo* enumerant = find_enumerant(kind, token().text());
    if (enumerant == nullptr) {
        return reject_enumerant(kind, token().text());
    }
    write_and_advance(enumerant->value);
    return read_operands(enumerant->parameters.begin(), enumerant->parameters.end());
}

bool Assembler::read_mask(OperandKind kind) {
    const std::string_view text = token().text();
    uint32_t bits = 0;
    for (size_t start = 0; start <= text.size();) {
        const std::string_view name = text.substr(start, text.find('|', start) - start);
        const EnumerantInfo* enumerant = find_enumerant(kind, name);
        // Disassemblers print an empty mask as "None", even where the grammar gives it no name.
        if (enumerant == nullptr && name != "None") {
            return reject_enumerant(kind, name);
        }
        bits |= enumerant == nullptr ? 0 : enumerant->value;
        start += name.size() + 1;
    }
    write_and_advance(bits);
    // The operands come in the order of the bits, whatever the order of the names.
    for (; bits != 0; bits &= bits - 1) {
        const EnumerantInfo* bit = find_enumerant(kind, bits & (0 - bits));
        if (bit != nullptr && !read_operands(bit->parameters.begin(), bit->parameters.end())) {
            return false;
        }
    }
    return true;
}

bool Assembler::read_switch_case(const Operand& operand) {
    if (token().kind != TokenKind::Word) {
        return reject_operand(operand);
    }
    const IdRecord& selector = ids_[current_.first_id];
    const IdRecord type = selector.type ? ids_[selector.type] : IdRecord();
    if (selector.is_broken || type.is_broken) {
        return false;
    }
    if (!type.number_type.is_integer()) {
        return fail(untyped_selector, span_of(current_.first_id_name), current_.first_id_name);
    }
    return read_number(type.number_type) && read_operand(operand_kind_info(operand.kind).parts[1]);
}

bool Assembler::read_extended_instruction() {
    const IdRecord import = ids_[current_.first_id];
    if (!import.is_import) {
        return !import.is_broken && fail(not_an_import, span_of(current_.first_id_name), current_.first_id_name);
    }
    const std::string_view name = token().text();
    // Any instruction of a non-semantic set may go by its number. The core instruction's own list reads its ids.
    if (const InstructionInfo* info = import.has_set ? find_extended_instruction(import.set, name) : nullptr) {
        current_.name = name;
        write_and_advance(info->opcode);
        const bool is_read = read_operands(info->operands.begin(), info->operands.end());
        current_.is_complete = current_.is_complete || !import.is_non_semantic;
        return is_read;
    }
    const ParsedInteger number = parse_integer(name, 10);
    if (import.is_non_semantic && number.length == name.size() && !number.overflows && number.value <= UINT32_MAX) {
        write_and_advance(static_cast<uint32_t>(number.value));
        return true;
    }
    if (import.has_set) {
        const ExtendedSetInfo& set = extended_set_info(import.set);
        diagnostics_.report(unknown_extended_instruction, span_of(name), set.name.view(), quoted_token())
            .suggest(nearest_name(set.instructions, name));
    } else {
        diagnostics_.report(unknown_extended_instruction, span_of(name), current_.first_id_name, quoted_token())
            .note({}, "the instructions of a set that is not known go by their decimal numbers");
    }
    return false;
}

bool Assembler::reject_operation() {
    diagnostics_.report(not_a_specialization_operation, span_of(token().text()), quoted_token())
        .suggest(nearest_operation(token().text()));
    return false;
}

bool Assembler::read_specialization_operation() {
    const std::string_view name = token().text();
    const InstructionInfo* info = find_instruction(diag::format_text(arena_, "Op{}", name));
    if (info == nullptr || !is_specialization_operation(static_cast<Op>(info->opcode))) {
        return reject_operation();
    }
    current_.name = name;
    write_and_advance(info->opcode);
    constexpr size_t type_and_result = 2;
    return read_operands(info->operands.begin() + type_and_result, info->operands.end());
}

}  // namespace sheen::spirv::assembly
