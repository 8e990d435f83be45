// Atomic instructions: SPIR-V 1.6, "Atomic Instructions", and the extensions for floats.

#include "spirv/grammar/grammar.h"
#include "spirv/validate/pointers.h"
#include "spirv/validate/scopes.h"

namespace sheen::spirv::validate {
namespace {

enum class Data : uint8_t { Integer, Float, IntegerOrFloat, Flag };

Data data_of(Op op) {
    switch (op) {
        case Op::AtomicLoad:
        case Op::AtomicStore:
        case Op::AtomicExchange:
            return Data::IntegerOrFloat;
        case Op::AtomicFAddEXT:
        case Op::AtomicFMinEXT:
        case Op::AtomicFMaxEXT:
            return Data::Float;
        case Op::AtomicFlagTestAndSet:
        case Op::AtomicFlagClear:
            return Data::Flag;
        default:
            return Data::Integer;
    }
}

/// SPV_NV_shader_atomic_fp16_vector.
bool is_half_vector_operation(const Validator& validator, Op op, const TypeFacts& type) {
    return type.is_vector(Number::Float) && type.width == 16 && (type.count == 2 || type.count == 4) &&
           (data_of(op) == Data::Float || op == Op::AtomicExchange) && validator.has(Capability::AtomicFloat16VectorNV);
}

Capability float_capability(Op op, uint32_t width) {
    const bool is_add = op == Op::AtomicFAddEXT;
    switch (width) {
        case 16:
            return is_add ? Capability::AtomicFloat16AddEXT : Capability::AtomicFloat16MinMaxEXT;
        case 32:
            return is_add ? Capability::AtomicFloat32AddEXT : Capability::AtomicFloat32MinMaxEXT;
        default:
            return is_add ? Capability::AtomicFloat64AddEXT : Capability::AtomicFloat64MinMaxEXT;
    }
}

bool check_number(Validator& validator, const Instruction& atomic, const TypeFacts& type) {
    if (is_half_vector_operation(validator, atomic.op, type)) {
        return true;
    }
    const Data data = data_of(atomic.op);
    if (type.is_scalar(Number::Integer) && data != Data::Float) {
        return type.width != 64 || validator.has(Capability::Int64Atomics) ||
               validator.fail(atomic, "an atomic operation on a 64-bit integer needs the capability Int64Atomics");
    }
    if (type.is_scalar(Number::Float) && data != Data::Integer) {
        const Capability needed = float_capability(atomic.op, type.width);
        return data != Data::Float || validator.has(needed) ||
               validator.fail(atomic, "{} on {} needs the capability {}", spell(atomic.op), validator.describe(type.id),
                              spell(needed));
    }
    const char* wanted = data == Data::Float ? "a float" : "an integer";
    return validator.fail(atomic, "{} works on {}{}, not {}", spell(atomic.op), wanted,
                          data == Data::IntegerOrFloat ? " or a float" : "", validator.describe(type.id));
}

bool check_flag(Validator& validator, const Instruction& atomic, const TypeFacts& pointer) {
    if (atomic.type != 0 && !validator.type(atomic.type).is_scalar(Number::Bool)) {
        return validator.fail(atomic, "the result type must be a bool, not {}", validator.describe(atomic.type));
    }
    return validator.type(pointer.element).is_int32() ||
           validator.fail(atomic, "a flag is reached through a typed pointer to a 32-bit integer, not {}",
                          validator.describe(pointer.id));
}

bool check_data(Validator& validator, const Instruction& atomic, const TypeFacts& pointer, size_t first_value_word) {
    if (data_of(atomic.op) == Data::Flag) {
        return check_flag(validator, atomic, pointer);
    }
    const TypeFacts& type = atomic.type != 0 ? validator.type(atomic.type) : validator.type_of(atomic.word(4));
    if (!check_number(validator, atomic, type)) {
        return false;
    }
    if (pointer.op == Op::TypePointer && pointer.element != type.id) {
        return validator.fail(atomic, "the operation is on {}, but the pointer points to {}",
                              validator.describe(type.id), validator.describe(pointer.element));
    }
    for (const ResultId value : atomic.words_from(first_value_word)) {
        if (validator.definition(value).type != type.id) {
            return validator.fail(atomic, "the operation is on {}, but {} is {}", validator.describe(type.id),
                                  validator.name(value), validator.describe(validator.definition(value).type));
        }
    }
    return true;
}

/// The clients that allow atomics in a storage class. `Universal` is here wherever any is.
EnumSet<Client> atomic_clients(StorageClass storage) {
    switch (storage) {
        case StorageClass::Workgroup:
            return {Client::Universal, Client::Vulkan, Client::OpenCl};
        case StorageClass::Uniform:
        case StorageClass::StorageBuffer:
        case StorageClass::PhysicalStorageBuffer:
        case StorageClass::Image:
        case StorageClass::TaskPayloadWorkgroupEXT:
            return {Client::Universal, Client::Vulkan};
        case StorageClass::Function:
        case StorageClass::CrossWorkgroup:
        case StorageClass::Generic:
            return {Client::Universal, Client::OpenCl};
        case StorageClass::AtomicCounter:
            return {Client::Universal};
        default:
            return {};
    }
}

bool check_storage(Validator& validator, const Instruction& atomic, StorageClass storage) {
    const Environment& environment = validator.rules.environment;
    const EnumSet<Client> clients = atomic_clients(storage);
    if (!clients.has(environment.is_opengl() ? Client::Universal : environment.client)) {
        return validator.fail(atomic, Vuid{"StandaloneSpirv-None-04686"}, "{} has no atomic operations on {} storage",
                              environment.name.view(), spell(storage));
    }
    if (storage == StorageClass::Function && validator.has(Capability::Shader)) {
        return validator.fail(atomic, "a shader has no atomic operations on Function storage");
    }
    return storage != StorageClass::Generic || !environment.is_opencl() || environment.client_version > 12 ||
           validator.fail(atomic, "atomic operations on Generic storage need OpenCL 2.0");
}

}  // namespace

bool concerns_atomics(Op op) {
    return instruction_info(op).instruction_class == InstructionClass::Atomic;
}

bool check_atomics(Validator& validator, const Instruction& instruction) {
    const size_t pointer_word = instruction.type != 0 ? 3 : 1;
    if (!require_pointer(validator, instruction, instruction.word(pointer_word), "the first operand")) {
        return false;
    }
    const TypeFacts& pointer = validator.type_of(instruction.word(pointer_word));
    const ResultId scope = instruction.word(pointer_word + 1);
    const ResultId semantics = instruction.word(pointer_word + 2);
    const bool compares =
        instruction.op == Op::AtomicCompareExchange || instruction.op == Op::AtomicCompareExchangeWeak;
    if (!check_data(validator, instruction, pointer, pointer_word + (compares ? 4 : 3)) ||
        !check_storage(validator, instruction, pointer.storage) || !check_memory_scope(validator, instruction, scope) ||
        !check_memory_semantics(validator, instruction, semantics, scope)) {
        return false;
    }
    const ResultId unequal = instruction.word(pointer_word + 3);
    return !compares || (check_memory_semantics(validator, instruction, unequal, scope) &&
                         check_unequal_semantics(validator, instruction, unequal, semantics));
}

}  // namespace sheen::spirv::validate
