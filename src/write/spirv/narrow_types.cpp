// SPV_KHR_8bit_storage, SPV_KHR_16bit_storage and SPV_KHR_bfloat16.

#include "write/spirv/narrow_types.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/enum_set.h"

namespace sheen::write {
namespace {

using ir::TypeKind;
using spirv::Capability;
using spirv::Op;
using spirv::StorageClass;

enum class Narrow : uint8_t { Integer8, Integer16, Float16, BFloat16 };
using Narrows = EnumSet<Narrow, uint8_t>;

constexpr Narrows one_byte = {Narrow::Integer8};
constexpr Narrows two_bytes = {Narrow::Integer16, Narrow::Float16, Narrow::BFloat16};

Narrows narrows_of(ScalarKind scalar) {
    if (bit_width(scalar) >= 32) {
        return {};
    }
    if (is_integer(scalar)) {
        return {bit_width(scalar) == 8 ? Narrow::Integer8 : Narrow::Integer16};
    }
    return {scalar == ScalarKind::Float16 ? Narrow::Float16 : Narrow::BFloat16};
}

Narrows written_narrows(const Output& output) {
    Narrows written;
    for (uint32_t index = 0; index < output.memory.type_ids.size(); ++index) {
        const ir::Type& type = output.module.types[ir::TypeId(index)];
        if (type.kind == TypeKind::Scalar && output.memory.type_ids[index] != 0) {
            written |= narrows_of(type.scalar);
        }
    }
    return written;
}

struct Held {
    Narrows anywhere;       ///< At any depth, but not behind pointers.
    Narrows in_aggregates;  ///< In other than a scalar or a vector, which alone the storage capabilities can move.

    void add(Held other) {
        anywhere |= other.anywhere;
        in_aggregates |= other.in_aggregates;
    }
};

class Survey {
public:
    explicit Survey(Output& output)
        : module_(output.module), memory_(output.memory), has_storage_buffers_(has_storage_buffers(output)) {}

    void run(Narrows written) {
        written_ = written;
        const auto type_count = static_cast<uint32_t>(memory_.type_ids.size());
        held_.resize(type_count + 1);
        for (uint32_t index = 0; index < type_count; ++index) {
            const ir::Type& type = module_.types[ir::TypeId(index)];
            const Narrows held = find_held(type);
            const bool is_aggregate = type.kind != TypeKind::Scalar && type.kind != TypeKind::Vector;
            held_[index + 1] = {held, is_aggregate ? held : Narrows()};
        }
        for (uint32_t index = 0; index < type_count; ++index) {
            const ir::Type& type = module_.types[ir::TypeId(index)];
            if (type.kind == TypeKind::Pointer && type.storage == StorageClass::PhysicalStorageBuffer &&
                memory_.type_ids[index] != 0) {
                note_storage(type);
            }
        }
        held_by_value_.resize(module_.value_count() + 1);
        for (uint32_t index = 0; index < module_.value_count(); ++index) {
            held_by_value_[index + 1] = held_by(module_[ir::ValueId(index)].type);
        }
        for (uint32_t index = 0; index < memory_.value_ids.size(); ++index) {
            const ir::Instruction& instruction = module_[ir::ValueId(index)];
            if (instruction.block || memory_.value_ids[index] != 0) {
                note_instruction(instruction);
            }
        }
        for (uint32_t index = 0; index < module_.function_count(); ++index) {
            computed_ |= held_by(module_[ir::FunctionId(index)].result).anywhere;
        }
        // A type needs some capability to be declared at all.
        computed_ |= written - stored_;
        add_if(computed_.has(Narrow::Integer8), Capability::Int8);
        add_if(computed_.has(Narrow::Integer16), Capability::Int16);
        add_if(computed_.has(Narrow::Float16), Capability::Float16);
    }

private:
    Held held_by(ir::TypeId type) const {
        return held_[type ? type.index() + 1 : 0];
    }

    Narrows find_held(const ir::Type& type) const {
        if (type.kind == TypeKind::Struct) {
            Narrows held;
            for (const ir::Member& member : type.structure->members) {
                held |= held_by(member.type).anywhere;
            }
            return held;
        }
        if (type.kind == TypeKind::Pointer) {
            return {};
        }
        return type.kind == TypeKind::Scalar ? narrows_of(type.scalar) : held_by(type.element).anywhere;
    }

