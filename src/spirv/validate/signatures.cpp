// Matches the types of an instruction against the patterns of its signature.

#include "spirv/validate/signatures.h"

#include <algorithm>

#include "spirv/binary/opcode_kinds.h"

namespace sheen::spirv::validate {
namespace {

using Wrapper = Pattern::Wrapper;

[[gnu::always_inline]] inline bool matches_kind(const TypeFacts& type, const Pattern& pattern) {
    return type.op != Op::Nop && pattern.forms.has(type.form) && pattern.components.has(type.component) &&
           (pattern.widths == 0 || ((type.width & pattern.widths) != 0 && (type.width & (type.width - 1)) == 0));
}

bool matches_sizes(const Validator& validator, const TypeFacts& type, const Pattern& pattern) {
    if (pattern.rows != 0 && validator.type(type.element).count != pattern.rows) {
        return false;
    }
    const uint32_t count = pattern.counts != 0 ? component_count(validator, type) : 0;
    return count == 0 || (count < 32 && ((pattern.counts >> count) & 1U) != 0);
}

bool matches_content(const Validator& validator, const TypeFacts& type, const Pattern& pattern) {
    if (pattern.type_opcode != 0) {
        return type.op == static_cast<Op>(pattern.type_opcode);
    }
    return matches_kind(type, pattern) && matches_sizes(validator, type, pattern);
}

bool matches_storage(const TypeFacts& pointer, const Pattern& pattern) {
    const std::span allowed(pattern.storage_classes, pattern.storage_class_count);
    return allowed.empty() ||
           std::find(allowed.begin(), allowed.end(), static_cast<uint32_t>(pointer.storage)) != allowed.end();
}

bool matches_length(const Validator& validator, const TypeFacts& array, const Pattern& pattern) {
    return pattern.array_length == 0 || fixed_length(validator, array) == pattern.array_length;
}

size_t first_operand_word(const Instruction& instruction) {
    if (is_extended_instruction(instruction.op)) {
        return 5;
    }
    return 1 + (instruction.type != 0 ? 1 : 0) + (instruction.result != 0 ? 1 : 0);
}

const TypeFacts& content_of(const Validator& validator, const TypeFacts& type, const Pattern& pattern) {
    return pattern.wrapper == Wrapper::None ? type : validator.type(type.element);
}

bool counts_agree(const Validator& validator, const TypeFacts& first, const TypeFacts& second) {
    if (first.is_cooperative_matrix() || second.is_cooperative_matrix()) {
        return cooperative_difference(validator, first, second).empty();
    }
    const uint32_t first_count = component_count(validator, first);
    const uint32_t second_count = component_count(validator, second);
    if (first_count == 0 || second_count == 0) {
        return first.form == second.form;
    }
    return first_count == second_count;
}

/// What the two fail to share, in words, or nothing.
std::string_view difference(const Validator& validator, const TypeFacts& type, const TypeFacts& relative,
                            EnumSet<Same, uint8_t> shared) {
    if (type.id == relative.id || type.id == 0 || relative.id == 0) {
        return {};
    }
    if (shared.has(Same::Type)) {
        return "type";
    }
    if (shared.has(Same::Component) && type.scalar != relative.scalar) {
        return "component type";
    }
    if (shared.has(Same::Count) && !counts_agree(validator, type, relative)) {
        const bool is_cooperative = type.is_cooperative_matrix() || relative.is_cooperative_matrix();
        return is_cooperative ? cooperative_difference(validator, type, relative) : "number of components";
    }
    return shared.has(Same::Width) && type.width != relative.width ? "component width" : std::string_view();
}

bool check_own_type(Validator& validator, const Instruction& instruction, size_t position, const TypeFacts& type,
                    const Pattern& pattern, Vuid vuid) {
    if (!matches(validator, type, pattern)) {
        return validator.fail(instruction, vuid, "{} of {} must be {}, but is {}",
                              position_name(validator, instruction, position), instruction_name(validator, instruction),
                              describe(validator.arena, pattern),
                              type.id != 0 ? validator.describe(type.id) : "not a value");
    }
    if (pattern.is_constant && !is_constant_declaration(validator.definition(id_at(instruction, position)).op)) {
        return validator.fail(instruction, vuid, "{} of {} must be a constant, but {} is not one",
                              position_name(validator, instruction, position), instruction_name(validator, instruction),
                              validator.name(id_at(instruction, position)));
    }
    return true;
}

bool check_relation(Validator& validator, const Instruction& instruction, size_t position, const Pattern& pattern,
                    const Pattern& relative_pattern, Vuid vuid) {
    const TypeFacts& type = content_of(validator, type_at(validator, instruction, position), pattern);
    const TypeFacts& relative =
        content_of(validator, type_at(validator, instruction, pattern.relative), relative_pattern);
    const std::string_view property = difference(validator, type, relative, pattern.shared);
    if (property.empty()) {
        return true;
    }
    const auto subject = [&](size_t at, const Pattern& wrapped) {
        const char* format = wrapped.wrapper == Wrapper::Array ? "an element of {}" : "the target of {}";
        const std::string_view name = position_name(validator, instruction, at);
        return wrapped.wrapper == Wrapper::None ? name : diag::format_text(validator.arena, format, name);
    };
    return validator.fail(instruction, vuid, "{} of {} must have the same {} as {}, which is {}, but is {}",
                          subject(position, pattern), instruction_name(validator, instruction), property,
                          subject(pattern.relative, relative_pattern), validator.describe(relative.id),
                          validator.describe(type.id));
}

/// The positions that the instruction has and that the signature speaks of.
size_t position_count(const Instruction& instruction, const SignatureView& signature) {
    const size_t first_word = first_operand_word(instruction);
    const size_t present = 1 + instruction.words_from(first_word).size();
    const bool is_open = signature.positions[signature.positions.size() - 1].is_repeated;
    return is_open ? present : std::min<size_t>(present, signature.positions.size());
}

const Pattern& pattern_at(const SignatureView& signature, size_t position) {
    return signature.positions[std::min<size_t>(position, signature.positions.size() - 1U)];
}

[[gnu::always_inline]] inline bool clearly_shares(const TypeFacts& type, const TypeFacts& relative,
                                                  EnumSet<Same, uint8_t> shared) {
    return &type == &relative ||
           (!shared.has(Same::Type) && (!shared.has(Same::Component) || type.scalar == relative.scalar) &&
            (!shared.has(Same::Count) || (type.count == relative.count && type.count != 0)) &&
            (!shared.has(Same::Width) || type.width == relative.width));
}

/// Settles in one quick pass that nearly every valid instruction fits a plain signature. False is no verdict.
bool clearly_fits(const Validator& validator, const Instruction& instruction, const SignatureView& signature) {
    const TypeFacts& result = validator.type(instruction.type);
    const Pattern* pattern = signature.positions.data();
    if (pattern->is_checked &&
        (!matches_kind(result, *pattern) ||
         (!pattern->shared.empty() &&
          !clearly_shares(result, type_at(validator, instruction, pattern->relative), pattern->shared)))) {
        return false;
    }
    const Pattern* const last = &signature.positions.back();
    for (const ResultId operand : instruction.words_from(first_operand_word(instruction))) {
        if (pattern != last) {
            ++pattern;
        } else if (!last->is_repeated) {
            break;
        }
        if (!pattern->is_checked) {
            continue;
        }
        const TypeFacts& type = validator.type_of(operand);
        const TypeFacts& relative =
            pattern->relative == the_result ? result : type_at(validator, instruction, pattern->relative);
        if (!matches_kind(type, *pattern) || !clearly_shares(type, relative, pattern->shared)) {
            return false;
        }
    }
    return true;
}

[[gnu::noinline]] bool check_every_position(Validator& validator, const Instruction& instruction,
                                            const SignatureView& signature) {
    const size_t count = position_count(instruction, signature);
    bool is_valid = true;
    for (size_t position = 0; position < count; ++position) {
        const Pattern& pattern = pattern_at(signature, position);
        if (pattern.is_checked) {
            const TypeFacts& type = type_at(validator, instruction, position);
            is_valid &= check_own_type(validator, instruction, position, type, pattern, {});
        }
    }
    if (is_valid) {
        for (size_t position = 0; position < count; ++position) {
            const Pattern& pattern = pattern_at(signature, position);
            if (!pattern.shared.empty()) {
                const Pattern& relative = pattern_at(signature, pattern.relative);
                is_valid &= check_relation(validator, instruction, position, pattern, relative, {});
            }
        }
    }
    if (signature.models != ModelSet::all()) {
        is_valid &= validator.require_models(instruction, signature.models);
    }
    return is_valid;
}

}  // namespace

ResultId id_at(const Instruction& instruction, size_t position) {
    return position == the_result ? instruction.result
                                  : instruction.word(first_operand_word(instruction) + position - 1);
}

const TypeFacts& type_at(const Validator& validator, const Instruction& instruction, size_t position) {
    return position == the_result ? validator.type(instruction.type) : validator.type_of(id_at(instruction, position));
}

uint32_t component_count(const Validator& validator, const TypeFacts& type) {
    if (type.op == Op::TypeVectorIdEXT) {
        return static_cast<uint32_t>(validator.constant_value(type.declaration->word(3)).value_or(0));
    }
    return type.count;
}

bool constants_differ(const Validator& validator, ResultId first, ResultId second) {
    return are_known_to_differ(validator.constant_value(first), validator.constant_value(second));
}

std::string_view cooperative_difference(const Validator& validator, const TypeFacts& first, const TypeFacts& second) {
    if (first.op != second.op) {
        return "kind of type";
    }
    const auto differ = [&](size_t word) {
        return constants_differ(validator, first.declaration->word(word), second.declaration->word(word));
    };
    if (differ(3)) {
        return "scope";
    }
    if (differ(4) || differ(5)) {
        return "numbers of rows and columns";
    }
    return differ(6) ? "use" : std::string_view();
}

bool matches(const Validator& validator, const TypeFacts& type, const Pattern& pattern) {
    if (pattern.wrapper == Wrapper::None) {
        return matches_content(validator, type, pattern);
    }
    if (pattern.wrapper == Wrapper::PointerOrUntyped && type.op == Op::TypeUntypedPointerKHR) {
        return matches_storage(type, pattern);
    }
    const bool is_wrapped = pattern.wrapper == Wrapper::Array
                                ? type.op == Op::TypeArray && matches_length(validator, type, pattern)
                                : type.op == Op::TypePointer && matches_storage(type, pattern);
    return is_wrapped && matches_content(validator, validator.type(type.element), pattern);
}

bool check_position(Validator& validator, const Instruction& instruction, size_t position, const Pattern& pattern,
                    Vuid vuid) {
    return check_own_type(validator, instruction, position, type_at(validator, instruction, position), pattern, vuid) &&
           (pattern.shared.empty() ||
            check_relation(validator, instruction, position, pattern, patterns::any_type, vuid));
}

bool check_signature(Validator& validator, const Instruction& instruction, const SignatureView& signature) {
    return (signature.is_plain && clearly_fits(validator, instruction, signature)) ||
           check_every_position(validator, instruction, signature);
}

}  // namespace sheen::spirv::validate
