#include "lower/builtin_memory.h"

#include "front/builtins/intrinsic.h"
#include "lower/builtin_operands.h"
#include "lower/memory_operands.h"
#include "lower/sparse_access.h"

namespace sheen::lower {
namespace {

using front::Intrinsic;
using spirv::MemorySemantics;
using spirv::Op;
using spirv::Scope;

/// Scopes and semantics are operands that name a constant.
template <typename Enum>
ir::ValueId enumerant(Context& context, Enum value) {
    return context.builder.uint_constant(static_cast<uint32_t>(value));
}

bool lacks_format(const Context& context, ir::ValueId image) {
    return context.module.type_of(image).image.format == spirv::ImageFormat::Unknown;
}

/// `sample` may be none.
void add_image_operands(Context& context, const front::Expression& image, Access access, ir::ValueId sample,
                        OperandList& operands) {
    ir::ValueId scope;
    const spirv::ImageOperands mask = texel_operands(context, image, access, scope) |
                                      (sample ? spirv::ImageOperands::Sample : spirv::ImageOperands::None);
    if (mask != spirv::ImageOperands::None) {
        operands.add(ir::literal(mask));
    }
    for (const ir::ValueId value : {sample, scope}) {
        if (value) {
            operands.add(value);
        }
    }
}

ir::ValueId lower_scope(Context& context, const front::Expression* argument) {
    return scope_operand(context, static_cast<Scope>(constant_word(argument)));
}

/// GLSL has two arguments, the storage and the ordering, for SPIR-V's one operand.
MemorySemantics semantics_of(front::Expressions pair) {
    return static_cast<MemorySemantics>(constant_word(pair[0]) | constant_word(pair[1]));
}

/// Takes the arguments that name the memory off the front of `arguments`.
ir::ValueId lower_atomic_target(Context& context, front::Expressions& arguments) {
    const front::Type& type = *arguments[0]->type;
    const ir::ValueId pointer = lower_pointer(context, *arguments[0]);
    if (type.kind != front::TypeKind::Image) {
        arguments = arguments.subspan(1);
        return pointer;
    }
    const bool has_sample = type.image.is_multisampled;
    const ir::ValueId position = lower_value(context, *arguments[1]);
    const ir::ValueId sample = has_sample ? lower_value(context, *arguments[2]) : context.builder.uint_constant(0);
    arguments = arguments.subspan(has_sample ? 3 : 2);
    const ir::TypeId texel = context.types.pointer(spirv::StorageClass::Image, context.types.numeric(type.scalar));
    return context.builder.emit(Op::ImageTexelPointer, texel, {pointer, position, sample});
}

/// Of the atomics and barriers that name none.
Scope default_scope(const Context& context) {
    return context.unit.uses_vulkan_memory_model() ? Scope::QueueFamily : Scope::Device;
}

size_t atomic_value_count(ir::Opcode opcode) {
    if (opcode == Op::AtomicLoad || opcode == Op::AtomicIIncrement || opcode == Op::AtomicIDecrement) {
        return 0;
    }
    return opcode == Op::AtomicCompareExchange ? 2 : 1;
}

/// Adds the scope and the semantics. `given` are the arguments for them, or none.
void add_atomic_ordering(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode,
                         front::Expressions given, OperandList& operands) {
    const bool is_volatile = context.unit.uses_vulkan_memory_model() &&
                             front::access_modifiers(call.arguments[0]).has(front::Modifier::Volatile);
    const MemorySemantics implied = is_volatile ? MemorySemantics::Volatile : MemorySemantics::Relaxed;
    const front::Expression* target = call.arguments[0];
    const bool is_of_workgroup = target->type->kind == front::TypeKind::AtomicUint &&
                                 front::root_variable(target)->qualifiers.storage == front::Storage::Shared;
    const Scope scope = is_of_workgroup ? Scope::Workgroup : default_scope(context);
    operands.add(given.empty() ? enumerant(context, scope) : lower_scope(context, given[0]));
    operands.add(enumerant(context, given.empty() ? implied : implied | semantics_of(given.subspan(1))));
    if (opcode == Op::AtomicCompareExchange) {
        operands.add(enumerant(context, given.empty() ? implied : implied | semantics_of(given.last(2))));
    }
}

void require_for_atomic(ir::Module& module, ir::Opcode opcode, ScalarKind scalar) {
    using enum spirv::Capability;
    constexpr spirv::Capability for_sums[] = {AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT};
    constexpr spirv::Capability for_extremes[] = {AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT,
                                                  AtomicFloat64MinMaxEXT};
    if (opcode == Op::AtomicFAddEXT) {
        module.require(for_sums[bit_width(scalar) / 32]);
    } else if (opcode == Op::AtomicFMinEXT || opcode == Op::AtomicFMaxEXT) {
        module.require(for_extremes[bit_width(scalar) / 32]);
    } else if (is_integer(scalar) && bit_width(scalar) == 64) {
        module.require(Int64Atomics);
    }
}

MemorySemantics memory_of(const Context& context, Intrinsic barrier) {
    constexpr MemorySemantics all =
        MemorySemantics::UniformMemory | MemorySemantics::WorkgroupMemory | MemorySemantics::ImageMemory;
    switch (barrier) {
        case Intrinsic::MemoryBarrierAtomicCounter:
            return MemorySemantics::AtomicCounterMemory;
        case Intrinsic::StorageBarrier:
        case Intrinsic::MemoryBarrierBuffer:
        case Intrinsic::SubgroupMemoryBarrierBuffer:
            return MemorySemantics::UniformMemory;
        case Intrinsic::MemoryBarrierImage:
        case Intrinsic::SubgroupMemoryBarrierImage:
            return MemorySemantics::ImageMemory;
        case Intrinsic::Barrier:
        case Intrinsic::MemoryBarrierShared:
        case Intrinsic::SubgroupMemoryBarrierShared:
            return MemorySemantics::WorkgroupMemory;
        default:
            return context.unit.uses_vulkan_memory_model() ? all : all | MemorySemantics::AtomicCounterMemory;
    }
}

}  // namespace

ir::ValueId lower_image_load(Context& context, const front::BuiltinCallExpression& call) {
    const ir::ValueId image = lower_value(context, *call.arguments[0]);
    OperandList operands;
    operands.add(image);
    if (call.intrinsic == Intrinsic::SubpassLoad) {
        // The coordinates count from the fragment's own.
        operands.add(context.builder.zero(context.types.numeric(ScalarKind::Int32, 2)));
    } else {
        operands.add(lower_value(context, *call.arguments[1]));
        if (lacks_format(context, image)) {
            context.module.require(spirv::Capability::StorageImageReadWithoutFormat);
        }
    }
    ir::ValueId sample;
    if (call.arguments[0]->type->image.is_multisampled) {
        sample = lower_value(context, *call.arguments[call.intrinsic == Intrinsic::SubpassLoad ? 1 : 2]);
    }
    add_image_operands(context, *call.arguments[0], Access::Load, sample, operands);
    if (call.intrinsic == Intrinsic::SparseImageLoad) {
        const SparseTexel texel = lower_sparse_texel(context, call, call.arguments.size() - 1);
        return emit_sparse_access(context, Op::ImageRead, operands.all(), texel);
    }
    return context.builder.emit(Op::ImageRead, result_type(context, call), operands.all());
}

void lower_image_store(Context& context, const front::BuiltinCallExpression& call) {
    const bool has_sample = call.arguments[0]->type->image.is_multisampled;
    OperandList operands;
    operands.add_values(context, call.arguments.first(2));
    const ir::ValueId sample = has_sample ? lower_value(context, *call.arguments[2]) : ir::ValueId();
    operands.add(lower_value(context, *call.arguments.back()));
    add_image_operands(context, *call.arguments[0], Access::Store, sample, operands);
    if (lacks_format(context, operands[0].value())) {
        context.module.require(spirv::Capability::StorageImageWriteWithoutFormat);
    }
    context.builder.emit(Op::ImageWrite, {}, operands.all());
}

ir::ValueId lower_atomic(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode) {
    front::Expressions arguments = call.arguments;
    OperandList operands;
    operands.add(lower_atomic_target(context, arguments));
    const size_t value_count = atomic_value_count(opcode);
    add_atomic_ordering(context, call, opcode, arguments.subspan(value_count), operands);
    if (opcode == Op::AtomicCompareExchange) {
        const ir::ValueId comparator = lower_value(context, *arguments[0]);
        operands.add(lower_value(context, *arguments[1]));
        operands.add(comparator);
    } else {
        operands.add_values(context, arguments.first(value_count));
    }
    require_for_atomic(context.module, opcode, call.arguments[0]->type->scalar);
    if (call.arguments[0]->type->kind == front::TypeKind::AtomicCounter && !arguments.empty()) {
        // Only recent grammars make the second imply the first, so older validators and drivers need both.
        context.module.require(spirv::Capability::AtomicStorage);
        context.module.require(spirv::Capability::AtomicStorageOps);
    }
    const ir::TypeId type = result_type(context, call);
    const ir::ValueId before = context.builder.emit(opcode, type, operands.all());
    if (call.intrinsic == Intrinsic::AtomicCounterDecrement) {
        // It alone returns the value that it leaves behind.
        return context.builder.emit(Op::ISub, type, {before, context.builder.one(type)});
    }
    return before;
}

void lower_barrier(Context& context, Intrinsic intrinsic) {
    const bool is_of_subgroup =
        intrinsic >= Intrinsic::SubgroupBarrier && intrinsic <= Intrinsic::SubgroupMemoryBarrierImage;
    const bool is_of_workgroup = intrinsic == Intrinsic::Barrier || intrinsic == Intrinsic::StorageBarrier;
    const bool waits = is_of_workgroup || intrinsic == Intrinsic::SubgroupBarrier;
    Scope scope = default_scope(context);
    if (is_of_subgroup) {
        scope = Scope::Subgroup;
        context.module.require(spirv::Capability::GroupNonUniform);
    } else if (is_of_workgroup || intrinsic == Intrinsic::GroupMemoryBarrier) {
        scope = Scope::Workgroup;
    }
    OperandList operands;
    if (waits) {
        operands.add(enumerant(context, scope));
    }
    MemorySemantics semantics = MemorySemantics::AcquireRelease | memory_of(context, intrinsic);
    if (intrinsic == Intrinsic::Barrier && context.unit.language.stage == ShaderStage::TessellationControl) {
        // In the older model, OpControlBarrier orders this stage's outputs without being asked.
        const bool must_ask = context.unit.uses_vulkan_memory_model();
        scope = must_ask ? Scope::Workgroup : Scope::Invocation;
        semantics = must_ask ? MemorySemantics::AcquireRelease | MemorySemantics::OutputMemory : MemorySemantics::None;
    }
    operands.add(enumerant(context, scope));
    operands.add(enumerant(context, semantics));
    context.builder.emit(waits ? Op::ControlBarrier : Op::MemoryBarrier, {}, operands.all());
}

void lower_scoped_barrier(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode) {
    OperandList operands;
    if (opcode == Op::ControlBarrier) {
        operands.add(enumerant(context, constant_word(call.arguments[0])));
    }
    operands.add(lower_scope(context, call.arguments.last(3)[0]));
    operands.add(enumerant(context, semantics_of(call.arguments.last(2))));
    context.builder.emit(opcode, {}, operands.all());
}

}  // namespace sheen::lower