    void add_if(bool is_needed, Capability capability) {
        if (is_needed) {
            memory_.requirements.add(capability);
        }
    }

    void store_with(Narrows held, Capability for_one_byte, Capability for_two_bytes) {
        add_if(held.has_any(one_byte), for_one_byte);
        add_if(held.has_any(two_bytes), for_two_bytes);
        stored_ |= held;
    }

    bool is_block(ir::TypeId id) const {
        const ir::Type& type = module_.types[module_.types.innermost_element(id)];
        return type.kind == TypeKind::Struct && type.structure->role != ir::StructRole::Plain;
    }

    void note_storage(const ir::Type& pointer) {
        const Narrows held = held_by(pointer.element).anywhere;
        const StorageClass storage = pointer.storage;
        if (storage == StorageClass::StorageBuffer && !has_storage_buffers_) {
            // Only the 16-bit extension counts a BufferBlock in Uniform storage as a storage buffer.
            store_with(held, Capability::UniformAndStorageBuffer8BitAccess, Capability::StorageBuffer16BitAccess);
        } else if (storage == StorageClass::StorageBuffer || storage == StorageClass::PhysicalStorageBuffer ||
                   storage == StorageClass::ShaderRecordBufferKHR) {
            store_with(held, Capability::StorageBuffer8BitAccess, Capability::StorageBuffer16BitAccess);
        } else if (storage == StorageClass::Uniform) {
            store_with(held, Capability::UniformAndStorageBuffer8BitAccess,
                       Capability::UniformAndStorageBuffer16BitAccess);
        } else if (storage == StorageClass::PushConstant) {
            store_with(held, Capability::StoragePushConstant8, Capability::StoragePushConstant16);
        } else if (storage == StorageClass::Workgroup && is_block(pointer.element)) {
            store_with(held, Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR,
                       Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR);
        } else if (storage == StorageClass::Input || storage == StorageClass::Output) {
            add_if(held.has_any(two_bytes), Capability::StorageInputOutput16);
            stored_ |= held & two_bytes;
            computed_ |= held & one_byte;
        } else {
            computed_ |= held;
        }
        if (storage == StorageClass::ShaderRecordBufferKHR) {
            computed_ |= held;
        }
    }

    /// Few instructions have more operands than three, and looking at that many spares a branch on their number.
    Held touched_by(const ir::Instruction& instruction) const {
        constexpr size_t usual_count = 3;
        const ir::Operands operands = instruction.operands;
        Held touched = held_by(instruction.type);
        for (size_t index = 0; !operands.empty() && index < std::max(operands.size(), usual_count); ++index) {
            const ir::Operand operand = operands[std::min(index, operands.size() - 1)];
            touched.add(held_by_value_[(operand.word + 1) * (operand.is_value() ? 1U : 0U)]);
        }
        return touched;
    }

    void note_instruction(const ir::Instruction& instruction) {
        if (instruction.opcode == ir::Native::Variable) {
            note_storage(module_.types[instruction.type]);
        }
        const bool is_inline = instruction.opcode == ir::Native::Inline;
        const Op op = is_inline ? static_cast<Op>(instruction.operands[0].word) : instruction.opcode.as_spirv();
        add_if(op == Op::Dot && held_by(instruction.type).anywhere.has(Narrow::BFloat16),
               Capability::BFloat16DotProductKHR);
        if ((written_ - computed_).empty()) {
            return;
        }
        const Held touched = touched_by(instruction);
        if ((touched.anywhere - computed_).empty()) {
            return;
        }
        const bool only_moves = instruction.block != module_.globals &&
                                (op == Op::Load || op == Op::Store || op == Op::FConvert || op == Op::SConvert ||
                                 op == Op::UConvert || op == Op::CopyObject || instruction.opcode == ir::Native::Alias);
        computed_ |= only_moves ? touched.in_aggregates : touched.anywhere;
    }

    const ir::Module& module_;
    SpirvMemory& memory_;
    bool has_storage_buffers_;
    std::vector<Held> held_;           ///< For no type, and then by type.
    std::vector<Held> held_by_value_;  ///< For no value, and then by value.
    Narrows written_;
    Narrows stored_;
    Narrows computed_;
};

}  // namespace

void add_narrow_requirements(Output& output) {
    if (const Narrows written = written_narrows(output); !written.empty()) {
        Survey(output).run(written);
    }
}

}  // namespace sheen::write
