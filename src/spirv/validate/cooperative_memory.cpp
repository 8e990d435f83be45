// Loads and stores of cooperative matrices and vectors.

#include "spirv/validate/cooperative_memory.h"

#include "spirv/binary/opcode_kinds.h"
#include "spirv/validate/memory_operands.h"
#include "spirv/validate/pointers.h"

namespace sheen::spirv::validate {
namespace {

/// Where an instruction's operands lie. A load has no object: its result is what moves.
struct Transfer {
    Op op;
    Op data_type;
    uint8_t pointer_word;
    uint8_t object_word;
    uint8_t addressing_word;  ///< The first of the operands that say where the elements lie.
    uint8_t operands_word;
};

constexpr Transfer transfers[] = {
    {Op::CooperativeMatrixLoadKHR, Op::TypeCooperativeMatrixKHR, 3, 0, 4, 6},
    {Op::CooperativeMatrixStoreKHR, Op::TypeCooperativeMatrixKHR, 1, 2, 3, 5},
    {Op::CooperativeMatrixLoadNV, Op::TypeCooperativeMatrixNV, 3, 0, 4, 6},
    {Op::CooperativeMatrixStoreNV, Op::TypeCooperativeMatrixNV, 1, 2, 3, 5},
    {Op::CooperativeMatrixLoadTensorNV, Op::TypeCooperativeMatrixKHR, 3, 0, 5, 6},
    {Op::CooperativeMatrixStoreTensorNV, Op::TypeCooperativeMatrixKHR, 1, 2, 3, 4},
    {Op::CooperativeVectorLoadNV, Op::TypeVectorIdEXT, 3, 0, 4, 5},
    {Op::CooperativeVectorStoreNV, Op::TypeVectorIdEXT, 1, 3, 2, 4},
};

const Transfer* find_transfer(Op op) {
    for (const Transfer& transfer : transfers) {
        if (transfer.op == op) {
            return &transfer;
        }
    }
    return nullptr;
}

bool is_tensor_transfer(Op op) {
    return op == Op::CooperativeMatrixLoadTensorNV || op == Op::CooperativeMatrixStoreTensorNV;
}

bool check_pointer(Validator& validator, const Instruction& instruction, const Transfer& transfer) {
    if (!require_pointer(validator, instruction, instruction.word(transfer.pointer_word), "the Pointer operand")) {
        return false;
    }
    const TypeFacts& pointer = validator.type_of(instruction.word(transfer.pointer_word));
    const bool is_tensor = is_tensor_transfer(instruction.op);
    const bool is_limited = validator.is_vulkan() || is_tensor || transfer.data_type != Op::TypeCooperativeMatrixKHR;
    if (is_limited && pointer.storage != StorageClass::Workgroup && pointer.storage != StorageClass::StorageBuffer &&
        pointer.storage != StorageClass::PhysicalStorageBuffer) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-Pointer-08973"},
                              "{} works on Workgroup, StorageBuffer or PhysicalStorageBuffer storage, not {}",
                              spell(instruction.op), spell(pointer.storage));
    }
    if (is_tensor || pointer.op == Op::TypeUntypedPointerKHR) {
        return true;
    }
    const TypeFacts& pointee = validator.type(pointer.element);
    const bool wants_array = transfer.data_type == Op::TypeVectorIdEXT;
    const TypeFacts& unit = pointee.is_array() ? validator.type(pointee.element) : pointee;
    const bool is_numeric = unit.is_scalar_or_vector(Number::Integer) || unit.is_scalar_or_vector(Number::Float);
    return (is_numeric && pointee.is_array() == wants_array) ||
           validator.fail(instruction, "the pointer must point to {}, not {}",
                          wants_array ? "an array of numbers or vectors" : "a number or a vector",
                          validator.describe(pointee.id));
}

bool check_multiple(Validator& validator, const Instruction& instruction, ResultId size, uint64_t factor,
                    std::string_view what) {
    const uint64_t count = validator.constant_value(size).value_or(0);
    return factor == 0 || count % factor == 0 ||
           validator.fail(instruction, "this layout and stride need a multiple of {} {}, not {}", factor, what, count);
}

/// SPV_ARM_cooperative_matrix_layouts: a block has 4 rows of 16 bytes, and the stride counts interleaved blocks.
bool check_blocked_layout(Validator& validator, const Instruction& instruction, const TypeFacts& matrix,
                          ResultId stride, bool is_by_row) {
    if (!is_constant_declaration(validator.definition(stride).op)) {
        return validator.fail(instruction, "the stride of an interleaved layout must be a constant");
    }
    const uint64_t blocks = validator.constant_value(stride).value_or(1);
    if (blocks != 1 && blocks != 2 && blocks != 4) {
        return validator.fail(instruction, "the stride of an interleaved layout must be 1, 2 or 4, not {}", blocks);
    }
    const uint64_t block_columns = matrix.width != 0 ? 128 / matrix.width : 0;
    return check_multiple(validator, instruction, matrix.declaration->word(4), is_by_row ? 4 : 4 * blocks, "rows") &&
           check_multiple(validator, instruction, matrix.declaration->word(5),
                          is_by_row ? block_columns * blocks : block_columns, "columns");
}

