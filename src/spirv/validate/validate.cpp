#include "spirv/validate/validate.h"

#include <atomic>
#include <bit>
#include <cassert>

#include "spirv/grammar/grammar.h"
#include "spirv/validate/queries.h"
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

constexpr FamilySet families_of(Phase phase) {
    FamilySet set = 0;
    for (size_t index = 0; index < std::size(families); ++index) {
        set |= families[index].phase == phase && families[index].concerns != nullptr ? FamilySet{1} << index : 0;
    }
    return set;
}

FamilySet work_out_families(Op op) {
    FamilySet set = is_known;
    for (size_t index = 0; index < std::size(families); ++index) {
        set |= families[index].concerns != nullptr && families[index].concerns(op) ? FamilySet{1} << index : 0;
    }
    return set;
}

/// For a small module, asking every family about every opcode costs more than the rules do. The answers are the same
/// for all modules, so any thread may write one, and in any order.
FamilySet families_concerned(Op op) {
    constexpr size_t most_opcodes = 1024;
    static std::atomic<FamilySet> answers[most_opcodes];
    assert(all_instructions().size() <= most_opcodes);
    std::atomic<FamilySet>& answer = answers[&instruction_info(op) - all_instructions().data()];
    FamilySet set = answer.load(std::memory_order_relaxed);
    if (set == 0) {
        set = work_out_families(op);
        answer.store(set, std::memory_order_relaxed);
    }
    return set;
}

void check_instruction(Validator& validator, FamilySet wanted, const Instruction& instruction) {
    FamilySet rest = wanted & families_concerned(instruction.op);
    for (; rest != 0 && !validator.is_stopped(); rest &= rest - 1) {
        const Family& family = families[std::countr_zero(rest)];
        validator.enter_family(family.diagnostic);
        if (!family.check_instruction(validator, instruction)) {
            break;
        }
    }
}

void check_instructions(Validator& validator, Phase phase) {
    static_assert(families_of(Phase::Structure) == 0);
    if (phase == Phase::Declarations) {
        constexpr FamilySet wanted = families_of(Phase::Declarations);
        for (const Instruction& instruction : global_instructions(validator)) {
            check_instruction(validator, wanted, instruction);
        }
    } else if (phase == Phase::Code) {
        constexpr FamilySet wanted = families_of(Phase::Code);
        for (const Instruction& instruction : validator.module.instructions()) {
            check_instruction(validator, wanted, instruction);
            const Instruction* operation =
                instruction.op == Op::SpecConstantOp ? specialized_operation(validator.arena, instruction) : nullptr;
            if (operation != nullptr) {
                check_instruction(validator, wanted, *operation);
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
    IndexedModule* module = IndexedModule::read(arena, diagnostics, words);
    return module != nullptr && validate_module(arena, diagnostics, *module, rules);
}

bool validate_module(Arena& arena, diag::Diagnostics& diagnostics, IndexedModule& module,
                     const ValidationRules& rules) {
    using validate::Phase;
    const uint32_t earlier_errors = diagnostics.error_count();
    validate::Validator validator(arena, diagnostics, module, rules);
    for (const Phase phase : {Phase::Structure, Phase::Declarations, Phase::Code}) {
        validate::run_phase(validator, phase);
        if (diagnostics.error_count() != earlier_errors) {
            return false;
        }
    }
    return true;
}

}  // namespace sheen::spirv
