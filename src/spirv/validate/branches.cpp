// The operands of control-flow instructions: SPIR-V 1.6, section 3.3.17. Labels are the flow graph's concern.

#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {
namespace {

bool lacks_variable_pointers(const Validator& validator) {
    return validator.addressing_model() == AddressingModel::Logical &&
           !validator.has(Capability::VariablePointersStorageBuffer);
}

bool check_phi_type(Validator& validator, const Instruction& phi) {
    const TypeFacts& type = validator.type(phi.type);
    if (type.op == Op::TypeVoid) {
        return validator.fail(phi, "OpPhi cannot have the type void");
    }
    if (type.is_pointer() && lacks_variable_pointers(validator)) {
        return validator.fail(phi,
                              "an OpPhi of logical pointers needs the VariablePointers or "
                              "VariablePointersStorageBuffer capability");
    }
    const bool is_handle = type.op == Op::TypeImage || type.op == Op::TypeSampler || type.op == Op::TypeSampledImage;
    const bool is_restricted = type.op == Op::TypeSampledImage || (is_handle && validator.has(Capability::Shader));
    if (is_restricted && !validator.rules.before_hlsl_legalization && !validator.has(Capability::BindlessTextureNV)) {
        return validator.fail(phi, "OpPhi cannot choose between images or samplers");
    }
    return true;
}

bool check_phi(Validator& validator, const Instruction& phi) {
    if (!check_phi_type(validator, phi)) {
        return false;
    }
    if (phi.words_from(3).size() % 2 != 0) {
        return validator.fail(phi, "each value of an OpPhi needs the block that it comes from");
    }
    for (size_t at = 3; at < phi.word_count; at += 2) {
        const ResultId type = validator.definition(phi.word(at)).type;
        if (type != phi.type) {
            return validator.fail(phi, "each value must have the result's type, {}, and {} has {}",
                                  validator.describe(phi.type), validator.name(phi.word(at)), validator.describe(type));
        }
    }
    return true;
}

bool check_conditional_branch(Validator& validator, const Instruction& branch) {
    const TypeFacts& condition = validator.type_of(branch.word(1));
    if (!condition.is_scalar(Number::Bool)) {
        return validator.fail(branch, "the condition must be a bool, not {}", validator.describe(condition.id));
    }
    const size_t weight_count = branch.words_from(4).size();
    if (weight_count != 0 && weight_count != 2) {
        return validator.fail(branch, "a branch has two weights or none, not {}", weight_count);
    }
    if (validator.version() >= 0x10600 && branch.word(2) == branch.word(3)) {
        return validator.fail(branch, "from SPIR-V 1.6 on, the two targets of a branch must differ");
    }
    return true;
}

bool check_switch(Validator& validator, const Instruction& branch) {
    const TypeFacts& selector = validator.type_of(branch.word(1));
    if (!selector.is_scalar(Number::Integer)) {
        return validator.fail(branch, "the selector must be an integer, not {}", validator.describe(selector.id));
    }
    const size_t case_count = (branch.operands().size() - 2) / 2;
    const uint32_t limit = validator.rules.limits.switch_branches;
    return case_count <= limit ||
           validator.fail(branch, "the switch has {} cases, and the limit is {}", case_count, limit);
}

bool check_loop_controls(Validator& validator, const Instruction& merge) {
    const auto has = [&merge](LoopControl control) {
        return (merge.word(3) & static_cast<uint32_t>(control)) != 0;
    };
    for (const LoopControl control : {LoopControl::Unroll, LoopControl::PeelCount, LoopControl::PartialCount}) {
        if (has(control) && has(LoopControl::DontUnroll)) {
            return validator.fail(merge, "the loop controls {} and DontUnroll contradict each other",
                                  spell(OperandKind::LoopControl, static_cast<uint32_t>(control)));
        }
    }
    size_t multiple_word = 4;
    for (const LoopControl earlier :
         {LoopControl::DependencyLength, LoopControl::MinIterations, LoopControl::MaxIterations}) {
        multiple_word += has(earlier) ? 1 : 0;
    }
    return !has(LoopControl::IterationMultiple) || merge.word(multiple_word) != 0 ||
           validator.fail(merge, "the loop control IterationMultiple must be at least 1");
}

bool check_return(Validator& validator, const Instruction& instruction) {
    const TypeFacts& wanted = validator.type(validator.outline.function_around(instruction)->declaration().type);
    if (instruction.op == Op::Return) {
        return wanted.op == Op::TypeVoid ||
               validator.fail(instruction, "the function returns {}, so it needs OpReturnValue",
                              validator.describe(wanted.id));
    }
    const TypeFacts& given = validator.type_of(instruction.word(1));
    if (given.op == Op::TypeVoid) {
        return validator.fail(instruction, "OpReturnValue needs a value, and {} is void",
                              validator.name(instruction.word(1)));
    }
    if (given.id != wanted.id) {
        return validator.fail(instruction, "the function returns {}, not {}", validator.describe(wanted.id),
                              validator.describe(given.id));
    }
    const bool is_relaxed = validator.rules.relax_logical_pointer || validator.rules.before_hlsl_legalization;
    return !given.is_pointer() || is_relaxed || !lacks_variable_pointers(validator) ||
           validator.fail(instruction,
                          "returning a logical pointer needs the VariablePointers or VariablePointersStorageBuffer "
                          "capability");
}

bool check_lifetime(Validator& validator, const Instruction& instruction) {
    const TypeFacts& pointer = validator.type_of(instruction.word(1));
    if (!pointer.is_pointer() || pointer.storage != StorageClass::Function) {
        return validator.fail(instruction, "{} needs a pointer into Function storage, not {}", spell(instruction.op),
                              validator.describe(pointer.id));
    }
    return instruction.word(2) == 0 || validator.has(Capability::Addresses) ||
           validator.fail(instruction, "the size must be 0 without the Addresses capability");
}

}  // namespace

bool concerns_branches(Op op) {
    return op == Op::Phi || op == Op::LoopMerge || op == Op::BranchConditional || op == Op::Switch ||
           op == Op::Return || op == Op::ReturnValue || op == Op::Kill || op == Op::TerminateInvocation ||
           op == Op::LifetimeStart || op == Op::LifetimeStop;
}

bool check_branches(Validator& validator, const Instruction& instruction) {
    switch (instruction.op) {
        case Op::Phi:
            return check_phi(validator, instruction);
        case Op::LoopMerge:
            return check_loop_controls(validator, instruction);
        case Op::BranchConditional:
            return check_conditional_branch(validator, instruction);
        case Op::Switch:
            return check_switch(validator, instruction);
        case Op::Return:
        case Op::ReturnValue:
            return check_return(validator, instruction);
        case Op::LifetimeStart:
        case Op::LifetimeStop:
            return check_lifetime(validator, instruction);
        default:
            return validator.require_models(instruction, {Model::Fragment});
    }
}

}  // namespace sheen::spirv::validate
