#include "lower/cooperative.h"
#include "lower/expressions.h"
#include "lower/operand_stack.h"

// Constructors and conversions (GLSL 4.60, section 5.4).

namespace sheen::lower {
namespace {

bool has_matrix_argument(const front::ConstructorExpression& constructor) {
    for (const front::Expression* argument : constructor.arguments) {
        if (argument->type->is_matrix()) {
            return true;
        }
    }
    return false;
}

bool has_only_columns(const front::ConstructorExpression& constructor) {
    const front::Type* column = front::indexed_type(constructor.type);
    for (const front::Expression* argument : constructor.arguments) {
        if (argument->type != column) {
            return false;
        }
    }
    return true;
}

ir::ValueId construct_vector(Context& context, const front::ConstructorExpression& constructor) {
    constexpr uint8_t in_order[] = {0, 1, 2, 3};
    ir::Builder& builder = context.builder;
    const front::Type* type = constructor.type;
    StackedOperands parts(context);
    unsigned missing = type->rows;
    for (const front::Expression* argument : constructor.arguments) {
        const unsigned count = argument->type->rows < missing ? argument->type->rows : missing;
        const ir::ValueId taken = builder.swizzle(lower_value(context, *argument), std::span(in_order, count));
        const ir::ValueId part = builder.convert(taken, type->scalar);
        missing -= count;
        if (constructor.arguments.size() == 1) {
            return builder.splat(part, type->rows);
        }
        if (count == 1 || !builder.is_global()) {
            parts.add(part);
            continue;
        }
        // OpSpecConstantComposite takes one operand for each component.
        for (unsigned index = 0; index < count; ++index) {
            parts.add(builder.extract(part, index));
        }
    }
    return builder.composite(lower_type(context, type), parts.view());
}

ir::ValueId null_value(Context& context, const front::Type* type) {
    const ir::TypeId lowered_type = lower_type(context, type);
    ir::Builder among_globals(context.module);
    among_globals.position = {context.module.globals};
    return among_globals.emit(spirv::Op::ConstantNull, lowered_type);
}

}  // namespace

ir::ValueId lower_constructor(Context& context, const front::ConstructorExpression& constructor) {
    const front::Type* type = constructor.type;
    if (constructor.arguments.empty()) {
        return null_value(context, type);
    }
    if ((type->is_scalar() || type->is_vector()) && !has_matrix_argument(constructor)) {
        return construct_vector(context, constructor);
    }
    if (type->is_cooperative_matrix()) {
        return lower_cooperative_constructor(context, constructor);
    }
    StackedOperands arguments(context);
    for (const front::Expression* argument : constructor.arguments) {
        arguments.add(lower_value(context, *argument));
    }
    const ir::TypeId lowered_type = lower_type(context, type);
    if (type->kind == front::TypeKind::AccelerationStructure) {
        return context.builder.emit(spirv::Op::ConvertUToAccelerationStructureKHR, lowered_type, arguments.view());
    }
    if (type->is_opaque()) {
        return context.builder.emit(spirv::Op::SampledImage, lowered_type, arguments.view());
    }
    if (!type->has_components() || (type->is_matrix() && has_only_columns(constructor))) {
        return context.builder.composite(lowered_type, arguments.view());
    }
    return context.builder.emit(ir::Native::Construct, lowered_type, arguments.view());
}

ir::ValueId convert(Context& context, ir::ValueId value, ScalarKind to) {
    const ir::Type type = context.module.type_of(value);
    if (type.kind != ir::TypeKind::Matrix || type.scalar == to) {
        return context.builder.convert(value, to);
    }
    const ir::TypeId matrix = context.types.numeric(to, context.types[type.element].count, type.count);
    return context.builder.emit(ir::Native::PerColumn, matrix, {ir::literal(spirv::Op::FConvert), value});
}

}  // namespace sheen::lower
