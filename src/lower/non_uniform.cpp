#include "lower/non_uniform.h"

namespace sheen::lower {
namespace {

using ir::Flag;
using ir::Native;
using ir::TypeKind;
using ir::ValueId;
using spirv::Capability;
using spirv::Op;
using spirv::StorageClass;

bool is_handle(const ir::Type& type) {
    return type.kind == TypeKind::Image || type.kind == TypeKind::SampledImage || type.kind == TypeKind::Sampler ||
           type.kind == TypeKind::AccelerationStructure;
}

bool points_into_descriptor(const ir::Type& type) {
    return type.kind == TypeKind::Pointer &&
           (type.storage == StorageClass::UniformConstant || type.storage == StorageClass::Uniform ||
            type.storage == StorageClass::StorageBuffer || type.storage == StorageClass::Image);
}

void mark_origins(ir::Module& module, ValueId value) {
    const ir::Instruction& instruction = module[value];
    if (instruction.opcode != Op::SampledImage && instruction.opcode != Op::Load) {
        return;
    }
    for (const ir::Operand& operand : instruction.operands) {
        if (!operand.is_value()) {
            return;
        }
        ir::Instruction& origin = module[operand.value()];
        if (origin.opcode == Op::Load || origin.opcode == Op::AccessChain) {
            origin.flags.add(Flag::NonUniform);
        }
        if (instruction.opcode == Op::SampledImage) {
            mark_origins(module, operand.value());
        }
    }
}

/// What an array of one kind of descriptor needs. `Shader` stands for nothing more.
struct IndexingCapabilities {
    Capability dynamic = Capability::Shader;
    Capability non_uniform = Capability::Shader;
};

IndexingCapabilities capabilities_for(const ir::Type& descriptor, StorageClass storage) {
    if (storage == StorageClass::Uniform) {
        return {.non_uniform = Capability::UniformBufferArrayNonUniformIndexing};
    }
    if (storage == StorageClass::StorageBuffer) {
        return {.non_uniform = Capability::StorageBufferArrayNonUniformIndexing};
    }
    if (!is_handle(descriptor) || descriptor.kind == TypeKind::AccelerationStructure) {
        return {};
    }
    const ir::ImageType& image = descriptor.image;
    if (image.dimension == spirv::Dim::SubpassData) {
        return {Capability::InputAttachmentArrayDynamicIndexing, Capability::InputAttachmentArrayNonUniformIndexing};
    }
    if (image.dimension != spirv::Dim::Buffer) {
        return {.non_uniform = image.is_storage ? Capability::StorageImageArrayNonUniformIndexing
                                                : Capability::SampledImageArrayNonUniformIndexing};
    }
    if (image.is_storage) {
        return {Capability::StorageTexelBufferArrayDynamicIndexing,
                Capability::StorageTexelBufferArrayNonUniformIndexing};
    }
    return {Capability::UniformTexelBufferArrayDynamicIndexing, Capability::UniformTexelBufferArrayNonUniformIndexing};
}

void require_indexing(ir::Module& module, const ir::Instruction& chain) {
    const ir::Type& pointer = module.type_of(chain.operands[0].value());
    const ir::Type& array = module.types[pointer.element];
    if (!points_into_descriptor(pointer) || array.kind != TypeKind::Array ||
        module.is_constant(chain.operands[1].value())) {
        return;
    }
    const IndexingCapabilities needed = capabilities_for(module.types[array.element], pointer.storage);
    module.require(needed.dynamic);
    if (chain.flags.has(Flag::NonUniform)) {
        module.require(needed.non_uniform);
    }
}

/// Whether the result inherits from an operand. That of a call or of a look-up in an image does not.
bool inherits(const ir::Module& module, const ir::Instruction& instruction, std::span<const bool> varies) {
    if (instruction.opcode == Native::Result) {
        return varies[instruction.previous.index()];
    }
    if (instruction.opcode == Native::Call) {
        return false;
    }
    const bool gives_handle = instruction.type && is_handle(module.types[instruction.type]);
    for (const ir::Operand& operand : instruction.operands) {
        if (!operand.is_value() || !varies[operand.word]) {
            continue;
        }
        const ir::TypeId type = module[operand.value()].type;
        if (gives_handle || !type || !is_handle(module.types[type])) {
            return true;
        }
    }
    return false;
}

}  // namespace

ValueId mark_non_uniform(Context& context, ValueId value, uint32_t first) {
    ir::Module& module = context.module;
    if (value.index() < first || !module[value].block || module[value].block == module.globals) {
        value = context.builder.emit(Op::CopyObject, module[value].type, {value});
    }
    context.has_non_uniform = true;
    module[value].flags.add(Flag::NonUniform);
    mark_origins(module, value);
    return value;
}

void propagate_non_uniform(ir::Module& module, Arena& scratch) {
    // Lowering makes each operand before its use, so one pass in that order is enough.
    const std::span<bool> varies = scratch.make_array<bool>(module.value_count());
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        ir::Instruction& instruction = module[ValueId(index)];
        varies[index] = instruction.flags.has(Flag::NonUniform) || inherits(module, instruction, varies);
        if (varies[index] && instruction.opcode == Native::Exit) {
            varies[instruction.operands[0].word] = true;
        }
        if (varies[index] && instruction.type &&
            (is_handle(module.types[instruction.type]) || points_into_descriptor(module.types[instruction.type]))) {
            instruction.flags.add(Flag::NonUniform);
        }
        if (instruction.opcode == Op::AccessChain) {
            require_indexing(module, instruction);
        }
    }
}

}  // namespace sheen::lower
