// Operations on whole cooperative matrices: SPV_KHR_cooperative_matrix, SPV_NV_cooperative_matrix and
// SPV_NV_cooperative_matrix2.

#include "spirv/grammar/mask.h"
#include "spirv/validate/operations.h"

namespace sheen::spirv::validate {
namespace {

using namespace patterns;
using enum Op;

constexpr Pattern matrix = declared_by(TypeCooperativeMatrixKHR);
constexpr Pattern like_result = matrix.same(Same::Component, the_result);

constexpr Signature rows[] = {
    {{CooperativeMatrixMulAddKHR}, matrix, {matrix, matrix, matrix}},
    {{CooperativeMatrixMulAddNV},
     declared_by(TypeCooperativeMatrixNV),
     {declared_by(TypeCooperativeMatrixNV).repeated()}},
    {{CooperativeMatrixReduceNV, CooperativeMatrixConvertNV, CooperativeMatrixTransposeNV}, matrix, {like_result}},
    {{CooperativeMatrixPerElementOpNV}, matrix, {result_type}},
};

/// One of the constants in the type of the matrix at a position.
struct Property {
    size_t position;
    ResultId CooperativeShape::*constant;
};

constexpr auto scope = &CooperativeShape::scope;
constexpr auto row_count = &CooperativeShape::rows;
constexpr auto column_count = &CooperativeShape::columns;

ResultId constant_of(const Validator& validator, const Instruction& instruction, Property property) {
    return CooperativeShape(type_at(validator, instruction, property.position)).*property.constant;
}

std::string_view describe_property(Validator& validator, const Instruction& instruction, Property property) {
    const std::string_view size = property.constant == row_count ? "rows" : "columns";
    return diag::format_text(validator.arena, "the {} of {} ({})", property.constant == scope ? "scope" : size,
                             position_name(validator, instruction, property.position),
                             validator.constant_value(constant_of(validator, instruction, property)).value_or(0));
}

/// Each must equal all the others, since any of them may be unknown until specialization.
bool require_equal(Validator& validator, const Instruction& instruction, std::initializer_list<Property> properties) {
    for (const Property& first : properties) {
        for (const Property& second : properties) {
            if (constants_differ(validator, constant_of(validator, instruction, first),
                                 constant_of(validator, instruction, second))) {
                return validator.fail(instruction, "in {}, {} must equal {}", spell(instruction.op),
                                      describe_property(validator, instruction, first),
                                      describe_property(validator, instruction, second));
            }
        }
    }
    return true;
}

bool require_use(Validator& validator, const Instruction& instruction, size_t position, CooperativeMatrixUse use) {
    const ResultId given = CooperativeShape(type_at(validator, instruction, position)).use;
    const auto wanted = static_cast<uint32_t>(use);
    return validator.constant_value(given).value_or(wanted) == wanted ||
           validator.fail(instruction, "{} of {} must be a matrix whose use is {}",
                          position_name(validator, instruction, position), spell(instruction.op),
                          spell(OperandKind::CooperativeMatrixUse, wanted));
}

bool check_multiply_add(Validator& validator, const Instruction& instruction) {
    return require_equal(validator, instruction, {{1, scope}, {2, scope}, {3, scope}, {the_result, scope}}) &&
           require_equal(validator, instruction, {{1, row_count}, {3, row_count}, {the_result, row_count}}) &&
           require_equal(validator, instruction, {{2, column_count}, {3, column_count}, {the_result, column_count}}) &&
           require_equal(validator, instruction, {{1, column_count}, {2, row_count}}) &&
           require_use(validator, instruction, 1, CooperativeMatrixUse::MatrixAKHR) &&
           require_use(validator, instruction, 2, CooperativeMatrixUse::MatrixBKHR) &&
           require_use(validator, instruction, 3, CooperativeMatrixUse::MatrixAccumulatorKHR);
}

/// The return type and the parameter types of the function at a position. Empty if it is not a function.
std::span<const ResultId> function_types(const Validator& validator, const Instruction& instruction, size_t position) {
    const Instruction& function = validator.definition(id_at(instruction, position));
    return function.op == Function ? validator.definition(function.word(4)).words_from(2) : std::span<const ResultId>();
}

bool is_halved(const Validator& validator, const Instruction& instruction, ResultId CooperativeShape::*size) {
    const std::optional<uint64_t> whole = validator.constant_value(constant_of(validator, instruction, {1, size}));
    const std::optional<uint64_t> half =
        validator.constant_value(constant_of(validator, instruction, {the_result, size}));
    return !whole || !half || *whole / 2 == *half;
}

bool check_reduced_size(Validator& validator, const Instruction& instruction) {
    const auto reduce = instruction.word_as<CooperativeMatrixReduce>(4);
    if (reduce == CooperativeMatrixReduce::Row || reduce == CooperativeMatrixReduce::Column) {
        const auto kept = reduce == CooperativeMatrixReduce::Row ? row_count : column_count;
        return require_equal(validator, instruction, {{the_result, kept}, {1, kept}});
    }
    if (reduce == CooperativeMatrixReduce::TwoByTwo) {
        return (is_halved(validator, instruction, row_count) && is_halved(validator, instruction, column_count)) ||
               validator.fail(instruction, "a 2x2 reduction must give half the rows and half the columns");
    }
    return !has_any(reduce, CooperativeMatrixReduce::TwoByTwo) ||
           validator.fail(instruction, "a 2x2 reduction cannot be by row or by column as well");
}

bool check_reduction(Validator& validator, const Instruction& instruction) {
    const ResultId component = validator.type(instruction.type).scalar;
    const std::span<const ResultId> types = function_types(validator, instruction, 3);
    if (types.size() != 3 || types[0] != component || types[1] != component || types[2] != component) {
        return validator.fail(instruction, "a reduction needs a function that combines two values into one, each {}",
                              validator.describe(component));
    }
    return require_equal(validator, instruction, {{the_result, scope}, {1, scope}}) &&
           require_use(validator, instruction, 1, CooperativeMatrixUse::MatrixAccumulatorKHR) &&
           require_use(validator, instruction, the_result, CooperativeMatrixUse::MatrixAccumulatorKHR) &&
           check_reduced_size(validator, instruction);
}

bool check_per_element(Validator& validator, const Instruction& instruction) {
    const ResultId component = validator.type(instruction.type).scalar;
    const std::span<const ResultId> types = function_types(validator, instruction, 2);
    const bool fits = types.size() >= 4 && types[0] == component && validator.type(types[1]).is_int32() &&
                      validator.type(types[2]).is_int32() && types[3] == component;
    return fits || validator.fail(instruction,
                                  "{} needs a function that takes a row and a column, both 32-bit integers, and then "
                                  "{}, which it also returns",
                                  spell(instruction.op), validator.describe(component));
}

bool check_change_of_use(Validator& validator, const Instruction& instruction) {
    const bool transposes = instruction.op == CooperativeMatrixTransposeNV;
    const bool gives_a =
        !transposes && has_use(validator, validator.type(instruction.type), CooperativeMatrixUse::MatrixAKHR);
    return require_equal(validator, instruction, {{the_result, scope}, {1, scope}}) &&
           require_equal(validator, instruction,
                         {{the_result, row_count}, {1, transposes ? column_count : row_count}}) &&
           require_equal(validator, instruction,
                         {{the_result, column_count}, {1, transposes ? row_count : column_count}}) &&
           require_use(validator, instruction, 1, CooperativeMatrixUse::MatrixAccumulatorKHR) &&
           (gives_a || require_use(validator, instruction, the_result, CooperativeMatrixUse::MatrixBKHR));
}

}  // namespace

bool is_cooperative_operation(Op op) {
    return find_signature<rows>(op).has_value();
}

bool check_cooperative_operation(Validator& validator, const Instruction& instruction) {
    if (!check_signature(validator, instruction, *find_signature<rows>(instruction.op))) {
        return false;
    }
    switch (instruction.op) {
        case CooperativeMatrixMulAddKHR:
        case CooperativeMatrixMulAddNV:
            return check_multiply_add(validator, instruction);
        case CooperativeMatrixReduceNV:
            return check_reduction(validator, instruction);
        case CooperativeMatrixPerElementOpNV:
            return check_per_element(validator, instruction);
        default:
            return check_change_of_use(validator, instruction);
    }
}

}  // namespace sheen::spirv::validate
