#include "spirv/validate/validate.h"

#include <bit>

#include "spirv/grammar/grammar.h"
#include "spirv/validate/specialized_operation.h"
#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {

#define SHEEN_MODULE_RULES(phase, name, diagnostic) void check_##name(Validator& validator);
#define SHEEN_INSTRUCTION_RULES(phase, name, diagnostic) \
    bool concerns_##name(Op op);                         \
    bool check_##name(Validator& validator, const Instruction& instruction);
#include "spirv/validate/families.def"
#undef SHEEN_MODULE_RULES
#undef SHEEN_INSTRUCTION_RULES

namespace {

enum class Phase : uint8_t { Structure, Declarations, Code };

struct Family {
    Phase phase = Phase::Code;
    diag::Error diagnostic = {};
    void (*check_module)(Validator&) = nullptr;
    bool (*concerns)(Op) = nullptr;
    bool (*check_instruction)(Validator&, const Instruction&) = nullptr;
};

constexpr Family families[] = {
#define SHEEN_MODULE_RULES(phase, name, diagnostic) {Phase::phase, {diagnostic, "{}"}, check_##name},
#define SHEEN_INSTRUCTION_RULES(phase, name, diagnostic) \
    {Phase::phase, {diagnostic, "{}"}, nullptr, concerns_##name, check_##name},
#include "spirv/validate/families.def"
#undef SHEEN_MODULE_RULES
#undef SHEEN_INSTRUCTION_RULES
    {},
};

/// A set of places in `families`. The top bit says that the set has been worked out.
using FamilySet = uint64_t;
constexpr FamilySet is_known = FamilySet{1} << 63U;
static_assert(std::size(families) < 64);

FamilySet families_concerned(Phase phase, Op op) {
    FamilySet set = is_known;
    for (size_t index = 0; index < std::size(families); ++index) {
        const Family& family = families[index];
        if (family.phase == phase && family.concerns != nullptr && family.concerns(op)) {
            set |= FamilySet{1} << index;
        }
    }
    return set;
}

/// `concerned` remembers the families of each opcode.
void check_instruction(Validator& validator, Phase phase, std::span<FamilySet> concerned,
                       const Instruction& instruction) {
    FamilySet& known = concerned[static_cast<size_t>(&instruction_info(instruction.op) - all_instructions().data())];
    if (known == 0) {
        known = families_concerned(phase, instruction.op);
    }
    for (FamilySet rest = known & ~is_known; rest != 0 && !validator.is_stopped(); rest &= rest - 1) {
        const Family& family = families[std::countr_zero(rest)];
        validator.enter_family(family.diagnostic);
        if (!family.check_instruction(validator, instruction)) {
            break;
        }
    }
}

void check_instructions(Validator& validator, Phase phase) {
    const std::span<FamilySet> concerned = validator.arena.make_array<FamilySet>(all_instructions().size());
    for (const Instruction& instruction : validator.module.instructions()) {
        check_instruction(validator, phase, concerned, instruction);
        if (instruction.op == Op::SpecConstantOp && phase == Phase::Code) {
            if (const Instruction* operation = specialized_operation(validator.arena, instruction)) {
                check_instruction(validator, phase, concerned, *operation);
            }
        }
    }
}

void run_phase(Validator& validator, Phase phase) {
    check_instructions(validator, phase);
    for (const Family& family : families) {
        if (family.phase == phase && family.check_module != nullptr && !validator.is_stopped()) {
            validator.enter_family(family.diagnostic);
            family.check_module(validator);
        }
    }
}

}  // namespace
}  // namespace sheen::spirv::validate

namespace sheen::spirv {

bool validate_module(Arena& arena, diag::Diagnostics& diagnostics, std::span<const uint32_t> words,
                     const ValidationRules& rules) {
    using validate::Phase;
    const uint32_t earlier_errors = diagnostics.error_count();
    const std::optional<ModuleView> module = ModuleView::read(arena, diagnostics, words, ReadDepth::Operands);
    if (!module) {
        return false;
    }
    validate::Validator validator(arena, diagnostics, *module, rules);
    for (const Phase phase : {Phase::Structure, Phase::Declarations, Phase::Code}) {
        validate::run_phase(validator, phase);
        if (diagnostics.error_count() != earlier_errors) {
            return false;
        }
    }
    return true;
}

}  // namespace sheen::spirv
