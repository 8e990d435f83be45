#include "lower/memory_operands.h"

#include <algorithm>

#include "lower/builtin_variables.h"

namespace sheen::lower {
namespace {

using front::Modifier;
using front::Modifiers;
using spirv::MemoryAccess;
using spirv::Scope;
using spirv::StorageClass;

/// A member may be coherent in another scope than its block, and the wider one counts.
Scope widest_scope(Modifiers modifiers) {
    if (modifiers.has(Modifier::DeviceCoherent)) {
        return Scope::Device;
    }
    if (modifiers.has_any({Modifier::Coherent, Modifier::QueueFamilyCoherent, Modifier::Volatile})) {
        return Scope::QueueFamily;
    }
    if (modifiers.has(Modifier::WorkgroupCoherent)) {
        return Scope::Workgroup;
    }
    if (modifiers.has(Modifier::ShaderCallCoherent)) {
        return Scope::ShaderCallKHR;
    }
    return modifiers.has(Modifier::SubgroupCoherent) ? Scope::Subgroup : Scope::Invocation;
}

bool can_be_non_private(StorageClass storage) {
    return storage == StorageClass::Uniform || storage == StorageClass::StorageBuffer ||
           storage == StorageClass::PhysicalStorageBuffer || storage == StorageClass::Workgroup ||
           storage == StorageClass::Image;
}

bool is_volatile_builtin(const Context& context, const front::Expression& expression) {
    const front::Variable* variable = front::root_variable(&expression);
    return variable != nullptr && variable->qualifiers.builtin != front::BuiltinVariable::None &&
           implied_modifiers(context.unit.language, variable->type, variable->qualifiers).has(Modifier::Volatile);
}

}  // namespace

ir::ValueId scope_operand(Context& context, Scope scope) {
    if (scope == Scope::Device && context.unit.uses_vulkan_memory_model()) {
        context.module.require(spirv::Capability::VulkanMemoryModelDeviceScope);
    }
    return context.builder.uint_constant(static_cast<uint32_t>(scope));
}

MemoryOperands memory_model_operands(const Context& context, const front::Expression& expression,
                                     StorageClass storage) {
    if (!can_be_non_private(storage)) {
        return {.mask = is_volatile_builtin(context, expression) ? MemoryAccess::Volatile : MemoryAccess::None};
    }
    Modifiers modifiers = front::access_modifiers(&expression);
    if (storage == StorageClass::Workgroup) {
        modifiers = Modifiers{Modifier::WorkgroupCoherent} | (modifiers & Modifiers{Modifier::Volatile});
    }
    MemoryOperands memory = {.scope = storage == StorageClass::Workgroup ? Scope::Workgroup : widest_scope(modifiers)};
    if (memory.scope != Scope::Invocation) {
        memory.mask =
            MemoryAccess::MakePointerAvailable | MemoryAccess::MakePointerVisible | MemoryAccess::NonPrivatePointer;
    } else if (modifiers.has(Modifier::NonPrivate)) {
        memory.mask = MemoryAccess::NonPrivatePointer;
    }
    if (modifiers.has(Modifier::Volatile)) {
        memory.mask |= MemoryAccess::Volatile;
    }
    return memory;
}

void add_memory_operands(Context& context, const MemoryOperands& memory, Access access, OperandList& operands) {
    if (memory.empty()) {
        return;
    }
    const MemoryAccess unfit =
        access == Access::Load ? MemoryAccess::MakePointerAvailable : MemoryAccess::MakePointerVisible;
    auto mask = static_cast<MemoryAccess>(static_cast<uint32_t>(memory.mask) & ~static_cast<uint32_t>(unfit));
    if (memory.alignment != 0) {
        mask |= MemoryAccess::Aligned;
    }
    operands.add(ir::literal(mask));
    if (memory.alignment != 0) {
        operands.add(ir::literal(memory.alignment));
    }
    if (has_any(mask, MemoryAccess::MakePointerAvailable | MemoryAccess::MakePointerVisible)) {
        operands.add(scope_operand(context, memory.scope));
    }
}

spirv::ImageOperands texel_operands(Context& context, const front::Expression& image, Access access,
                                    ir::ValueId& scope) {
    using enum spirv::ImageOperands;
    spirv::ImageOperands bits = None;
    if (!context.unit.uses_vulkan_memory_model()) {
        return bits;
    }
    const MemoryOperands memory = memory_model_operands(context, image, StorageClass::Image);
    if (memory.scope != Scope::Invocation) {
        bits |= access == Access::Load ? MakeTexelVisible : MakeTexelAvailable;
        scope = scope_operand(context, memory.scope);
    }
    bits |= has_any(memory.mask, MemoryAccess::NonPrivatePointer) ? NonPrivateTexel : None;
    return bits | (has_any(memory.mask, MemoryAccess::Volatile) ? VolatileTexel : None);
}

ir::ValueId load_through(Context& context, ir::ValueId pointer, const MemoryOperands& memory) {
    OperandList operands;
    operands.add(pointer);
    add_memory_operands(context, memory, Access::Load, operands);
    return context.builder.emit(spirv::Op::Load, context.module.type_of(pointer).element, operands.all());
}

void store_through(Context& context, ir::ValueId pointer, ir::ValueId value, const MemoryOperands& memory) {
    OperandList operands;
    operands.add(pointer);
    operands.add(value);
    add_memory_operands(context, memory, Access::Store, operands);
    context.builder.emit(spirv::Op::Store, {}, operands.all());
}

void store_components(Context& context, const Place& place, ir::ValueId value) {
    MemoryOperands memory = place.memory;
    memory.alignment = std::min(memory.alignment, bit_width(context.module.type_of(value).scalar) / 8U);
    for (uint32_t index = 0; index < place.component_count; ++index) {
        const ir::ValueId pointer =
            context.builder.access(place.pointer, context.builder.int_constant(place.components[index]));
        store_through(context, pointer, context.builder.extract(value, index), memory);
    }
}

}  // namespace sheen::lower
