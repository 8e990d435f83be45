#include "passes/analysis/pointers.h"

#include <algorithm>

#include "passes/analysis/declarations.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::TypeKind;
using ir::ValueId;
using spirv::Decoration;
using spirv::Op;
using spirv::StorageClass;

bool is_declared_ordered(const ir::Declaration* declaration) {
    return has_decoration(declaration, Decoration::Volatile) || has_decoration(declaration, Decoration::Coherent);
}

/// A qualifier of a block stands on its variable, or on each of its members.
bool is_block_qualified(const ir::Module& module, ValueId variable, Decoration kind) {
    if (is_decorated(module, variable, kind)) {
        return true;
    }
    const ir::Struct* block = interface_block_of(module, variable);
    return block != nullptr && std::all_of(block->members.begin(), block->members.end(), [&](const ir::Member& member) {
               return has_decoration(&member.declaration, kind);
           });
}

/// Demotion changes the first, and an accepted intersection the second, whether or not they are declared volatile.
bool is_changing_input(const ir::Module& module, ValueId variable) {
    const OptionalNumber builtin = decoration_number(module, variable, Decoration::BuiltIn);
    return builtin == static_cast<uint32_t>(spirv::BuiltIn::HelperInvocation) ||
           builtin == static_cast<uint32_t>(spirv::BuiltIn::RayTmaxKHR);
}

bool is_read_only(StorageClass storage) {
    return storage == StorageClass::UniformConstant || storage == StorageClass::Uniform ||
           storage == StorageClass::PushConstant || storage == StorageClass::ShaderRecordBufferKHR;
}

/// The memory operands or the image operands of an access.
template <typename Mask>
Mask mask_of(const ir::Instruction& access) {
    for (const ir::Operand& operand : access.operands) {
        if (operand.kind == ir::OperandKind::Literal) {
            return static_cast<Mask>(operand.word);
        }
    }
    return Mask::None;
}

bool has_ordering_memory_operands(const ir::Instruction& access) {
    using enum spirv::MemoryAccess;
    return has_any(mask_of<spirv::MemoryAccess>(access),
                   Volatile | MakePointerAvailable | MakePointerVisible | NonPrivatePointer);
}

bool has_ordering_image_operands(const ir::Instruction& access) {
    using enum spirv::ImageOperands;
    return has_any(mask_of<spirv::ImageOperands>(access),
                   VolatileTexel | MakeTexelAvailable | MakeTexelVisible | NonPrivateTexel);
}

}  // namespace

PointerAnalysis::PointerAnalysis(const ir::Module& module, Arena& arena)
    : module_(module),
      is_type_ordered_(arena.make_array<bool>(module.types.size())),
      is_function_body_(arena.make_array<bool>(module.block_count())),
      is_decorated_inline_(arena.make_array<bool>(module.inline_decorations.empty() ? 0 : module.value_count())),
      origins_(arena.make_array<Origin>(module.value_count())) {
    for (const ir::InlineDecoration& decoration : module.inline_decorations) {
        if (decoration.target.is_value()) {
            is_decorated_inline_[decoration.target.word] = true;
        } else if (decoration.target.kind == ir::OperandKind::Type) {
            is_type_ordered_[decoration.target.word] = true;
        }
    }
    for (uint32_t index = 0; index < module.function_count(); ++index) {
        is_function_body_[module[ir::FunctionId(index)].body.index()] = true;
    }
    find_ordered_types();
}

void PointerAnalysis::find_ordered_types() {
    for (uint32_t index = 0; index < is_type_ordered_.size(); ++index) {
        const ir::Type& type = module_.types[ir::TypeId(index)];
        bool& is_ordered = is_type_ordered_[index];
        if (type.kind == TypeKind::Array) {
            is_ordered = is_type_ordered_[type.element.index()];
        } else if (type.kind == TypeKind::Struct) {
            for (const ir::Member& member : type.structure->members) {
                is_ordered =
                    is_ordered || is_type_ordered_[member.type.index()] || is_declared_ordered(&member.declaration);
            }
        }
    }
}

bool PointerAnalysis::is_decorated_inline(ValueId value) const {
    return value.index() < is_decorated_inline_.size() && is_decorated_inline_[value.index()];
}

