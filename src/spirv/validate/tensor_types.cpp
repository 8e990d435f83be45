// The types and constants of SPV_ARM_tensors, and the types of SPV_NV_tensor_addressing.

#include "spirv/validate/declarations.h"

namespace sheen::spirv::validate {
namespace {

// The words of an `OpTypeTensorARM`.
constexpr size_t element_word = 2;
constexpr size_t rank_word = 3;
constexpr size_t shape_word = 4;

constexpr uint64_t most_addressed_dimensions = 5;

/// The ids of a tensor type's sizes, outermost first. Empty if they are not spelled out.
std::span<const ResultId> sizes_of(const Validator& validator, const Instruction& tensor) {
    const Instruction& shape = validator.definition(tensor.word(shape_word));
    return shape.op == Op::ConstantComposite ? shape.words_from(3) : std::span<const ResultId>();
}

bool check_shape(Validator& validator, const Instruction& instruction, std::optional<uint64_t> rank) {
    const Instruction& shape = validator.definition(instruction.word(shape_word));
    const TypeFacts& type = validator.type(shape.type);
    if (!is_constant_declaration(shape.op) || type.op != Op::TypeArray ||
        !validator.type(type.element).is_scalar(Number::Integer) ||
        are_known_to_differ(fixed_length(validator, type), rank)) {
        return validator.fail(instruction, "a tensor's shape must be a constant array of as many integers as its rank");
    }
    for (const ResultId size : sizes_of(validator, instruction)) {
        if (validator.constant_value(size) == uint64_t{0}) {
            return validator.fail(instruction, "no size in a tensor's shape can be 0");
        }
    }
    return true;
}

bool check_tensor(Validator& validator, const Instruction& instruction) {
    if (!validator.type(instruction.word(element_word)).is_scalar()) {
        return validator.fail(instruction, "a tensor's element must be a scalar, not {}",
                              validator.describe(instruction.word(element_word)));
    }
    if (instruction.word_count <= rank_word) {
        return true;
    }
    if (!require_integer_constant(validator, instruction, rank_word, "a tensor's rank")) {
        return false;
    }
    const std::optional<uint64_t> rank = validator.constant_value(instruction.word(rank_word));
    if (rank == uint64_t{0}) {
        return validator.fail(instruction, "a tensor's rank must be at least 1");
    }
    return instruction.word_count <= shape_word || check_shape(validator, instruction, rank);
}

bool require_in_range(Validator& validator, const Instruction& instruction, size_t word, std::string_view role,
                      uint64_t least, uint64_t most) {
    const ResultId id = instruction.word(word);
    const uint64_t value = validator.constant_value(id).value_or(least);
    return (validator.type_of(id).is_int32() && value >= least && value <= most) ||
           validator.fail(instruction, "{} must be a 32-bit integer from {} to {}", role, least, most);
}

bool check_view(Validator& validator, const Instruction& instruction) {
    if (!validator.type_of(instruction.word(3)).is_scalar(Number::Bool)) {
        return validator.fail(instruction, "whether a tensor view has dimensions must be a bool");
    }
    const size_t count = instruction.words_from(4).size();
    const std::optional<uint64_t> dimensions = validator.constant_value(instruction.word(2));
    if (are_known_to_differ(dimensions, count) || count > most_addressed_dimensions) {
        return validator.fail(instruction, "a tensor view's permutation must have one entry for each dimension");
    }
    uint32_t seen = 0;
    for (size_t word = 4; word < instruction.word_count; ++word) {
        if (!require_in_range(validator, instruction, word, "an entry of the permutation", 0, count - 1)) {
            return false;
        }
        const std::optional<uint64_t> entry = validator.constant_value(instruction.word(word));
        const uint32_t bit = entry ? 1U << *entry : 0;
        if ((seen & bit) != 0) {
            return validator.fail(instruction, "a tensor view's permutation has {} twice", *entry);
        }
        seen |= bit;
    }
    return true;
}

/// Whether `part` is the type of a slice of `whole` along its outermost dimension.
bool is_slice(const Validator& validator, const Instruction& part, const Instruction& whole, uint64_t rank) {
    if (part.op != Op::TypeTensorARM || part.word(element_word) != whole.word(element_word) ||
        are_known_to_differ(validator.constant_value(part.word(rank_word)), rank - 1)) {
        return false;
    }
    const std::span<const ResultId> inner = sizes_of(validator, part);
    const std::span<const ResultId> outer = sizes_of(validator, whole);
    for (size_t index = 0; index < inner.size() && index + 1 < outer.size(); ++index) {
        if (are_known_to_differ(validator.constant_value(inner[index]), validator.constant_value(outer[index + 1]))) {
            return false;
        }
    }
    return true;
}

}  // namespace

bool check_tensor_type(Validator& validator, const Instruction& instruction) {
    if (instruction.op == Op::TypeTensorARM) {
        return check_tensor(validator, instruction);
    }
    if (!require_in_range(validator, instruction, 2, "the number of dimensions", 1, most_addressed_dimensions)) {
        return false;
    }
    if (instruction.op == Op::TypeTensorViewNV) {
        return check_view(validator, instruction);
    }
    return require_in_range(validator, instruction, 3, "the clamp mode", 0,
                            static_cast<uint64_t>(TensorClampMode::RepeatMirrored));
}

bool check_tensor_constant(Validator& validator, const Instruction& instruction) {
    const Instruction& tensor = validator.definition(instruction.type);
    if (tensor.word_count <= shape_word) {
        return validator.fail(instruction, "the type of a constant tensor must have a shape");
    }
    const std::span<const ResultId> constituents = instruction.words_from(3);
    const std::span<const ResultId> sizes = sizes_of(validator, tensor);
    const std::optional<uint64_t> count = sizes.empty() ? std::nullopt : validator.constant_value(sizes.front());
    if (are_known_to_differ(count, constituents.size())) {
        return validator.fail(instruction, "the tensor's outermost size is {}, but it has {} constituents", *count,
                              constituents.size());
    }
    const std::optional<uint64_t> rank = validator.constant_value(tensor.word(rank_word));
    if (!rank) {
        return true;
    }
    for (const ResultId constituent : constituents) {
        const TypeFacts& type = validator.type_of(constituent);
        if (*rank == 1 && type.id != tensor.word(element_word)) {
            return validator.fail(instruction, "the constituent {} must be {}, not {}", validator.name(constituent),
                                  validator.describe(tensor.word(element_word)), validator.describe(type.id));
        }
        if (*rank > 1 && !is_slice(validator, *type.declaration, tensor, *rank)) {
            return validator.fail(instruction,
                                  "the constituent {} must be a tensor with the result's element type and inner sizes",
                                  validator.name(constituent));
        }
    }
    return true;
}

}  // namespace sheen::spirv::validate
