// The instructions of SPV_ARM_tensors and SPV_NV_tensor_addressing.

#include "spirv/validate/declarations.h"

namespace sheen::spirv::validate {
namespace {

/// The declaration of the operand's type, or null after an error.
const Instruction* require_ranked_tensor(Validator& validator, const Instruction& instruction, size_t word) {
    const TypeFacts& type = validator.type_of(instruction.word(word));
    if (type.op == Op::TypeTensorARM && type.declaration->word(3) != 0) {
        return type.declaration;
    }
    validator.fail(instruction, "{} needs a tensor that has a rank, not {}", spell(instruction.op),
                   validator.describe(type.id));
    return nullptr;
}

bool check_tensor_operands(Validator& validator, const Instruction& instruction, size_t word, ResultId element) {
    const auto operands = instruction.word_as<TensorOperands>(word);
    const bool is_read = instruction.op == Op::TensorReadARM;
    if (is_read && has_any(operands, TensorOperands::MakeElementAvailableARM)) {
        return validator.fail(instruction, "MakeElementAvailableARM is only for writing a tensor");
    }
    if (!is_read && has_any(operands, TensorOperands::MakeElementVisibleARM | TensorOperands::OutOfBoundsValueARM)) {
        return validator.fail(instruction,
                              "MakeElementVisibleARM and OutOfBoundsValueARM are only for reading a tensor");
    }
    if (has_any(operands, TensorOperands::MakeElementAvailableARM | TensorOperands::MakeElementVisibleARM) &&
        !has_any(operands, TensorOperands::NonPrivateElementARM)) {
        return validator.fail(instruction, "making an element available or visible needs NonPrivateElementARM");
    }
    const ResultId fallback = validator.definition(instruction.word(word + 1)).type;
    return !has_any(operands, TensorOperands::OutOfBoundsValueARM) || fallback == element ||
           validator.fail(instruction, "the out-of-bounds value must be {}, not {}", validator.describe(element),
                          validator.describe(fallback));
}

bool check_access(Validator& validator, const Instruction& instruction) {
    const bool is_read = instruction.op == Op::TensorReadARM;
    const size_t tensor_word = is_read ? 3 : 1;
    const Instruction* tensor = require_ranked_tensor(validator, instruction, tensor_word);
    if (tensor == nullptr) {
        return false;
    }
    const ResultId element = tensor->word(2);
    const TypeFacts& data = is_read ? validator.type(instruction.type) : validator.type_of(instruction.word(3));
    if ((data.op == Op::TypeArray ? data.element : data.id) != element) {
        return validator.fail(instruction, "the {} must be {} or an array of those, not {}",
                              is_read ? "result" : "object", validator.describe(element), validator.describe(data.id));
    }
    const TypeFacts& coordinates = validator.type_of(instruction.word(tensor_word + 1));
    if (coordinates.op != Op::TypeArray || !validator.type(coordinates.element).is_scalar(Number::Integer) ||
        are_known_to_differ(fixed_length(validator, coordinates), validator.constant_value(tensor->word(3)))) {
        return validator.fail(instruction, "the coordinates must be an array of as many integers as the tensor's rank");
    }
    return check_tensor_operands(validator, instruction, is_read ? 5 : 4, element);
}

bool check_size_query(Validator& validator, const Instruction& instruction) {
    if (!validator.type(instruction.type).is_scalar(Number::Integer)) {
        return validator.fail(instruction, "a tensor's size must be an integer, not {}",
                              validator.describe(instruction.type));
    }
    const Instruction* tensor = require_ranked_tensor(validator, instruction, 3);
    if (tensor == nullptr || !require_integer_constant(validator, instruction, 4, "the dimension")) {
        return false;
    }
    const std::optional<uint64_t> rank = validator.constant_value(tensor->word(3));
    const std::optional<uint64_t> dimension = validator.constant_value(instruction.word(4));
    return !rank || !dimension || *dimension < *rank ||
           validator.fail(instruction, "a tensor of rank {} has no dimension {}", *rank, *dimension);
}

/// An instruction that makes a layout or a view, or a changed copy of one.
struct AddressingRule {
    Op op;
    Op result;
    uint8_t values_per_dimension = 0;  ///< Zero if the grammar fixes their number.
};

constexpr AddressingRule addressing_rules[] = {
    {Op::CreateTensorLayoutNV, Op::TypeTensorLayoutNV},
    {Op::TensorLayoutSetBlockSizeNV, Op::TypeTensorLayoutNV, 1},
    {Op::TensorLayoutSetDimensionNV, Op::TypeTensorLayoutNV, 1},
    {Op::TensorLayoutSetStrideNV, Op::TypeTensorLayoutNV, 1},
    {Op::TensorLayoutSliceNV, Op::TypeTensorLayoutNV, 2},
    {Op::TensorLayoutSetClampValueNV, Op::TypeTensorLayoutNV},
    {Op::CreateTensorViewNV, Op::TypeTensorViewNV},
    {Op::TensorViewSetDimensionNV, Op::TypeTensorViewNV, 1},
    {Op::TensorViewSetStrideNV, Op::TypeTensorViewNV, 1},
    {Op::TensorViewSetClipNV, Op::TypeTensorViewNV},
};

const AddressingRule* find_addressing_rule(Op op) {
    for (const AddressingRule& rule : addressing_rules) {
        if (rule.op == op) {
            return &rule;
        }
    }
    return nullptr;
}

bool check_addressing(Validator& validator, const Instruction& instruction, const AddressingRule& rule) {
    const TypeFacts& type = validator.type(instruction.type);
    if (type.op != rule.result) {
        return validator.fail(instruction, "the result must be an {}, not {}", spell(rule.result),
                              validator.describe(type.id));
    }
    if (instruction.word_count > 3 && validator.definition(instruction.word(3)).type != type.id) {
        return validator.fail(instruction, "{} must have the result's type", validator.name(instruction.word(3)));
    }
    const std::span<const ResultId> values = instruction.words_from(4);
    const std::optional<uint64_t> dimensions = validator.constant_value(type.declaration->word(2));
    if (dimensions && rule.values_per_dimension != 0 && values.size() != *dimensions * rule.values_per_dimension) {
        return validator.fail(instruction, "{} dimensions take {} values, not {}", *dimensions,
                              *dimensions * rule.values_per_dimension, values.size());
    }
    for (const ResultId value : values) {
        if (!validator.type_of(value).is_int32()) {
            return validator.fail(instruction, "{} must be a 32-bit integer, not {}", validator.name(value),
                                  validator.describe(validator.type_of(value).id));
        }
    }
    return true;
}

}  // namespace

bool concerns_tensors(Op op) {
    return op == Op::TensorReadARM || op == Op::TensorWriteARM || op == Op::TensorQuerySizeARM ||
           find_addressing_rule(op) != nullptr;
}

bool check_tensors(Validator& validator, const Instruction& instruction) {
    if (const AddressingRule* rule = find_addressing_rule(instruction.op)) {
        return check_addressing(validator, instruction, *rule);
    }
    return instruction.op == Op::TensorQuerySizeARM ? check_size_query(validator, instruction)
                                                    : check_access(validator, instruction);
}

}  // namespace sheen::spirv::validate
