// How the validator words and reports what it finds.

#include "spirv/disassemble/instruction_printer.h"
#include "spirv/grammar/grammar.h"
#include "spirv/validate/source_lines.h"
#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {
namespace {

// A module's names and strings may be of any length. Whatever bytes they hold are made printable when the diagnostic
// is rendered.
constexpr size_t longest_name = 80;
constexpr size_t longest_line = 200;
constexpr size_t longest_message = 1000;

std::string_view shorten(Arena& arena, std::string_view text, size_t limit) {
    return text.size() <= limit ? text : diag::format_text(arena, "{}...", text.substr(0, limit));
}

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

const FriendlyNames& Validator::friendly_names() {
    if (friendly_names_ == nullptr) {
        friendly_names_ = arena.make(FriendlyNames(arena, module));
    }
    return *friendly_names_;
}

std::string_view Validator::name(ResultId id) {
    const std::string_view friendly = friendly_names().find(id);
    if (friendly.empty()) {
        return diag::format_text(arena, "%{}", id);
    }
    return diag::format_text(arena, "%{}", shorten(arena, friendly, longest_name));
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
            if (facts.number == Number::None) {
                return diag::format_text(arena, "a vector of {} pointers", facts.count);
            }
            return diag::format_text(arena, "a vector of {} {}s", facts.count, describe_number(arena, facts));
        case Op::TypeMatrix:
            return diag::format_text(arena, "a matrix of {} columns and {} rows of {}s", facts.count,
                                     types_[facts.element].count, describe_number(arena, facts));
        case Op::TypeVectorIdEXT:
        case Op::TypeCooperativeMatrixKHR:
        case Op::TypeCooperativeMatrixNV:
            return diag::format_text(arena, "the {} {} of {}s", spell(facts.op), name(type),
                                     describe_number(arena, facts));
        case Op::TypePointer:
            return diag::format_text(arena, "a pointer to {} in {} storage", name(facts.element), spell(facts.storage));
        default:
            return diag::format_text(arena, "the {} {}", spell(facts.op), name(type));
    }
}

bool Validator::report(const Instruction& instruction, Vuid vuid, const char* format,
                       std::initializer_list<diag::Argument> arguments) {
    if (trial_ != Trial::None) {
        trial_ = Trial::Failed;
        return false;
    }
    if (diagnostics_.is_stopped()) {
        return false;
    }
    std::string_view message = shorten(arena, diag::format_arguments(arena, format, arguments), longest_message);
    if (is_vulkan() && !vuid.name.empty()) {
        message = diag::format_text(arena, "{} (VUID-{})", message, vuid.name);
    }
    for (const Reported& earlier : reported_) {
        if (earlier.instruction == &instruction && earlier.message == message) {
            return false;
        }
    }
    reported_.push_back(arena, {&instruction, message});
    const diag::Report added = diagnostics_.report(*family_, {}, message);
    if (instruction) {
        // The operation of an OpSpecConstantOp is checked as a copy, which is not in the module.
        const Instruction& original = module.instructions()[instruction.index];
        note_instruction(added, original);
        note_source_line(added, original);
    }
    return false;
}

void Validator::note_instruction(const diag::Report& report, const Instruction& instruction) {
    TextBuffer text(arena);
    InstructionPrinter printer(text, module, &friendly_names(), false);
    if (instruction.result != 0) {
        text.append(name(instruction.result));
        text.append(" = ");
    }
    printer.print_operation(instruction, longest_line);
    report.note({}, "word {}: {}", module.offset_of(instruction), shorten(arena, text.view(), longest_line));
}

void Validator::note_source_line(const diag::Report& report, const Instruction& instruction) {
    if (const std::optional<SourceLine> line = find_source_line(arena, module, instruction)) {
        report.note({}, "from {}:{}{}{}", shorten(arena, line->file, longest_line), line->number,
                    line->text.empty() ? "" : ": ", shorten(arena, line->text, longest_line));
    }
}

}  // namespace sheen::spirv::validate
