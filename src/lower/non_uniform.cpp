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

class Propagation {
public:
    Propagation(ir::Module& module, Arena& arena)
        : module_(module), arena_(arena), varies_(arena.make_array<bool>(module.value_count())) {}

    void run() {
        // Lowering makes each operand before its use, so one pass in that order is enough within a function.
        sweep(0, module_.value_count());
        while (!callees_.empty()) {
            const ir::Block& body = module_[module_[callees_.back()].body];
            callees_.pop_back();
            // The parameters were made at the first call, and the rest in one run.
            ValueId first = body.first;
            while (module_[first].opcode == Native::Parameter) {
                first = module_[first].next;
            }
            sweep(first.index(), body.last.index() + 1);
        }
    }

private:
    bool is_descriptor(ir::TypeId type) const {
        return type && (is_handle(module_.types[type]) || points_into_descriptor(module_.types[type]));
    }

    void sweep(uint32_t first, uint32_t end) {
        for (uint32_t index = first; index < end; ++index) {
            ir::Instruction& instruction = module_[ValueId(index)];
            varies_[index] = instruction.flags.has(Flag::NonUniform) || inherits(module_, instruction, varies_);
            if (varies_[index] && instruction.opcode == Native::Exit) {
                varies_[instruction.operands[0].word] = true;
            }
            if (varies_[index] && is_descriptor(instruction.type)) {
                instruction.flags.add(Flag::NonUniform);
            }
            if (instruction.opcode == Op::AccessChain) {
                require_indexing(module_, instruction);
            } else if (instruction.opcode == Native::Call) {
                mark_parameters(instruction.operands[0].function(), instruction.operands.subspan(1));
            }
        }
    }

    /// A descriptor keeps its mark in the callee, since that is where it is accessed.
    void mark_parameters(ir::FunctionId callee, ir::Operands arguments) {
        ValueId id = module_[module_[callee].body].first;
        bool has_changed = false;
        for (const ir::Operand& argument : arguments) {
            ir::Instruction& parameter = module_[id];
            if (varies_[argument.word] && is_descriptor(parameter.type) && !parameter.flags.has(Flag::NonUniform)) {
                parameter.flags.add(Flag::NonUniform);
                varies_[id.index()] = true;
                has_changed = true;
            }
            id = parameter.next;
        }
        if (has_changed) {
            callees_.push_back(arena_, callee);
        }
    }

    ir::Module& module_;
    Arena& arena_;
    std::span<bool> varies_;
    ArenaVector<ir::FunctionId> callees_;  ///< Those with a parameter that was marked since they were swept.
};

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
    Propagation(module, scratch).run();
}

}  // namespace sheen::lower
