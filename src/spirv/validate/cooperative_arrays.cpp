// Conversions between arrays and cooperative matrices: SPV_QCOM_cooperative_matrix_conversion.

#include "spirv/validate/operations.h"

namespace sheen::spirv::validate {
namespace {

using namespace patterns;
using enum Op;

constexpr Pattern number_array = numbers.scalar().array();

constexpr Signature rows[] = {
    {{BitCastArrayQCOM}, number_array, {number_array}},
    {{ExtractSubArrayQCOM}, number_array, {number_array.same(Same::Type, the_result), integer32}},
    {{CompositeConstructCoopMatQCOM}, declared_by(TypeCooperativeMatrixKHR), {number_array}},
    {{CompositeExtractCoopMatQCOM}, number_array, {declared_by(TypeCooperativeMatrixKHR)}},
};

/// Of a row of a matrix A, and of a column of a matrix B.
constexpr uint64_t factor_line_bits = 256;

bool check_components(Validator& validator, const Instruction& instruction, size_t position, Holds integers_allowed) {
    const TypeFacts& type = type_at(validator, instruction, position);
    return type.holds.has_any({integers_allowed, Holds::Float16, Holds::Float32}) ||
           validator.fail(instruction, "{} of {} must hold {}-bit integers, or 16- or 32-bit floats, but holds {}",
                          position_name(validator, instruction, position), spell(instruction.op),
                          integers_allowed == Holds::Integer8 ? 8 : 32, validator.describe(type.element));
}

std::optional<uint64_t> bits_in(const Validator& validator, const TypeFacts& array) {
    const std::optional<uint64_t> length = fixed_length(validator, array);
    return length ? std::optional(*length * validator.type(array.element).width) : std::nullopt;
}

bool check_array_cast(Validator& validator, const Instruction& instruction) {
    const std::optional<uint64_t> given = bits_in(validator, type_at(validator, instruction, 1));
    const std::optional<uint64_t> made = bits_in(validator, validator.type(instruction.type));
    return !given || !made || given == made ||
           validator.fail(instruction, "{} must keep the number of bits, but turns {} into {}", spell(instruction.op),
                          *given, *made);
}

/// Each invocation's array is one line of the matrix, as its components or packed into words.
bool check_lines(Validator& validator, const Instruction& instruction, size_t matrix_position, size_t array_position) {
    const TypeFacts& matrix = type_at(validator, instruction, matrix_position);
    const TypeFacts& array = type_at(validator, instruction, array_position);
    const CooperativeShape shape(matrix);
    if (validator.constant_value(shape.scope) != static_cast<uint64_t>(Scope::Subgroup)) {
        return validator.fail(instruction, "the matrix of {} must have Subgroup scope", spell(instruction.op));
    }
    if (array.element != matrix.scalar && !matches(validator, validator.type(array.element), unsigned32)) {
        return validator.fail(instruction,
                              "the array of {} must hold the matrix's components or 32-bit unsigned integers, but "
                              "holds {}",
                              spell(instruction.op), validator.describe(array.element));
    }
    const bool is_b = has_use(validator, matrix, CooperativeMatrixUse::MatrixBKHR);
    const bool is_factor = is_b || has_use(validator, matrix, CooperativeMatrixUse::MatrixAKHR);
    if (!check_components(validator, instruction, matrix_position, is_factor ? Holds::Integer8 : Holds::Integer32)) {
        return false;
    }
    const std::string_view line = is_b ? "column" : "row";
    const std::optional<uint64_t> line_length = validator.constant_value(is_b ? shape.rows : shape.columns);
    if (!line_length) {
        return true;
    }
    const uint64_t line_bits = *line_length * matrix.width;
    if (is_factor && line_bits != factor_line_bits) {
        return validator.fail(instruction, "a {} of the matrix of {} must have {} bits, but has {}", line,
                              spell(instruction.op), factor_line_bits, line_bits);
    }
    const uint64_t array_bits = bits_in(validator, array).value_or(line_bits);
    return array_bits == line_bits ||
           validator.fail(instruction, "the array of {} must have the {} bits of a {} of the matrix, but has {}",
                          spell(instruction.op), line_bits, line, array_bits);
}

}  // namespace

bool is_cooperative_array_operation(Op op) {
    return find_signature<rows>(op).has_value();
}

bool check_cooperative_array_operation(Validator& validator, const Instruction& instruction) {
    if (!check_signature(validator, instruction, *find_signature<rows>(instruction.op))) {
        return false;
    }
    switch (instruction.op) {
        case BitCastArrayQCOM:
            return check_components(validator, instruction, the_result, Holds::Integer32) &&
                   check_components(validator, instruction, 1, Holds::Integer32) &&
                   check_array_cast(validator, instruction);
        case ExtractSubArrayQCOM:
            return check_components(validator, instruction, 1, Holds::Integer32);
        case CompositeConstructCoopMatQCOM:
            return check_lines(validator, instruction, the_result, 1);
        default:
            return check_lines(validator, instruction, 1, the_result);
    }
}

}  // namespace sheen::spirv::validate
