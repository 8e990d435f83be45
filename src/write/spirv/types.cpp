#include <algorithm>

#include "base/hash.h"
#include "write/spirv/inline_spirv.h"
#include "write/spirv/output.h"

namespace sheen::write {
namespace {

using ir::TypeKind;
using spirv::Op;

constexpr Limit struct_members = {16'383, "members in one struct"};
constexpr Limit function_parameters = {255, "parameters of one function"};

/// The operands are worked out by the caller, so whatever they name stands earlier in the section.
template <typename... Words>
uint32_t declare(Output& output, Op op, Words... operands) {
    const uint32_t id = output.new_id();
    const size_t start = output.memory.globals.size();
    output.memory.globals.emit(op, id, operands...);
    return output.module.has_inline_types ? merge_repeated_type(output, start) : id;
}

uint32_t write_scalar(Output& output, ScalarKind scalar) {
    output.memory.requirements.add_for(scalar);
    if (scalar == ScalarKind::Bool) {
        return declare(output, Op::TypeBool);
    }
    if (is_integer(scalar)) {
        return declare(output, Op::TypeInt, bit_width(scalar), is_signed_integer(scalar));
    }
    if (scalar == ScalarKind::BFloat16) {
        return declare(output, Op::TypeFloat, bit_width(scalar), spirv::FPEncoding::BFloat16KHR);
    }
    return declare(output, Op::TypeFloat, bit_width(scalar));
}

uint32_t write_array(Output& output, const ir::Type& type) {
    const uint32_t element = id_of(output, type.element);
    return type.length ? declare(output, Op::TypeArray, element, id_of(output, type.length))
                       : declare(output, Op::TypeRuntimeArray, element);
}

uint32_t write_struct(Output& output, const ir::Struct& structure) {
    output.check(struct_members, structure.members.size());
    const uint32_t id = output.new_id();
    if (!structure.name.empty()) {
        write_name(output, id, structure.name);
    }
    if (structure.role != ir::StructRole::Plain) {
        const bool is_old_buffer = structure.role == ir::StructRole::BufferBlock && !has_storage_buffers(output);
        write_decoration(output, id, {is_old_buffer ? spirv::Decoration::BufferBlock : spirv::Decoration::Block});
    }
    Section& globals = output.memory.globals;
    globals.begin(Op::TypeStruct);
    globals.add(id);
    for (uint32_t index = 0; index < structure.members.size(); ++index) {
        globals.add(id_of(output, structure.members[index].type));
        write_member_annotations(output, id, index, structure.members[index]);
    }
    globals.end();
    return id;
}

uint32_t write_image(Output& output, const ir::Type& type) {
    const ir::ImageType& image = type.image;
    output.memory.requirements.add_for(image);
    if (bit_width(type.scalar) == 64) {
        output.memory.requirements.add(spirv::Capability::Int64ImageEXT);
    }
    const uint32_t depth = image.may_be_depth ? 2 : static_cast<uint32_t>(image.is_depth);
    return declare(output, Op::TypeImage, id_of(output, type.element), image.dimension, depth, image.is_arrayed,
                   image.is_multisampled, image.is_storage ? 2 : 1, image.format);
}

/// Blocks may refer to each other in cycles and in chains of any length. So each reference is declared ahead, and the
/// first one defines all that it leads to, in a loop.
uint32_t write_reference(Output& output, ir::TypeId reference) {
    constexpr spirv::StorageClass storage = spirv::StorageClass::PhysicalStorageBuffer;
    SpirvMemory& memory = output.memory;
    const uint32_t id = declare(output, Op::TypeForwardPointer, storage);
    if (output.version < 0x10500) {
        // The grammar names the EXT one first, which has no bitcast to a vector.
        memory.requirements.add_extension("SPV_KHR_physical_storage_buffer");
    }
    memory.requirements.add(spirv::Capability::PhysicalStorageBufferAddresses);
    output.has_references = true;
    memory.type_ids[reference.index()] = id;
    memory.forward_references.push_back(reference);
    if (memory.forward_references.size() > 1) {
        return id;
    }
    for (size_t index = 0; index < memory.forward_references.size(); ++index) {
        const ir::TypeId next = memory.forward_references[index];
        const uint32_t block = id_of(output, output.module.types[next].element);
        memory.globals.emit(Op::TypePointer, id_of(output, next), storage, block);
    }
    memory.forward_references.clear();
    return id;
}

/// Only a pointer that is older than its target can be part of a cycle.
bool is_reference(const ir::Types& types, ir::TypeId id) {
    const ir::Type& type = types[id];
    const ir::Struct* block = type.is_address() ? types[type.element].structure : nullptr;
    return block != nullptr && (block->role != ir::StructRole::Plain || type.element.index() > id.index());
}

/// A part may be a reference, which leads back to the type itself and writes it.
void write_parts(Output& output, const ir::Type& type) {
    if (type.kind == TypeKind::Array) {
        id_of(output, type.element);
    } else if (type.kind == TypeKind::Struct) {
        for (const ir::Member& member : type.structure->members) {
            id_of(output, member.type);
        }
    }
}

uint32_t write_pointer(Output& output, ir::TypeId pointer) {
    const spirv::StorageClass storage = storage_class_of(output, pointer);
    output.memory.requirements.add_for(spirv::OperandKind::StorageClass, storage);
    output.has_references = output.has_references || storage == spirv::StorageClass::PhysicalStorageBuffer;
    return declare(output, Op::TypePointer, storage, id_of(output, output.module.types[pointer].element));
}

uint32_t write_parameterized(Output& output, const ir::Type& type) {
    const ir::Instruction& parameters = output.module[type.length];
    output.memory.requirements.add_for(parameters.opcode.as_spirv());
    if (type.scalar == ScalarKind::BFloat16) {
        output.memory.requirements.add(spirv::Capability::BFloat16CooperativeMatrixKHR);
    }
    // What the operands name goes into the same section, and must be there first.
    const uint32_t component = type.element ? id_of(output, type.element) : 0;
    for (const ir::Operand& operand : parameters.operands) {
        word_of(output, operand);
    }
    const uint32_t id = output.new_id();
    Section& globals = output.memory.globals;
    globals.begin(parameters.opcode.as_spirv());
    globals.add(id);
    if (type.element) {
        globals.add(component);
    }
    for (const ir::Operand& operand : parameters.operands) {
        globals.add(word_of(output, operand));
    }
    globals.end();
    return id;
}

uint32_t write_new_type(Output& output, ir::TypeId id) {
    const ir::Type& type = output.module.types[id];
    switch (type.kind) {
        case TypeKind::Scalar:
            return write_scalar(output, type.scalar);
        case TypeKind::Vector:
            return declare(output, Op::TypeVector, id_of(output, type.element), type.count);
        case TypeKind::Matrix:
            return declare(output, Op::TypeMatrix, id_of(output, type.element), type.count);
        case TypeKind::CooperativeMatrix:
        case TypeKind::TensorAddressing:
            return write_parameterized(output, type);
        case TypeKind::Array:
            return write_array(output, type);
        case TypeKind::Struct:
            return write_struct(output, *type.structure);
        case TypeKind::Inline:
            return write_inline_type(output, *type.instruction);
        case TypeKind::Pointer:
            return is_reference(output.module.types, id) ? write_reference(output, id) : write_pointer(output, id);
        case TypeKind::Image:
            return write_image(output, type);
        case TypeKind::SampledImage: {
            const uint32_t image = id_of(output, type.element);
            return is_bare_buffer(output, type) ? image : declare(output, Op::TypeSampledImage, image);
        }
        case TypeKind::AccelerationStructure:
            return declare(output, Op::TypeAccelerationStructureKHR);
        case TypeKind::RayQuery:
            return declare(output, Op::TypeRayQueryKHR);
        case TypeKind::Sampler:
            return declare(output, Op::TypeSampler);
        case TypeKind::Void:
            break;
    }
    return declare(output, Op::TypeVoid);
}

}  // namespace

uint32_t write_type(Output& output, ir::TypeId type) {
    write_parts(output, output.module.types[type]);
    if (const uint32_t known = output.memory.type_ids[type.index()]; known != 0) {
        return known;
    }
    const uint32_t id = write_new_type(output, type);
    output.memory.type_ids[type.index()] = id;
    if (const uint32_t stride = output.module.types[type].stride; stride != 0) {
        write_decoration(output, id, {spirv::Decoration::ArrayStride, stride});
    }
    return id;
}

bool is_bare_buffer(const Output& output, const ir::Type& type) {
    return output.version >= 0x10600 && type.image.dimension == spirv::Dim::Buffer;
}

spirv::StorageClass storage_class_of(const Output& output, ir::TypeId pointer) {
    const spirv::StorageClass storage = output.module.types[pointer].storage;
    const bool is_old_buffer = storage == spirv::StorageClass::StorageBuffer && !has_storage_buffers(output);
    return is_old_buffer ? spirv::StorageClass::Uniform : storage;
}

uint32_t write_function_type(Output& output, const ir::Function& function) {
    constexpr size_t head_words = 2;
    std::vector<uint32_t>& types = output.memory.signature;
    types.assign(1, id_of(output, function.result));
    uint64_t hash = mix_hash(0, types.back());
    for (const ir::ValueId id : ir::InstructionsOf(output.module, function.body)) {
        if (output.module[id].opcode != ir::Native::Parameter) {
            break;
        }
        output.span = output.module.span(id);
        types.push_back(id_of(output, output.module[id].type));
        hash = mix_hash(hash, types.back());
    }
    output.check(function_parameters, types.size() - 1);
    Section& globals = output.memory.globals;
    const auto matches = [&](Signature known) {
        const std::span<const uint32_t> words = globals.words().subspan(known.index());
        return words[0] == ((head_words + types.size()) << 16U | static_cast<uint32_t>(Op::TypeFunction)) &&
               std::equal(types.begin(), types.end(), words.begin() + head_words);
    };
    const auto create = [&] {
        const Signature signature(static_cast<uint32_t>(globals.size()));
        globals.begin(Op::TypeFunction);
        globals.add(output.new_id());
        for (const uint32_t type : types) {
            globals.add(type);
        }
        globals.end();
        return signature;
    };
    const Signature signature = output.memory.signatures.intern(hash, matches, create);
    return globals[signature.index() + 1];
}

}  // namespace sheen::write
