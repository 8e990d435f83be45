// Arithmetic, bit, relational, logical and derivative instructions (SPIR-V 1.6, sections 3.3.13 to 3.3.16).

#include "spirv/validate/operations.h"

namespace sheen::spirv::validate {

namespace {

using namespace patterns;
using enum Op;

constexpr Pattern counted_integers = integers.same(Same::Count, the_result);
constexpr Pattern sized_integers = counted_integers.same(Same::Width, the_result);
constexpr Pattern counted_floats = floats.same(Same::Count, the_result);
constexpr Pattern float_matrix = floats.in({Form::Matrix});
constexpr Pattern matrix_factor = float_matrix.same(Same::Component, the_result);
constexpr Pattern vector_factor = floats.vector().same(Same::Component, the_result);

// clang-format off
constexpr Signature rows[] = {
    {{FNegate, FAdd, FSub, FMul, FDiv, FRem, FMod, FmaKHR}, floats, {result_type.repeated()}},
    {{SNegate, IAdd, ISub, IMul, SDiv, SRem, SMod, BitwiseOr, BitwiseXor, BitwiseAnd, Not},
     integers, {sized_integers.repeated()}},
    {{UDiv, UMod}, unsigned_integers, {result_type, result_type}},
    {{IAddCarry, ISubBorrow, UMulExtended}, declared_by(TypeStruct), {unsigned_integers, same_as(1)}},
    {{SMulExtended}, declared_by(TypeStruct), {integers, same_as(1)}},

    {{VectorTimesScalar}, floats.vector(), {result_type, component_of(the_result)}},
    {{MatrixTimesScalar}, float_matrix, {result_type, component_of(the_result)}},
    {{VectorTimesMatrix}, floats.vector(), {vector_factor, matrix_factor}},
    {{MatrixTimesVector}, floats.vector(), {matrix_factor, vector_factor}},
    {{MatrixTimesMatrix}, float_matrix, {matrix_factor, matrix_factor}},
    {{OuterProduct}, float_matrix, {vector_factor, vector_factor}},
    {{Dot}, floats.scalar(), {vector_factor, floats.vector().same(Same::Component, 1).same(Same::Count, 1)}},

    {{ShiftRightLogical, ShiftRightArithmetic, ShiftLeftLogical}, integers, {sized_integers, counted_integers}},
    {{BitFieldInsert}, integers, {result_type, result_type, integer, integer}},
    {{BitFieldSExtract, BitFieldUExtract}, integers, {result_type, integer, integer}},
    {{BitReverse}, integers, {result_type}},
    {{BitCount}, integers, {counted_integers}},

    {{Any, All}, boolean, {bools.vector()}},
    {{IsNan, IsInf, IsFinite, IsNormal, SignBitSet}, bools, {counted_floats}},
    {{LessOrGreater, Ordered, Unordered, FOrdEqual, FUnordEqual, FOrdNotEqual, FUnordNotEqual, FOrdLessThan,
      FUnordLessThan, FOrdGreaterThan, FUnordGreaterThan, FOrdLessThanEqual, FUnordLessThanEqual,
      FOrdGreaterThanEqual, FUnordGreaterThanEqual},
     bools, {counted_floats, same_as(1)}},
    {{IEqual, INotEqual, UGreaterThan, SGreaterThan, UGreaterThanEqual, SGreaterThanEqual, ULessThan, SLessThan,
      ULessThanEqual, SLessThanEqual},
     bools, {counted_integers, integers.same(Same::Count, 1).same(Same::Width, 1)}},
    {{LogicalEqual, LogicalNotEqual, LogicalOr, LogicalAnd, LogicalNot}, bools, {result_type.repeated()}},
    {{Select}, any_type, {bools, result_type, result_type}},

    {{DPdx, DPdy, Fwidth, DPdxFine, DPdyFine, FwidthFine, DPdxCoarse, DPdyCoarse, FwidthCoarse},
     floats.bits(32), {result_type}},
};

// The tables below come first where the result is of their kind of type. Specialization constants give such types their
// sizes, so two that are declared apart may still be the same. They ask no more of the components than spirv-val does.

constexpr Pattern float_tile = floats.in({Form::CooperativeMatrix});
constexpr Pattern integer_tile = integers.in({Form::CooperativeMatrix});
constexpr Pattern unsigned_tile = unsigned_integers.in({Form::CooperativeMatrix});
constexpr Pattern counted_vector = any_type.vector().same(Same::Count, the_result);

constexpr Signature cooperative_matrix_rows[] = {
    {{FNegate, FAdd, FSub, FMul, FDiv}, float_tile, {float_tile.same(Same::Count, the_result).repeated()}},
    {{SNegate, IAdd, ISub, IMul, SDiv}, integer_tile, {sized_integers.in({Form::CooperativeMatrix}).repeated()}},
    {{UDiv}, unsigned_tile, {unsigned_tile.same(Same::Count, the_result).repeated()}},
    {{MatrixTimesScalar}, numbers.in({Form::CooperativeMatrix}), {result_type, component_of(the_result)}},
};

constexpr Signature nv_cooperative_matrix_rows[] = {
    {{FNegate, FAdd, FSub, FDiv}, float_tile, {result_type.repeated()}},
    {{SNegate, IAdd, ISub, SDiv}, integer_tile, {sized_integers.in({Form::CooperativeMatrix}).repeated()}},
    {{UDiv}, unsigned_tile, {result_type.repeated()}},
    {{MatrixTimesScalar}, numbers.in({Form::CooperativeMatrix}), {result_type, component_of(the_result)}},
};

constexpr Signature cooperative_vector_rows[] = {
    {{FNegate, FAdd, FSub, FMul, FDiv}, floats, {counted_vector.repeated()}},
    {{UDiv}, unsigned_integers, {counted_vector.repeated()}},
};
// clang-format on

std::optional<SignatureView> find_cooperative_signature(Op op, const TypeFacts& result) {
    switch (result.op) {
        case TypeCooperativeMatrixKHR:
            return find_signature<cooperative_matrix_rows>(op);
        case TypeCooperativeMatrixNV:
            return find_signature<nv_cooperative_matrix_rows>(op);
        case TypeVectorIdEXT:
            return find_signature<cooperative_vector_rows>(op);
        default:
            return std::nullopt;
    }
}

/// A vector counts as a matrix of one column.
struct Extent {
    uint32_t rows;
    uint32_t columns;

