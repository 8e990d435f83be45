// How messages name instructions, their operands and the patterns of their types.

#include "spirv/grammar/grammar.h"
#include "spirv/validate/signatures.h"

namespace sheen::spirv::validate {
namespace {

/// Joins words as "a, b or c".
class Alternatives {
public:
    explicit Alternatives(Arena& arena) : arena_(arena) {}

    void add(std::string_view word) {
        earlier_ = earlier_.empty() ? last_ : diag::format_text(arena_, "{}, {}", earlier_, last_);
        last_ = word;
    }

    std::string_view text() const {
        return earlier_.empty() ? last_ : diag::format_text(arena_, "{} or {}", earlier_, last_);
    }

private:
    Arena& arena_;
    std::string_view earlier_;
    std::string_view last_;
};

const InstructionInfo* extended_info(const Validator& validator, const Instruction& instruction) {
    if (!is_extended_instruction(instruction.op)) {
        return nullptr;
    }
    const std::optional<ExtendedSet> set = validator.module.extended_set(instruction.word(3));
    return set ? find_extended_instruction(*set, instruction.word(4)) : nullptr;
}

/// "16- or 32-bit float".
std::string_view describe_component(Arena& arena, const Pattern& pattern) {
    if (pattern.components == Pattern::Components::all()) {
        return "component";
    }
    Alternatives kinds(arena);
    if (pattern.components.has(Component::Unsigned)) {
        kinds.add(pattern.components.has(Component::Signed) ? "integer" : "unsigned integer");
    }
    if (pattern.components.has(Component::Float)) {
        kinds.add("float");
    }
    if (pattern.components.has(Component::Bool)) {
        kinds.add("bool");
    }
    Alternatives widths(arena);
    for (unsigned width = 1; width <= pattern.widths; width *= 2) {
        if ((pattern.widths & width) != 0) {
            widths.add(diag::format_text(arena, "{}-", width));
        }
    }
    return pattern.widths == 0 ? kinds.text() : diag::format_text(arena, "{}bit {}", widths.text(), kinds.text());
}

/// "2, 3 or 4". A scalar's count goes without saying.
std::string_view describe_counts(Arena& arena, const Pattern& pattern) {
    Alternatives counts(arena);
    for (unsigned count = 2; count < 32; ++count) {
        if (((pattern.counts >> count) & 1U) != 0) {
            counts.add(diag::format_text(arena, "{}", count));
        }
    }
    return counts.text();
}

std::string_view describe_forms(Arena& arena, const Pattern& pattern) {
    const std::string_view counts = describe_counts(arena, pattern);
    Alternatives forms(arena);
    if (pattern.forms.has(Form::Scalar)) {
        forms.add("scalar");
    }
    if (pattern.forms.has(Form::Vector)) {
        forms.add(counts.empty() ? "vector" : diag::format_text(arena, "vector of {} components", counts));
    }
    if (pattern.forms.has(Form::Matrix)) {
        forms.add(pattern.rows == 0
                      ? "matrix"
                      : diag::format_text(arena, "matrix of {} columns and {} rows", counts, pattern.rows));
    }
    if (pattern.forms.has(Form::CooperativeMatrix)) {
        forms.add("cooperative matrix");
    }
    return forms.text();
}

std::string_view describe_content(Arena& arena, const Pattern& pattern) {
    if (pattern.type_opcode != 0) {
        return diag::format_text(arena, "an {}", spell(static_cast<Op>(pattern.type_opcode)));
    }
    if (pattern.forms == Pattern::Forms::all()) {
        return "a value";
    }
    if (pattern.components == Pattern::Components::all()) {
        return diag::format_text(arena, "a {}", describe_forms(arena, pattern));
    }
    const std::string_view component = describe_component(arena, pattern);
    const std::string_view article = component.find_first_of("iu8") == 0 ? "an" : "a";
    return diag::format_text(arena, "{} {} {}", article, component, describe_forms(arena, pattern));
}

}  // namespace

std::string_view describe(Arena& arena, const Pattern& pattern) {
    const std::string_view content = describe_content(arena, pattern);
    if (pattern.wrapper == Pattern::Wrapper::None) {
        return content;
    }
    const bool is_array = pattern.wrapper == Pattern::Wrapper::Array;
    std::string_view text = is_array ? "an array" : "a pointer";
    if (pattern.array_length != 0) {
        text = diag::format_text(arena, "{} of {} elements", text, pattern.array_length);
    }
    if (pattern.type_opcode != 0 || pattern.forms != Pattern::Forms::all()) {
        text = diag::format_text(arena, is_array ? "{}, each {}" : "{} to {}", text, content);
    }
    Alternatives classes(arena);
    for (const uint16_t storage : std::span(pattern.storage_classes, pattern.storage_class_count)) {
        classes.add(spell(static_cast<StorageClass>(storage)));
    }
    return pattern.storage_class_count == 0 ? text : diag::format_text(arena, "{} in {} storage", text, classes.text());
}

std::string_view instruction_name(const Validator& validator, const Instruction& instruction) {
    const InstructionInfo* extended = extended_info(validator, instruction);
    return extended != nullptr ? extended->name.view() : spell(instruction.op);
}

std::string_view position_name(Validator& validator, const Instruction& instruction, size_t position) {
    if (position == the_result) {
        return "the result";
    }
    const InstructionInfo* extended = extended_info(validator, instruction);
    const InstructionInfo& info = extended != nullptr ? *extended : instruction_info(instruction.op);
    const size_t skipped = extended != nullptr ? 0 : (info.has_type ? 1 : 0) + (info.has_result ? 1 : 0);
    const size_t index = skipped + position - 1;
    if (index >= info.operands.size() || info.operands[index].quantifier == Quantifier::Any ||
        info.operands[index].name.length == 0) {
        return diag::format_text(validator.arena, "operand {}", position);
    }
    const std::string_view name = info.operands[index].name.view();
    return diag::format_text(validator.arena, name.starts_with("Operand") ? "'{}'" : "the operand '{}'", name);
}

}  // namespace sheen::spirv::validate
