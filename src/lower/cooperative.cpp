#include "lower/cooperative.h"

#include "front/builtins/intrinsic.h"
#include "front/tree/parameterized_type.h"
#include "lower/expressions.h"
#include "lower/functions.h"
#include "lower/memory_operands.h"
#include "lower/operand_stack.h"

namespace sheen::lower {
namespace {

using Call = front::BuiltinCallExpression;
using front::Intrinsic;
using spirv::Op;

Op declaration_of(front::TypeKind kind) {
    if (kind == front::TypeKind::CooperativeMatrix) {
        return Op::TypeCooperativeMatrixKHR;
    }
    return kind == front::TypeKind::TensorLayout ? Op::TypeTensorLayoutNV : Op::TypeTensorViewNV;
}

ir::ValueId lower_parameter(Context& context, const front::TypeParameter& parameter, bool is_bool) {
    if (parameter.is_specialized()) {
        return lower_value(context, *parameter.expression);
    }
    return is_bool ? context.builder.bool_constant(parameter.value != 0)
                   : context.builder.uint_constant(parameter.value);
}

/// A cooperative matrix like `type`, with other components.
ir::TypeId with_component(Context& context, ir::TypeId type, ScalarKind scalar) {
    const ir::ValueId parameters = context.types[type].length;
    return context.types.parameterized(context.types.numeric(scalar), parameters);
}

ScalarKind unsigned_twin(ScalarKind kind) {
    return is_signed_integer(kind) ? static_cast<ScalarKind>(static_cast<unsigned>(kind) + 1) : kind;
}

/// An instruction, and the components that it gives. If those have the wrong sign, a cast must follow.
struct Conversion {
    Op op;
    ScalarKind result;
};

Conversion conversion_between(ScalarKind from, ScalarKind to, bool changes_use) {
    if (from == to || (is_integer(from) && is_integer(to) && bit_width(from) == bit_width(to))) {
        return changes_use ? Conversion{Op::CooperativeMatrixConvertNV, from} : Conversion{Op::Bitcast, to};
    }
    if (is_float(from) && is_float(to)) {
        return {Op::FConvert, to};
    }
    if (is_float(from)) {
        return {is_signed_integer(to) ? Op::ConvertFToS : Op::ConvertFToU, to};
    }
    if (is_float(to)) {
        return {is_signed_integer(from) ? Op::ConvertSToF : Op::ConvertUToF, to};
    }
    return is_signed_integer(from) ? Conversion{Op::SConvert, to} : Conversion{Op::UConvert, unsigned_twin(to)};
}

ir::Operand lower_operand(Context& context, const front::Expression* argument) {
    if (const auto* name = argument->get_if<front::FunctionNameExpression>()) {
        return lower_callback(context, *name->function);
    }
    return lower_value(context, *argument);
}

/// The memory operands, whose mask is there even if it is empty.
void add_access(Context& context, const Place& element, Access access, StackedOperands& operands) {
    OperandList memory;
    add_memory_operands(context, element.memory, access, memory);
    if (memory.all().empty()) {
        memory.add(ir::literal(spirv::MemoryAccess::None));
    }
    for (const ir::Operand& operand : memory.all()) {
        operands.add(operand);
    }
}

ir::ValueId lower_length(Context& context, const Call& call, ir::Opcode opcode) {
    const front::Expression& matrix = *call.arguments[0];
    if (matrix.has_side_effects) {
        lower_effects(context, matrix);
    }
    const ir::TypeId type = lower_type(context, matrix.type);
    const ir::ValueId length = context.builder.emit(opcode, context.types.numeric(ScalarKind::Uint32), {type});
    return context.builder.convert(length, ScalarKind::Int32);
}

/// The operands of a load or a store from the layout on.
void add_addressing(Context& context, const Call& call, const Place& element, Access access,
                    StackedOperands& operands) {
    if (call.intrinsic == Intrinsic::CoopMatLoad || call.intrinsic == Intrinsic::CoopMatStore) {
        const ir::ValueId stride = lower_value(context, *call.arguments[2]);
        operands.add(lower_value(context, *call.arguments[3]));
        operands.add(stride);
        add_access(context, element, access, operands);
        return;
    }
    operands.add(lower_value(context, *call.arguments[2]));
    add_access(context, element, access, operands);
    const front::Expressions options = call.arguments.subspan(3);
    auto mask = spirv::TensorAddressingOperands::None;
    for (const front::Expression* option : options) {
        const bool decodes = option->kind == front::ExpressionKind::FunctionName;
        mask = mask |
               (decodes ? spirv::TensorAddressingOperands::DecodeFunc : spirv::TensorAddressingOperands::TensorView);
        if (decodes) {
            context.module.require(spirv::Capability::CooperativeMatrixBlockLoadsNV);
        }
    }
    operands.add(ir::literal(mask));
    for (const front::Expression* option : options) {
        operands.add(lower_operand(context, option));
    }
}

void lower_load(Context& context, const Call& call, ir::Opcode opcode) {
    const Place target = lower_place(context, *call.arguments[0]);
    // A view's clipping leaves some components as they were.
    const ir::ValueId before = call.intrinsic == Intrinsic::CoopMatLoadTensor ? load(context, target) : ir::ValueId();
    const Place element = lower_place(context, *call.arguments[1]);
    StackedOperands operands(context);
    operands.add(element.pointer);
    if (before) {
        operands.add(before);
    }
    add_addressing(context, call, element, Access::Load, operands);
    const ir::TypeId type = lower_type(context, target.type);
    store(context, target, context.builder.emit(opcode, type, operands.view()));
}

void lower_store(Context& context, const Call& call, ir::Opcode opcode) {
    const ir::ValueId matrix = lower_value(context, *call.arguments[0]);
    const Place element = lower_place(context, *call.arguments[1]);
    StackedOperands operands(context);
    operands.add(element.pointer);
    operands.add(matrix);
    add_addressing(context, call, element, Access::Store, operands);
    context.builder.emit(opcode, {}, operands.view());
}

/// The low bits say, for A, B, C and the result in turn, that its integers are signed.
uint32_t matrix_operands(const Call& call) {
    const front::Type* matrices[] = {call.arguments[0]->type, call.arguments[1]->type, call.type, call.type};
    uint32_t mask = call.arguments.size() > 3 ? constant_word(call.arguments[3]) : 0;
    uint32_t bit = 1;
    for (const front::Type* matrix : matrices) {
        if (is_signed_integer(matrix->scalar)) {
            mask |= bit;
        } else if (is_float(matrix->scalar)) {
            mask &= ~bit;
        }
        bit <<= 1U;
    }
    return mask;
}

ir::ValueId lower_multiply_add(Context& context, const Call& call, ir::Opcode opcode) {
    OperandList operands;
    operands.add_values(context, call.arguments.first(3));
    if (const uint32_t mask = matrix_operands(call); mask != 0) {
        operands.add(ir::literal(mask));
    }
    return context.builder.emit(opcode, result_type(context, call), operands.all());
}

/// A function whose first argument takes the instruction's result.
void lower_into_first(Context& context, const Call& call, ir::Opcode opcode) {
    const Place target = lower_place(context, *call.arguments[0]);
    StackedOperands operands(context);
    for (size_t index = 1; index < call.arguments.size(); ++index) {
        const front::Expression* argument = call.arguments[index];
        const bool is_mask = call.intrinsic == Intrinsic::CoopMatReduce && index == 2;
        operands.add(is_mask ? ir::literal(constant_word(argument)) : lower_operand(context, argument));
    }
    const ir::TypeId type = lower_type(context, target.type);
    store(context, target, context.builder.emit(opcode, type, operands.view()));
}

ir::ValueId lower_tensor_operation(Context& context, const Call& call, ir::Opcode opcode) {
    const ir::TypeId type = lower_type(context, call.type);
    StackedOperands operands(context);
    for (const front::Expression* argument : call.arguments) {
        operands.add(lower_value(context, *argument));
    }
    return context.builder.emit(opcode, type, operands.view());
}

}  // namespace

ir::TypeId lower_parameterized_type(Context& context, const front::Type* type) {
    ir::ValueId parameters = context.memo.find(type, {});
    if (!parameters) {
        const front::ParameterizedType& source = front::as_parameterized(type);
        OperandList operands;
        for (size_t index = 0; index < source.parameters.size(); ++index) {
            operands.add(lower_parameter(context, source.parameters[index], source.is_bool_parameter(index)));
        }
        parameters = context.module.intern(declaration_of(type->kind), {}, operands.all());
        context.memo.add(type, {}, parameters);
    }
    const ir::TypeId component = type->is_cooperative_matrix() ? lower_type(context, type->element) : ir::TypeId();
    return context.types.parameterized(component, parameters);
}

ir::ValueId lower_cooperative_constructor(Context& context, const front::ConstructorExpression& constructor) {
    ir::Builder& builder = context.builder;
    const front::Type* from = constructor.arguments[0]->type;
    const front::Type* to = constructor.type;
    const ir::TypeId type = lower_type(context, to);
    const ir::ValueId value = lower_value(context, *constructor.arguments[0]);
    if (from->is_scalar()) {
        const ir::Operand parts[] = {value};
        return builder.composite(type, parts);
    }
    if (builder.type_of(value) == type) {
        return value;
    }
    const bool changes_use = front::shape_of(from).use.value != front::shape_of(to).use.value;
    if (changes_use) {
        context.module.require(spirv::Capability::CooperativeMatrixConversionsNV);
    }
    const Conversion conversion = conversion_between(from->scalar, to->scalar, changes_use);
    const ir::ValueId converted =
        builder.emit(conversion.op, with_component(context, type, conversion.result), {value});
    return conversion.result == to->scalar ? converted : builder.emit(Op::Bitcast, type, {converted});
}

ir::ValueId lower_cooperative_call(Context& context, const Call& call, ir::Opcode opcode) {
    switch (call.intrinsic) {
        case Intrinsic::CoopMatLength:
            return lower_length(context, call, opcode);
        case Intrinsic::CoopMatMulAdd:
            return lower_multiply_add(context, call, opcode);
        case Intrinsic::CoopMatLoad:
        case Intrinsic::CoopMatLoadTensor:
            lower_load(context, call, opcode);
            return {};
        case Intrinsic::CoopMatStore:
        case Intrinsic::CoopMatStoreTensor:
            lower_store(context, call, opcode);
            return {};
        case Intrinsic::CoopMatReduce:
        case Intrinsic::CoopMatPerElement:
        case Intrinsic::CoopMatTranspose:
            lower_into_first(context, call, opcode);
            return {};
        default:
            return lower_tensor_operation(context, call, opcode);
    }
}

}  // namespace sheen::lower