Origin PointerAnalysis::origin_of(ValueId pointer) const {
    while (derives_pointer(module_[pointer].opcode)) {
        pointer = module_[pointer].operands[0].value();
    }
    if (pointer.index() >= origins_.size()) {
        return classify(pointer);
    }
    Origin& known = origins_[pointer.index()];
    if (!known.root) {
        known = classify(pointer);
    }
    return known;
}

Origin PointerAnalysis::classify(ValueId root) const {
    const ir::Instruction& instruction = module_[root];
    const ir::Type& type = module_.type_of(root);
    if (type.kind != TypeKind::Pointer) {
        return {.root = root, .is_ordered = true};
    }
    Origin origin = {.root = root, .is_traced = true, .may_overlap = true};
    const bool is_type_ordered =
        type.element.index() < is_type_ordered_.size() && is_type_ordered_[type.element.index()];
    origin.is_ordered = is_type_ordered || is_declared_ordered(module_.declaration(root)) || is_decorated_inline(root);
    const bool is_argument = instruction.opcode == Native::Parameter && instruction.block &&
                             instruction.block.index() < is_function_body_.size() &&
                             is_function_body_[instruction.block.index()];
    if (is_read_only(type.storage)) {
        origin.space = Space::ReadOnly;
    } else if (instruction.opcode == Native::Variable) {
        return classify_variable(origin);
    } else if (type.is_address() || type.storage == StorageClass::Image) {
        origin.space = Space::Buffer;
    } else if (is_argument && type.storage == StorageClass::Function) {
        origin.space = Space::Argument;
    } else {
        origin.is_traced = false;
        origin.is_ordered =
            origin.is_ordered || (type.storage != StorageClass::Function && type.storage != StorageClass::Private);
    }
    return origin;
}

Origin PointerAnalysis::classify_variable(Origin origin) const {
    const ValueId variable = origin.root;
    origin.may_overlap = is_decorated(module_, variable, Decoration::Aliased);
    switch (module_.type_of(variable).storage) {
        case StorageClass::Function:
            origin.space = Space::Local;
            break;
        case StorageClass::Private:
            origin.space = Space::Private;
            break;
        case StorageClass::Input:
            origin.space = origin.is_ordered || is_changing_input(module_, variable) ? Space::Other : Space::ReadOnly;
            break;
        case StorageClass::Output:
            origin.space = Space::Output;
            break;
        case StorageClass::Workgroup:
        case StorageClass::TaskPayloadWorkgroupEXT:
            origin.space = Space::Workgroup;
            // All blocks of a workgroup start at one address (SPV_KHR_workgroup_memory_explicit_layout).
            origin.may_overlap = origin.may_overlap || interface_block_of(module_, variable) != nullptr;
            break;
        case StorageClass::StorageBuffer:
        case StorageClass::AtomicCounter:
            if (!is_block_qualified(module_, variable, Decoration::Restrict)) {
                origin.space = Space::Buffer;
                origin.may_overlap = true;
            } else if (is_block_qualified(module_, variable, Decoration::NonWritable) && !origin.is_ordered) {
                origin.space = Space::ReadOnly;
            } else {
                origin.space = Space::Restricted;
            }
            break;
        default:
            origin.space = Space::Other;
            origin.may_overlap = true;
            break;
    }
    return origin;
}

bool PointerAnalysis::is_image_ordered(ValueId image) const {
    const ir::Instruction& source = module_[skip_aliases(module_, image)];
    return source.opcode != Op::Load || origin_of(source.operands[0].value()).is_ordered;
}

bool PointerAnalysis::is_ordered(ValueId access) const {
    const ir::Instruction& instruction = module_[access];
    if (instruction.opcode == Native::StoreSwizzle) {
        return origin_of(instruction.operands[0].value()).is_ordered;
    }
    switch (instruction.opcode.as_spirv()) {
        case Op::Load:
        case Op::Store:
        case Op::CooperativeMatrixLoadKHR:
        case Op::CooperativeMatrixStoreKHR: {
            // The qualifiers of an image speak of its texels, not of its descriptor.
            const ValueId pointer = instruction.operands[0].value();
            return has_ordering_memory_operands(instruction) ||
                   (origin_of(pointer).is_ordered && module_.type_of(pointer).storage != StorageClass::UniformConstant);
        }
        case Op::ImageRead:
        case Op::ImageSparseRead:
        case Op::ImageWrite:
            return has_ordering_image_operands(instruction) || is_image_ordered(instruction.operands[0].value());
        default:
            return false;
    }
}

}  // namespace sheen::passes
