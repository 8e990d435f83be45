#include "lower/variables.h"

#include "front/builtins/builtin_variable.h"
#include "lower/builtin_subgroup.h"
#include "lower/decorations.h"
#include "lower/inline_spirv.h"
#include "lower/shared_blocks.h"
#include "lower/types.h"

namespace sheen::lower {
namespace {

using front::BuiltinVariable;
using front::Constness;
using front::Storage;
using spirv::StorageClass;

constexpr diag::Error decorated_alias{
    "decorated-alias", "'{}' is only another name for a specialization constant; decorate that constant instead"};

StorageClass uniform_class(const front::Type* innermost) {
    if (innermost->kind == front::TypeKind::AtomicCounter) {
        return StorageClass::AtomicCounter;
    }
    return front::is_block(innermost) ? StorageClass::Uniform : StorageClass::UniformConstant;
}

StorageClass storage_class_of(const front::Variable& variable) {
    // The bounding box is a hint that SPIR-V cannot pass on.
    if (variable.qualifiers.builtin == BuiltinVariable::BoundingBox) {
        return StorageClass::Private;
    }
    switch (variable.qualifiers.storage) {
        case Storage::Input:
            return StorageClass::Input;
        case Storage::Output:
            return StorageClass::Output;
        case Storage::Uniform:
            return uniform_class(front::innermost_element(variable.type));
        case Storage::Buffer:
            return StorageClass::StorageBuffer;
        case Storage::PushConstant:
            return StorageClass::PushConstant;
        case Storage::ShaderRecord:
            return StorageClass::ShaderRecordBufferKHR;
        case Storage::RayPayload:
            return StorageClass::RayPayloadKHR;
        case Storage::IncomingRayPayload:
            return StorageClass::IncomingRayPayloadKHR;
        case Storage::CallableData:
            return StorageClass::CallableDataKHR;
        case Storage::IncomingCallableData:
            return StorageClass::IncomingCallableDataKHR;
        case Storage::HitAttribute:
            return StorageClass::HitAttributeKHR;
        case Storage::Shared:
            return StorageClass::Workgroup;
        case Storage::TaskPayload:
            return StorageClass::TaskPayloadWorkgroupEXT;
        default:
            return StorageClass::Private;
    }
}

/// `operand` may be none.
ir::ValueId add_global(Context& context, ir::Native opcode, ir::TypeId type, ir::ValueId operand, Span span) {
    const ir::Operand operands[] = {operand};
    const ir::ValueId id = context.module.add(opcode, type, ir::Operands(operands, operand ? 1 : 0), span);
    context.module.insert(id, context.module.globals);
    return id;
}

bool has_static_initializer(const front::Variable& variable) {
    const front::Expression* initializer = variable.initializer;
    return initializer != nullptr &&
           (initializer->constness != Constness::Runtime || front::is_null_value(*initializer));
}

void declare_global(Context& context, const front::Variable& variable) {
    const front::SpirvClause* inline_class = front::spirv_storage_class(variable.qualifiers);
    const StorageClass storage =
        inline_class != nullptr ? lower_inline_storage_class(context, *inline_class) : storage_class_of(variable);
    const ir::TypeId type = context.types.pointer(storage, lower_global_type(context, variable));
    const ir::ValueId initial =
        has_static_initializer(variable) ? lower_value(context, *variable.initializer) : ir::ValueId();
    DecorationList decorations;
    if (storage != StorageClass::Private) {
        decorate_global(context, variable, decorations);
    }
    if (variable.qualifiers.storage == Storage::Shared && front::is_block(variable.type)) {
        describe_shared_block(context, variable, decorations);
    }
    if (variable.type->is_unsized_array()) {
        context.module.require(spirv::Capability::RuntimeDescriptorArray);
    }
    bind(context, variable, add_global(context, ir::Native::Variable, type, initial, variable.name.span),
         decorations.view());
}

/// GL_ARB_shader_ballot has other names for these variables, and sees a mask as a `uint64_t`.
void declare_subgroup_variable(Context& context, front::Variable variable) {
    context.variables[variable.index] = prepare_subgroup_variable(context, variable);
    if (variable.type->scalar == ScalarKind::Uint64) {
        variable.type = front::numeric_type(ScalarKind::Uint32, 4);
    }
    if (!context.variables[variable.index]) {
        declare_global(context, variable);
    }
}

/// Equal operations on constants are one value, and a decoration belongs to one name.
ir::ValueId unshared(Context& context, const front::Variable& variable, ir::ValueId value) {
    ir::Module& module = context.module;
    const ir::Instruction shared = module[value];
    if (shared.opcode == ir::Native::SpecializationConstant || module.is_constant(value)) {
        context.diagnostics.report(decorated_alias, variable.name.span, variable.name.text);
        return value;
    }
    const ir::ValueId own = module.add(shared.opcode, shared.type, shared.operands, variable.name.span);
    module.insert(own, module.globals);
    return own;
}

ir::ValueId lower_specialization(Context& context, const front::Variable& variable) {
    if (variable.initializer == nullptr) {
        assert(context.workgroup_size);
        return context.workgroup_size;
    }
    ir::ValueId value = lower_value(context, *variable.initializer);
    if (const OptionalNumber id = variable.qualifiers.layout.constant_id) {
        return add_specialization_constant(context, variable.name.text, *id, value, variable.name.span);
    }
    if (variable.qualifiers.spirv != nullptr) {
        value = unshared(context, variable, value);
    }
    if (!context.module.is_constant(value) && context.module.declaration(value) == nullptr) {
        context.module.declare(value, variable.name.text);
    }
    return value;
}

/// A built-in. SkSL's second colour is a plain output, but it asks as much of the device.
bool is_declared_on_use(const Context& context, const front::Variable& variable) {
    return variable.qualifiers.builtin != BuiltinVariable::None ||
           (context.unit.language.is_sksl() && variable.name.text == "sk_SecondaryFragColor");
}

}  // namespace

void lower_globals(Context& context) {
    for (const front::Variable* variable : context.unit.globals) {
        if (variable->constness != Constness::Constant && !is_declared_on_use(context, *variable)) {
            binding_of(context, *variable);
        } else if (variable->qualifiers.layout.xfb_offset) {
            declare_global(context, *variable);
        }
    }
}

void run_global_initializers(Context& context) {
    for (const front::Variable* variable : context.unit.globals) {
        if (variable->constness == Constness::Runtime && variable->initializer != nullptr &&
            !has_static_initializer(*variable)) {
            const ir::ValueId value = lower_value(context, *variable->initializer);
            context.builder.store(context.variables[variable->index], value);
        }
    }
}

void declare_local(Context& context, const front::Variable& variable) {
    if (variable.constness == Constness::Specialization) {
        binding_of(context, variable);
        return;
    }
    context.builder.span = variable.name.span;
    bind(context, variable, context.builder.local_variable(lower_type(context, variable.type)));
}

void bind(Context& context, const front::Variable& variable, ir::ValueId value,
          std::span<const ir::Decoration> decorations) {
    context.variables[variable.index] = value;
    context.module.declare(value, variable.name.text, decorations);
    if (is_relaxed(variable.type, variable.qualifiers.precision)) {
        context.module[value].flags.add(ir::Flag::Relaxed);
    }
    if (variable.qualifiers.has(front::Modifier::NonUniform)) {
        context.module[value].flags.add(ir::Flag::NonUniform);
        context.has_non_uniform = true;
    }
    if (variable.qualifiers.has(front::Modifier::Restrict) && front::innermost_element(variable.type)->is_reference()) {
        context.module[value].flags.add(ir::Flag::Restrict);
    }
    if (variable.qualifiers.spirv != nullptr) {
        decorate_inline(context, value, *variable.qualifiers.spirv);
    }
    if (variable.qualifiers.has(front::Modifier::Precise) || has_precise_member(context, variable.type)) {
        context.precise_roots.push_back(context.arena, value);
    }
}

ir::ValueId binding_of(Context& context, const front::Variable& variable) {
    if (!context.variables[variable.index]) {
        if (variable.qualifiers.spirv != nullptr) {
            prepare_inline_decorations(context, *variable.qualifiers.spirv);
        }
        if (variable.constness == Constness::Specialization) {
            context.variables[variable.index] = lower_specialization(context, variable);
            if (variable.qualifiers.spirv != nullptr) {
                decorate_inline(context, context.variables[variable.index], *variable.qualifiers.spirv);
            }
        } else if (is_subgroup_variable(variable.qualifiers.builtin)) {
            declare_subgroup_variable(context, variable);
        } else {
            assert(variable.qualifiers.storage != Storage::Local);
            declare_global(context, variable);
        }
    }
    return context.variables[variable.index];
}

ir::ValueId add_specialization_constant(Context& context, std::string_view name, uint32_t id, ir::ValueId initial,
                                        Span span) {
    const ir::ValueId constant =
        add_global(context, ir::Native::SpecializationConstant, context.builder.type_of(initial), initial, span);
    const ir::Decoration decorations[] = {{spirv::Decoration::SpecId, id}};
    context.module.declare(constant, name, decorations);
    return constant;
}

ir::ValueId table_of(Context& context, ir::ValueId constant) {
    while (context.tables.size() <= constant.index()) {
        context.tables.push_back(context.arena, {});
    }
    ir::ValueId& table = context.tables[constant.index()];
    if (!table) {
        const ir::TypeId type = context.types.pointer(StorageClass::Private, context.builder.type_of(constant));
        table = add_global(context, ir::Native::Variable, type, constant, context.builder.span);
    }
    return table;
}

}  // namespace sheen::lower
