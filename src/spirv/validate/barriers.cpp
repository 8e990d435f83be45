// SPIR-V 1.6, "Barrier Instructions".

#include "spirv/validate/model_sets.h"
#include "spirv/validate/pointers.h"
#include "spirv/validate/scopes.h"

namespace sheen::spirv::validate {
namespace {

/// Checks a memory scope and the semantics that follow it.
bool check_ordering(Validator& validator, const Instruction& barrier, size_t scope_word) {
    const ResultId scope = barrier.word(scope_word);
    return check_memory_scope(validator, barrier, scope) &&
           check_memory_semantics(validator, barrier, barrier.word(scope_word + 1), scope);
}

bool check_control_barrier(Validator& validator, const Instruction& barrier) {
    constexpr ModelSet early_models = workgroup_models | ModelSet{Model::TessellationControl, Model::Kernel};
    const bool is_allowed = validator.version() >= 0x10300 ||
                            validator.require_models(barrier, early_models, {}, "before SPIR-V 1.3, OpControlBarrier");
    const bool has_sound_scope = is_allowed && check_execution_scope(validator, barrier, barrier.word(1));
    return check_ordering(validator, barrier, 2) && has_sound_scope;
}

bool require_named_barrier(Validator& validator, const Instruction& instruction, ResultId type, std::string_view role) {
    return validator.type(type).op == Op::TypeNamedBarrier ||
           validator.fail(instruction, "{} must be a named barrier, not {}", role, validator.describe(type));
}

}  // namespace

bool concerns_barriers(Op op) {
    return op == Op::ControlBarrier || op == Op::MemoryBarrier || op == Op::NamedBarrierInitialize ||
           op == Op::MemoryNamedBarrier;
}

bool check_barriers(Validator& validator, const Instruction& instruction) {
    switch (instruction.op) {
        case Op::ControlBarrier:
            return check_control_barrier(validator, instruction);
        case Op::MemoryBarrier:
            return check_ordering(validator, instruction, 1);
        case Op::NamedBarrierInitialize:
            return require_named_barrier(validator, instruction, instruction.type, "the result") &&
                   require_integer(validator, instruction, instruction.word(3), "the subgroup count", 32);
        default:
            return require_named_barrier(validator, instruction, validator.definition(instruction.word(1)).type,
                                         "the first operand") &&
                   check_ordering(validator, instruction, 2);
    }
}

}  // namespace sheen::spirv::validate
