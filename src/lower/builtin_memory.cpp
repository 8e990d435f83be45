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

void add_sample(OperandList& operands, ir::ValueId sample) {
    operands.add(ir::literal(spirv::ImageOperands::Sample));
    operands.add(sample);
}

uint32_t constant_word(const front::Expression* argument) {
    return static_cast<uint32_t>(argument->as<front::ConstantExpression>().value.components[0].bits);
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

MemorySemantics memory_of(Intrinsic barrier) {
    switch (barrier) {
        case Intrinsic::MemoryBarrierAtomicCounter:
            return MemorySemantics::AtomicCounterMemory;
        case Intrinsic::MemoryBarrierBuffer:
            return MemorySemantics::UniformMemory;
        case Intrinsic::MemoryBarrierImage:
            return MemorySemantics::ImageMemory;
        case Intrinsic::Barrier:
        case Intrinsic::MemoryBarrierShared:
            return MemorySemantics::WorkgroupMemory;
        default:
            return MemorySemantics::UniformMemory | MemorySemantics::WorkgroupMemory | MemorySemantics::ImageMemory |
                   MemorySemantics::AtomicCounterMemory;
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
    if (call.arguments[0]->type->image.is_multisampled) {
        add_sample(operands, lower_value(context, *call.arguments[call.intrinsic == Intrinsic::SubpassLoad ? 1 : 2]));
    }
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
    if (has_sample) {
        add_sample(operands, sample);
    }
    if (lacks_format(context, operands[0].value())) {
        context.module.require(spirv::Capability::StorageImageWriteWithoutFormat);
    }
    context.builder.emit(Op::ImageWrite, {}, operands.all());
}

ir::ValueId lower_atomic(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode) {
    front::Expressions arguments = call.arguments;
    OperandList operands;
    operands.add(lower_atomic_target(context, arguments));
    operands.add(enumerant(context, Scope::Device));
    operands.add(enumerant(context, MemorySemantics::Relaxed));
    if (opcode == Op::AtomicCompareExchange) {
        const ir::ValueId comparator = lower_value(context, *arguments[0]);
        operands.add(enumerant(context, MemorySemantics::Relaxed));
        operands.add(lower_value(context, *arguments[1]));
        operands.add(comparator);
    } else {
        operands.add_values(context, arguments);
    }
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
    Scope scope = Scope::Device;
    MemorySemantics semantics = MemorySemantics::AcquireRelease | memory_of(intrinsic);
    if (intrinsic == Intrinsic::Barrier && context.unit.language.stage == ShaderStage::TessellationControl) {
        // In this stage, OpControlBarrier orders the outputs without being asked.
        scope = Scope::Invocation;
        semantics = MemorySemantics::None;
    } else if (intrinsic == Intrinsic::Barrier || intrinsic == Intrinsic::GroupMemoryBarrier) {
        scope = Scope::Workgroup;
    }
    OperandList operands;
    if (intrinsic == Intrinsic::Barrier) {
        operands.add(enumerant(context, Scope::Workgroup));
    }
    operands.add(enumerant(context, scope));
    operands.add(enumerant(context, semantics));
    context.builder.emit(intrinsic == Intrinsic::Barrier ? Op::ControlBarrier : Op::MemoryBarrier, {}, operands.all());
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
