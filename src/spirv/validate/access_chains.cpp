// Access chains, typed and untyped, with and without an Element operand.

#include "spirv/validate/block_layout.h"
#include "spirv/validate/pointers.h"

namespace sheen::spirv::validate {
namespace {

/// The type that `index` selects in `whole`, or zero after an error.
ResultId select_part(Validator& validator, const Instruction& chain, const TypeFacts& whole, ResultId index) {
    const Instruction& definition = validator.definition(index);
    const TypeFacts& index_type = validator.type(definition.type);
    if (!index_type.is_scalar(Number::Integer)) {
        validator.fail(chain, "an index must be an integer, not {}", validator.describe(index_type.id));
        return 0;
    }
    const bool is_constant = definition.op == Op::Constant || definition.op == Op::ConstantNull;
    const uint32_t top_word = definition.word(index_type.width > 32 ? 4 : 3);
    if (is_constant && index_type.is_signed && static_cast<int32_t>(top_word) < 0 &&
        has_logical_addressing(validator) &&
        validator.type(chain.type).storage != StorageClass::PhysicalStorageBuffer) {
        validator.fail(chain, "the index {} is negative, which a logical pointer does not allow",
                       validator.name(index));
        return 0;
    }
    if (whole.op == Op::TypeNodePayloadArrayAMDX) {
        return whole.declaration->word(2);
    }
    if (whole.op != Op::TypeStruct) {
        if (whole.element == 0 || whole.is_pointer()) {
            validator.fail(chain, "there are too many indexes: {} has no parts", validator.describe(whole.id));
            return 0;
        }
        return whole.element;
    }
    if (!is_constant) {
        validator.fail(chain, "an index into a struct must be an OpConstant, not an {}", spell(definition.op));
        return 0;
    }
    if (definition.word(3) >= whole.count || definition.word(4) != 0) {
        validator.fail(chain, "the struct {} has no member {}; it has {}", validator.name(whole.id),
                       validator.constant_value(index).value_or(0), whole.count);
        return 0;
    }
    return whole.declaration->word(2 + definition.word(3));
}

bool check_indexes(Validator& validator, const Instruction& chain, ChainShape shape, ResultId start) {
    const std::span<const ResultId> indexes = chain.words_from(shape.first_index_word());
    if (indexes.size() > validator.rules.limits.access_chain_indexes) {
        return validator.fail(chain, "an access chain can have {} indexes, but this one has {}",
                              validator.rules.limits.access_chain_indexes, indexes.size());
    }
    ResultId reached = start;
    for (const ResultId index : indexes) {
        reached = select_part(validator, chain, validator.type(reached), index);
        if (reached == 0) {
            return false;
        }
    }
    const ResultId declared = validator.type(chain.type).element;
    return shape.is_untyped() || declared == reached ||
           validator.fail(chain, "the indexes lead to {}, but the result type points to {}",
                          validator.describe(reached), validator.describe(declared));
}

/// An array of blocks is an array of descriptors and not of bytes, so it cannot be read as another type.
bool check_base_type(Validator& validator, const Instruction& chain) {
    const TypeFacts& walked = validator.type(chain.word(3));
    if (walked.op == Op::Nop || walked.is_pointer()) {
        return validator.fail(chain, "the base type, {}, must be a type and not a pointer",
                              validator.name(chain.word(3)));
    }
    const TypeFacts& held = stored_type(validator, validator.definition(chain.word(4)));
    if (held.op == Op::Nop || held.id == walked.id) {
        return true;
    }
    return (!is_block_array(validator, held) && !is_block_array(validator, walked)) ||
           validator.fail(chain,
                          "an array of blocks cannot be reinterpreted: the base holds {}, but the base type is {}",
                          validator.describe(held.id), validator.describe(walked.id));
}

bool check_vulkan_element_storage(Validator& validator, const Instruction& chain, StorageClass storage) {
    if (storage == StorageClass::PhysicalStorageBuffer) {
        return true;
    }
    if (storage != StorageClass::Workgroup && storage != StorageClass::StorageBuffer) {
        return validator.fail(chain, Vuid{"StandaloneSpirv-Base-07650"},
                              "in Vulkan, {} steps through Workgroup, StorageBuffer or PhysicalStorageBuffer storage, "
                              "not {}",
                              spell(chain.op), spell(storage));
    }
    const bool is_workgroup = storage == StorageClass::Workgroup;
    return allows_variable_pointers(validator, storage) ||
           validator.fail(
               chain, Vuid{is_workgroup ? "StandaloneSpirv-Base-07651" : "StandaloneSpirv-Base-07652"},
               "{} in {} storage needs the capability {}", spell(chain.op), spell(storage),
               spell(is_workgroup ? Capability::VariablePointers : Capability::VariablePointersStorageBuffer));
}

bool check_element(Validator& validator, const Instruction& chain, ChainShape shape, const TypeFacts& walked) {
    const ResultId element = chain.word(shape.base_word + 1U);
    if (!require_integer(validator, chain, element, "the Element operand")) {
        return false;
    }
    const TypeFacts& base = validator.type_of(chain.word(shape.base_word));
    const bool is_descriptor = base.storage == StorageClass::Uniform || base.storage == StorageClass::StorageBuffer;
    if (is_descriptor && is_block(validator, walked) && validator.constant_value(element).value_or(0) != 0) {
        return validator.fail(chain, "a pointer cannot step from one block to another, so Element must be 0");
    }
    if (validator.has(Capability::Shader) && is_laid_out(validator, base.storage) &&
        !validator.annotations.has(base.id, Decoration::ArrayStride) &&
        !validator.annotations.has(base.id, Decoration::ArrayStrideIdEXT)) {
        return validator.fail(chain, "to step through {} storage, the base's type, {}, needs an ArrayStride",
                              spell(base.storage), validator.name(base.id));
    }
    return !validator.is_vulkan() || check_vulkan_element_storage(validator, chain, base.storage);
}

}  // namespace

bool concerns_access_chains(Op op) {
    return chain_shape(op).base_word != 0;
}

bool check_access_chains(Validator& validator, const Instruction& instruction) {
    const ChainShape shape = chain_shape(instruction.op);
    const TypeFacts& result = validator.type(instruction.type);
    const TypeFacts& base = validator.type_of(instruction.word(shape.base_word));
    const Op wanted = shape.is_untyped() ? Op::TypeUntypedPointerKHR : Op::TypePointer;
    if (result.op != wanted) {
        return validator.fail(instruction, "the result type of {} must be an {}, not {}", spell(instruction.op),
                              spell(wanted), validator.describe(result.id));
    }
    if (base.op != Op::TypePointer && base.op != wanted) {
        return validator.fail(instruction, "the base must be a {}pointer, not {}", shape.is_untyped() ? "" : "typed ",
                              validator.describe(base.id));
    }
    if (base.storage != result.storage) {
        return validator.fail(instruction, "the base points into {} storage, but the result into {} storage",
                              spell(base.storage), spell(result.storage));
    }
    const ResultId walked = shape.is_untyped() ? instruction.word(3) : base.element;
    return (!shape.is_untyped() || check_base_type(validator, instruction)) &&
           (!shape.has_element || check_element(validator, instruction, shape, validator.type(walked))) &&
           check_indexes(validator, instruction, shape, walked);
}

}  // namespace sheen::spirv::validate