    Extent transposed() const {
        return {columns, rows};
    }
};

Extent extent_at(const Validator& validator, const Instruction& instruction, size_t position) {
    const TypeFacts& type = type_at(validator, instruction, position);
    if (type.op == TypeMatrix) {
        return {validator.type(type.element).count, type.count};
    }
    return {component_count(validator, type), 1};
}

bool sizes_differ(uint32_t first, uint32_t second) {
    return first != second && first != 0 && second != 0;
}

bool check_product_sizes(Validator& validator, const Instruction& instruction) {
    Extent result = extent_at(validator, instruction, the_result);
    Extent left = extent_at(validator, instruction, 1);
    Extent right = extent_at(validator, instruction, 2);
    if (instruction.op == VectorTimesMatrix) {
        result = result.transposed();
        left = left.transposed();
    } else if (instruction.op == OuterProduct) {
        right = right.transposed();
    }
    if (sizes_differ(left.columns, right.rows)) {
        return validator.fail(instruction,
                              "the left operand of {} must have as many columns as the right one has rows, but they "
                              "have {} and {}",
                              spell(instruction.op), left.columns, right.rows);
    }
    if (sizes_differ(result.rows, left.rows) || sizes_differ(result.columns, right.columns)) {
        return validator.fail(instruction, "this {} gives {} by {} (rows by columns), but its result is {}",
                              spell(instruction.op), left.rows, right.columns, validator.describe(instruction.type));
    }
    return true;
}

bool check_result_pair(Validator& validator, const Instruction& instruction) {
    const std::span<const ResultId> members = validator.type(instruction.type).members();
    const ResultId operand = type_at(validator, instruction, 1).id;
    return (members.size() == 2 && members[0] == operand && members[1] == operand) ||
           validator.fail(instruction, "the result of {} must be a struct of two members, each {} like the operands",
                          spell(instruction.op), validator.describe(operand));
}

bool check_base_width(Validator& validator, const Instruction& instruction) {
    return !validator.is_vulkan() || validator.rules.allow_vulkan_32_bit_bitwise ||
           check_position(validator, instruction, 1, integers.bits(32), Vuid{"RuntimeSpirv-None-10824"});
}

/// Why `OpSelect` cannot choose between values of this type, or nothing.
std::string_view obstacle_to_selecting(const Validator& validator, const TypeFacts& type) {
    switch (type.op) {
        case TypeBool:
        case TypeInt:
        case TypeFloat:
        case TypeVector:
        case TypeVectorIdEXT:
            return {};
        case TypePointer:
        case TypeUntypedPointerKHR:
            return validator.addressing_model() != AddressingModel::Logical ||
                           validator.has(spirv::Capability::VariablePointersStorageBuffer)
                       ? ""
                       : "that needs the capability VariablePointers or VariablePointersStorageBuffer";
        case TypeImage:
        case TypeSampler:
        case TypeSampledImage:
            return validator.has(spirv::Capability::BindlessTextureNV) ? ""
                                                                       : "that needs the capability BindlessTextureNV";
        case TypeMatrix:
        case TypeArray:
        case TypeStruct:
            return validator.version() >= 0x10400 ? "" : "that needs SPIR-V 1.4";
        default:
            return "it takes scalars, vectors, matrices, arrays, structs and pointers";
    }
}

bool check_select(Validator& validator, const Instruction& instruction) {
    const TypeFacts& result = validator.type(instruction.type);
    const std::string_view obstacle = obstacle_to_selecting(validator, result);
    if (!obstacle.empty()) {
        return validator.fail(instruction, "OpSelect cannot give {}: {}", validator.describe(result.id), obstacle);
    }
    if (matches(validator, result, any_type.vector())) {
        const bool selects_whole = validator.version() >= 0x10400 && type_at(validator, instruction, 1).is_scalar();
        return selects_whole || check_position(validator, instruction, 1, bools.same(Same::Count, the_result));
    }
    return check_position(validator, instruction, 1, boolean);
}

bool check_beyond_signature(Validator& validator, const Instruction& instruction) {
    switch (instruction.op) {
        case VectorTimesMatrix:
        case MatrixTimesVector:
        case MatrixTimesMatrix:
        case OuterProduct:
            return check_product_sizes(validator, instruction);
        case IAddCarry:
        case ISubBorrow:
        case UMulExtended:
        case SMulExtended:
            return check_result_pair(validator, instruction);
        case BitFieldInsert:
        case BitFieldSExtract:
        case BitFieldUExtract:
        case BitReverse:
        case BitCount:
            return check_base_width(validator, instruction);
        case Select:
            return check_select(validator, instruction);
        default:
            return true;
    }
}

}  // namespace

bool concerns_arithmetic(Op op) {
    return find_signature<rows>(op).has_value() || is_dot_product(op) || is_cooperative_operation(op) ||
           is_cooperative_vector_operation(op) || is_cooperative_array_operation(op);
}

bool check_arithmetic(Validator& validator, const Instruction& instruction) {
    if (const std::optional<SignatureView> signature = find_signature<rows>(instruction.op)) {
        const std::optional<SignatureView> special =
            find_cooperative_signature(instruction.op, validator.type(instruction.type));
        return check_signature(validator, instruction, special ? *special : *signature) &&
               check_beyond_signature(validator, instruction);
    }
    if (is_dot_product(instruction.op)) {
        return check_dot_product(validator, instruction);
    }
    if (is_cooperative_vector_operation(instruction.op)) {
        return check_cooperative_vector_operation(validator, instruction);
    }
    return is_cooperative_operation(instruction.op) ? check_cooperative_operation(validator, instruction)
                                                    : check_cooperative_array_operation(validator, instruction);
}

}  // namespace sheen::spirv::validate
