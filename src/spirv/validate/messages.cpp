// How the validator words and reports what it finds.

#include "spirv/grammar/grammar.h"
#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {
namespace {

std::string_view describe_number(Arena& arena, const TypeFacts& facts) {
    if (facts.number == Number::Integer) {
        return diag::format_text(arena, "{}-bit {} integer", facts.width, facts.is_signed ? "signed" : "unsigned");
    }
    if (facts.holds.has(Holds::BFloat16)) {
        return "bfloat16";
    }
    return facts.number == Number::Float ? diag::format_text(arena, "{}-bit float", facts.width) : "bool";
}

}  // namespace

std::string_view spell(Op op) {
    const InstructionInfo* info = find_instruction(static_cast<uint32_t>(op));
    return info != nullptr ? info->name.view() : "an unknown instruction";
}

std::string_view spell(OperandKind kind, uint32_t value) {
    const EnumerantInfo* info = find_enumerant(kind, value);
    return info != nullptr ? info->name.view() : "unknown";
}

std::string_view spell(StorageClass storage) {
    return spell(OperandKind::StorageClass, static_cast<uint32_t>(storage));
}

std::string_view spell(Decoration decoration) {
    return spell(OperandKind::Decoration, static_cast<uint32_t>(decoration));
}

std::string_view spell(Capability capability) {
    return spell(OperandKind::Capability, static_cast<uint32_t>(capability));
}

std::string_view Validator::name(ResultId id) {
    return diag::format_text(arena, "%{}", id);
}

std::string_view Validator::describe(ResultId type) {
    const TypeFacts& facts = types_[type];
    if (facts.is_scalar()) {
        const bool starts_with_vowel = facts.width == 8;
        return diag::format_text(arena, "{} {}", starts_with_vowel ? "an" : "a", describe_number(arena, facts));
    }
    switch (facts.op) {
        case Op::Nop:
            return "no type";
        case Op::TypeVoid:
            return "void";
        case Op::TypeVector:
            return diag::format_text(arena, "a vector of {} {}s", facts.count, describe_number(arena, facts));
        case Op::TypeMatrix:
            return diag::format_text(arena, "a matrix of {} columns and {} rows of {}s", facts.count,
                                     types_[facts.element].count, describe_number(arena, facts));
        case Op::TypePointer:
            return diag::format_text(arena, "a pointer to {} in {} storage", name(facts.element), spell(facts.storage));
        default:
            return diag::format_text(arena, "the {} {}", spell(facts.op), name(type));
    }
}

bool Validator::report(const Instruction& instruction, Vuid vuid, const char* format,
                       std::initializer_list<diag::Argument> arguments) {
    if (diagnostics_.is_stopped()) {
        return false;
    }
    std::string_view message = diag::format_arguments(arena, format, arguments);
    if (is_vulkan() && !vuid.name.empty()) {
        message = diag::format_text(arena, "{} (VUID-{})", message, vuid.name);
    }
    for (const Reported& earlier : reported_) {
        if (earlier.instruction == &instruction && earlier.message == message) {
            return false;
        }
    }
    reported_.push_back(arena, {&instruction, message});
    const diag::Report added = diagnostics_.report(family_, {}, message);
    if (instruction) {
        added.note({}, "word {}: {}", module.offset_of(instruction), spell(instruction.op));
        note_source_line(added, instruction);
    }
    return false;
}

void Validator::note_source_line(const diag::Report& report, const Instruction& instruction) {
    for (uint32_t count = instruction.index; count > 0; --count) {
        const Instruction& earlier = module.instructions()[count - 1];
        if (earlier.op == Op::Line) {
            report.note({}, "from {}:{}", definition(earlier.word(1)).text(2), earlier.word(2));
        }
        if (earlier.op == Op::Line || earlier.op == Op::NoLine || earlier.op == Op::Label) {
            return;
        }
    }
}

}  // namespace sheen::spirv::validate
