// Instructions that belong to no larger family: hints, clocks, matrix lengths, helper invocations and interlocks.

#include "spirv/validate/scopes.h"

namespace sheen::spirv::validate {
namespace {

bool require_bool(Validator& validator, const Instruction& instruction, ResultId type, std::string_view role) {
    return validator.type(type).is_scalar(Number::Bool) ||
           validator.fail(instruction, "{} must be a bool, not {}", role, validator.describe(type));
}

bool check_expect(Validator& validator, const Instruction& instruction) {
    const TypeFacts& type = validator.type(instruction.type);
    if (!type.is_scalar_or_vector(Number::Integer) && !type.is_scalar_or_vector(Number::Bool)) {
        return validator.fail(instruction, "only integers, bools and vectors of them can be expected, not {}",
                              validator.describe(type.id));
    }
    for (const ResultId value : instruction.words_from(3)) {
        if (validator.definition(value).type != type.id) {
            return validator.fail(instruction, "{} must be {} like the result, not {}", validator.name(value),
                                  validator.describe(type.id), validator.describe(validator.type_of(value).id));
        }
    }
    return true;
}

bool check_clock_scope(Validator& validator, const Instruction& instruction) {
    const std::optional<uint64_t> value = validator.constant_value(instruction.word(3));
    const Scope scope = value ? static_cast<Scope>(*value) : Scope::Device;
    if (scope == Scope::Subgroup || scope == Scope::Device) {
        return true;
    }
    if (validator.is_vulkan()) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-OpReadClockKHR-04652"},
                              "in Vulkan a clock's scope must be Subgroup or Device");
    }
    return !validator.rules.environment.is_opencl() || scope == Scope::Workgroup ||
           validator.fail(instruction, "in OpenCL a clock's scope must be Subgroup, Workgroup or Device");
}

bool check_clock(Validator& validator, const Instruction& instruction) {
    if (!check_scope(validator, instruction, instruction.word(3)) || !check_clock_scope(validator, instruction)) {
        return false;
    }
    const TypeFacts& type = validator.type(instruction.type);
    const bool has_64_bits = type.is_scalar() ? type.width == 64 : type.count == 2 && type.width == 32;
    return (type.is_scalar_or_vector(Number::Integer) && !type.is_signed && has_64_bits) ||
           validator.fail(instruction, "a clock gives a 64-bit unsigned integer or a vector of two 32-bit ones, not {}",
                          validator.describe(type.id));
}

bool check_matrix_length(Validator& validator, const Instruction& instruction) {
    const TypeFacts& result = validator.type(instruction.type);
    if (!result.is_int32() || result.is_signed) {
        return validator.fail(instruction, "a cooperative matrix's length must be a 32-bit unsigned integer, not {}",
                              validator.describe(result.id));
    }
    const Op wanted =
        instruction.op == Op::CooperativeMatrixLengthKHR ? Op::TypeCooperativeMatrixKHR : Op::TypeCooperativeMatrixNV;
    return validator.type(instruction.word(3)).op == wanted ||
           validator.fail(instruction, "{} needs an {}, and {} is not one", spell(instruction.op), spell(wanted),
                          validator.name(instruction.word(3)));
}

}  // namespace

bool concerns_miscellaneous(Op op) {
    return op == Op::AssumeTrueKHR || op == Op::ExpectKHR || op == Op::CooperativeMatrixLengthKHR ||
           op == Op::CooperativeMatrixLengthNV || op == Op::ReadClockKHR || op == Op::SamplerImageAddressingModeNV ||
           op == Op::IsHelperInvocationEXT || op == Op::DemoteToHelperInvocation ||
           op == Op::BeginInvocationInterlockEXT || op == Op::EndInvocationInterlockEXT;
}

bool check_miscellaneous(Validator& validator, const Instruction& instruction) {
    switch (instruction.op) {
        case Op::AssumeTrueKHR:
            return require_bool(validator, instruction, validator.type_of(instruction.word(1)).id, "an assumption");
        case Op::SamplerImageAddressingModeNV:
            return instruction.word(1) == 32 || instruction.word(1) == 64 ||
                   validator.fail(instruction, "a handle must have 32 or 64 bits, not {}", instruction.word(1));
        case Op::CooperativeMatrixLengthKHR:
        case Op::CooperativeMatrixLengthNV:
            return check_matrix_length(validator, instruction);
        case Op::ExpectKHR:
            return check_expect(validator, instruction);
        case Op::ReadClockKHR:
            return check_clock(validator, instruction);
        case Op::IsHelperInvocationEXT:
            return require_bool(validator, instruction, instruction.type, "the result") &&
                   validator.require_models(instruction, {Model::Fragment});
        default:
            return validator.require_models(instruction, {Model::Fragment});
    }
}

}  // namespace sheen::spirv::validate