bool check_matrix_layout(Validator& validator, const Instruction& instruction, size_t at, const TypeFacts& matrix) {
    const Instruction& layout = validator.definition(instruction.word(at));
    if (!validator.type(layout.type).is_int32() || !is_constant_declaration(layout.op)) {
        return validator.fail(instruction, "the memory layout must be a constant 32-bit integer");
    }
    const ResultId stride = instruction.word(at + 1);
    if (stride != 0 && !require_integer(validator, instruction, stride, "the stride")) {
        return false;
    }
    const std::optional<uint64_t> value = validator.constant_value(layout.result);
    if (!value) {
        return true;
    }
    using enum CooperativeMatrixLayout;
    const auto known = static_cast<CooperativeMatrixLayout>(*value);
    const bool is_blocked = known == RowBlockedInterleavedARM || known == ColumnBlockedInterleavedARM;
    if (stride == 0 && (is_blocked || known == RowMajorKHR || known == ColumnMajorKHR)) {
        return validator.fail(instruction, "the layout {} needs a stride",
                              spell(OperandKind::CooperativeMatrixLayout, static_cast<uint32_t>(known)));
    }
    return !is_blocked ||
           check_blocked_layout(validator, instruction, matrix, stride, known == RowBlockedInterleavedARM);
}

bool check_stride_and_order(Validator& validator, const Instruction& instruction, size_t at) {
    const Instruction& order = validator.definition(instruction.word(at + 1));
    return require_integer(validator, instruction, instruction.word(at), "the stride") &&
           ((validator.type(order.type).is_scalar(Number::Bool) && is_constant_declaration(order.op)) ||
            validator.fail(instruction, "the Column Major operand must be a constant bool"));
}

bool is_tensor_coordinate(const Validator& validator, const TypeFacts& type, const TypeFacts& layout) {
    if (type.op != Op::TypeArray || !validator.type(type.element).is_int32()) {
        return false;
    }
    return !are_known_to_differ(fixed_length(validator, type), validator.constant_value(layout.declaration->word(2)));
}

/// SPV_NV_cooperative_matrix2: a function that takes a block's address, its place, and a place in it.
bool check_decode_function(Validator& validator, const Instruction& load, ResultId id, const TypeFacts& layout) {
    const Instruction& function = validator.definition(id);
    if (function.op != Op::Function || function.type != validator.type(load.type).scalar) {
        return validator.fail(load, "DecodeFunc must be a function that returns the matrix's component type");
    }
    const Instruction& signature = validator.definition(function.word(4));
    const TypeFacts& block = validator.type(signature.word(3));
    if (!block.is_pointer() || block.storage != StorageClass::PhysicalStorageBuffer) {
        return validator.fail(load, "the first parameter of DecodeFunc must point into PhysicalStorageBuffer storage");
    }
    return (is_tensor_coordinate(validator, validator.type(signature.word(4)), layout) &&
            is_tensor_coordinate(validator, validator.type(signature.word(5)), layout)) ||
           validator.fail(load,
                          "the second and third parameters of DecodeFunc must be arrays with a 32-bit integer for "
                          "each of the tensor's dimensions");
}

bool check_tensor_addressing(Validator& validator, const Instruction& instruction, const Transfer& transfer) {
    const bool is_load = transfer.object_word == 0;
    if (is_load && validator.definition(instruction.word(4)).type != instruction.type) {
        return validator.fail(instruction, "the object that fills clipped elements must have the result's type");
    }
    const TypeFacts& layout = validator.type_of(instruction.word(transfer.addressing_word));
    if (layout.op != Op::TypeTensorLayoutNV) {
        return validator.fail(instruction, "the layout must be a tensor layout, not {}", validator.describe(layout.id));
    }
    const size_t at = word_after_memory_operands(instruction, transfer.operands_word);
    const auto mask = instruction.word_as<TensorAddressingOperands>(at);
    const bool has_view = has_any(mask, TensorAddressingOperands::TensorView);
    const TypeFacts& view = validator.type_of(instruction.word(at + 1));
    if (has_view && view.op != Op::TypeTensorViewNV) {
        return validator.fail(instruction, "the view must be a tensor view, not {}", validator.describe(view.id));
    }
    if (!has_any(mask, TensorAddressingOperands::DecodeFunc)) {
        return true;
    }
    if (!is_load) {
        return validator.fail(instruction, "DecodeFunc is for loads, not for stores");
    }
    return check_decode_function(validator, instruction, instruction.word(at + (has_view ? 2 : 1)), layout);
}

bool check_addressing(Validator& validator, const Instruction& instruction, const Transfer& transfer,
                      const TypeFacts& data) {
    if (is_tensor_transfer(instruction.op)) {
        return check_tensor_addressing(validator, instruction, transfer);
    }
    switch (data.op) {
        case Op::TypeCooperativeMatrixKHR:
            return check_matrix_layout(validator, instruction, transfer.addressing_word, data);
        case Op::TypeCooperativeMatrixNV:
            return check_stride_and_order(validator, instruction, transfer.addressing_word);
        default:
            return require_integer(validator, instruction, instruction.word(transfer.addressing_word), "the offset");
    }
}

}  // namespace

bool is_cooperative_transfer(Op op) {
    return find_transfer(op) != nullptr;
}

bool check_cooperative_transfer(Validator& validator, const Instruction& instruction) {
    const Transfer& transfer = *find_transfer(instruction.op);
    const bool is_load = transfer.object_word == 0;
    const TypeFacts& data =
        is_load ? validator.type(instruction.type) : validator.type_of(instruction.word(transfer.object_word));
    if (data.op != transfer.data_type) {
        return validator.fail(instruction, "{} moves an {}, not {}", spell(instruction.op), spell(transfer.data_type),
                              validator.describe(data.id));
    }
    if (!check_pointer(validator, instruction, transfer) || !check_addressing(validator, instruction, transfer, data)) {
        return false;
    }
    const TypeFacts& pointer = validator.type_of(instruction.word(transfer.pointer_word));
    return instruction.word_count <= transfer.operands_word ||
           check_memory_operands(validator, instruction, transfer.operands_word,
                                 is_load ? MemoryUse{.read = &pointer} : MemoryUse{.written = &pointer});
}

}  // namespace sheen::spirv::validate
