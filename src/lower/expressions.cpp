#include "lower/expressions.h"

#include "lower/builtin_call.h"
#include "lower/decorations.h"
#include "lower/functions.h"
#include "lower/non_uniform.h"
#include "lower/references.h"
#include "lower/types.h"

namespace sheen::lower {
namespace {

using front::BinaryOperator;
using front::Constness;
using front::ExpressionKind;
using spirv::Op;

bool is_specialization(const front::Expression& expression) {
    return expression.constness == Constness::Specialization;
}

/// `operand_type` is that of the operand which may be a reference.
ir::ValueId apply(Context& context, BinaryOperator operation, const front::Type* operand_type, ir::ValueId left,
                  ir::ValueId right) {
    return operand_type->is_reference() ? apply_to_references(context, operation, operand_type, left, right)
                                        : apply_binary(context, operation, left, right);
}

ir::ValueId lower_link(Context& context, const front::BinaryExpression& binary, ir::ValueId left) {
    if (binary.operation == BinaryOperator::Comma) {
        return lower_value(context, *binary.right);
    }
    if (binary.operation == BinaryOperator::LogicalAnd || binary.operation == BinaryOperator::LogicalOr) {
        return lower_short_circuit(context, binary, left);
    }
    const ir::ValueId right = lower_value(context, *binary.right);
    const uint32_t first = context.module.value_count();
    context.builder.span = binary.span;
    const front::Type* operand_type = binary.type->is_reference() ? binary.type : binary.left->type;
    const ir::ValueId result = apply(context, binary.operation, operand_type, left, right);
    mark_precision(context, binary, result, first);
    return result;
}

/// `a + b + c + ...` is as deep as it is long, so it is walked in a loop.
ir::ValueId lower_chain(Context& context, const front::BinaryExpression& top) {
    const uint32_t base = context.chain.size();
    const front::BinaryExpression* binary = &top;
    while (binary != nullptr && is_specialization(*binary) == is_specialization(top)) {
        context.chain.push_back(context.arena, binary);
        binary = binary->left->get_if<front::BinaryExpression>();
    }
    ir::ValueId value;
    if (const front::BinaryExpression& first = *context.chain.back(); first.operation == BinaryOperator::Comma) {
        lower_effects(context, *first.left);
    } else {
        value = lower_value(context, *first.left);
    }
    while (context.chain.size() > base) {
        binary = context.chain.back();
        context.chain.pop_back();
        value = lower_link(context, *binary, value);
    }
    return value;
}

ir::ValueId load_operand(Context& context, const front::Expression& target, const Place& place) {
    const uint32_t first = context.module.value_count();
    const ir::ValueId value = load(context, place);
    mark_precision(context, target, value, first);
    return value;
}

ir::ValueId lower_assignment(Context& context, const front::AssignmentExpression& assignment) {
    const Place place = lower_place(context, *assignment.target);
    ir::ValueId value = lower_value(context, *assignment.value);
    context.builder.span = assignment.span;
    if (assignment.is_compound) {
        const uint32_t first = context.module.value_count();
        value = apply(context, assignment.operation, assignment.type, load_operand(context, *assignment.target, place),
                      value);
        if (assignment.value->precision != front::Precision::High) {
            mark_precision(context, *assignment.target, value, first);
        }
    }
    store(context, place, value);
    return value;
}

ir::ValueId lower_increment(Context& context, const front::IncrementExpression& increment) {
    const Place place = lower_place(context, *increment.target);
    context.builder.span = increment.span;
    const uint32_t first = context.module.value_count();
    const ir::ValueId before = load_operand(context, *increment.target, place);
    const ir::ValueId one = context.builder.one(context.types.numeric(increment.type->scalar));
    const ir::ValueId after =
        apply_binary(context, increment.is_decrement ? BinaryOperator::Subtract : BinaryOperator::Add, before, one);
    mark_precision(context, *increment.target, after, first);
    store(context, place, after);
    return increment.is_postfix ? before : after;
}

ir::ValueId lower_length(Context& context, const front::LengthExpression& length) {
    ir::Builder& builder = context.builder;
    const front::ArrayLength& array_length = *length.array->type->length;
    if (array_length.kind != front::LengthKind::Runtime) {
        if (length.has_side_effects) {
            lower_effects(context, *length.array);
        }
        return builder.convert(lower_array_length(context, array_length), ScalarKind::Int32);
    }
    const front::Expression* array = length.array;
    while (array->kind == ExpressionKind::Unary) {
        array = front::access_base(array);
    }
    const auto& member = array->as<front::MemberExpression>();
    const uint32_t first = context.module.value_count();
    ir::ValueId block = lower_pointer(context, *member.base);
    if (array != length.array && block.index() >= first) {
        block = mark_non_uniform(context, block, first);
    }
    const ir::ValueId count =
        builder.emit(Op::ArrayLength, context.types.numeric(ScalarKind::Uint32), {block, ir::literal(member.index)});
    return builder.convert(count, ScalarKind::Int32);
}

/// RelaxedPrecision on a result relaxes the operands too, so `bitCount` of a highp number must not have it, though its
/// result is lowp. A texture's coordinates are not affected.
bool is_relaxed_operation(const front::BuiltinCallExpression& call) {
    for (const front::Expression* argument : call.arguments) {
        if (argument->type->is_opaque()) {
            return true;
        }
        if (argument->precision == front::Precision::High) {
            return false;
        }
    }
    return true;
}

/// In SkSL a conversion may only narrow the precision. What it converts is still computed in full.
bool is_relaxed_operation(const front::ConversionExpression& conversion) {
    return conversion.operand->precision != front::Precision::High &&
           conversion.operand->type->scalar != conversion.type->scalar;
}

ir::ValueId lower_conversion(Context& context, const front::ConversionExpression& conversion) {
    const ir::ValueId operand = lower_value(context, *conversion.operand);
    return conversion.type->is_array() ? operand : convert(context, operand, conversion.type->scalar);
}

/// Whether the expression's precision is that of an operation of its own which no one has marked yet.
bool needs_precision(const front::Expression& expression) {
    switch (expression.kind) {
        case ExpressionKind::Binary:
        case ExpressionKind::Assignment:
        case ExpressionKind::Increment:
            return false;
        case ExpressionKind::BuiltinCall:
            return is_relaxed_operation(expression.as<front::BuiltinCallExpression>());
        case ExpressionKind::Conversion:
            return is_relaxed_operation(expression.as<front::ConversionExpression>());
        default:
            return true;
    }
}

ir::ValueId lower_node(Context& context, const front::Expression& expression) {
    switch (expression.kind) {
        case ExpressionKind::Constant:
            return lower_constant(context, expression.type, expression.as<front::ConstantExpression>().value);
        case ExpressionKind::Variable:
        case ExpressionKind::Index:
        case ExpressionKind::Member:
        case ExpressionKind::Swizzle:
            return lower_access(context, expression);
        case ExpressionKind::Unary:
            return lower_unary(context, expression.as<front::UnaryExpression>());
        case ExpressionKind::Binary:
            return lower_chain(context, expression.as<front::BinaryExpression>());
        case ExpressionKind::Assignment:
            return lower_assignment(context, expression.as<front::AssignmentExpression>());
        case ExpressionKind::Increment:
            return lower_increment(context, expression.as<front::IncrementExpression>());
        case ExpressionKind::Conditional:
            return lower_conditional(context, expression.as<front::ConditionalExpression>());
        case ExpressionKind::Conversion:
            return lower_conversion(context, expression.as<front::ConversionExpression>());
        case ExpressionKind::Constructor:
            return lower_constructor(context, expression.as<front::ConstructorExpression>());
        case ExpressionKind::Length:
            return lower_length(context, expression.as<front::LengthExpression>());
        case ExpressionKind::Call:
            return lower_call(context, expression.as<front::CallExpression>());
        case ExpressionKind::BuiltinCall:
            return lower_builtin_call(context, expression.as<front::BuiltinCallExpression>());
        case ExpressionKind::FunctionName:
        case ExpressionKind::Error:
            break;
    }
    assert(false && "a unit with errors is not lowered");
    return {};
}

ir::ValueId lower_among_globals(Context& context, const front::Expression& expression) {
    ir::Builder& builder = context.builder;
    const ir::Position position = builder.position;
    builder.position = {context.module.globals};
    const ir::ValueId value = lower_node(context, expression);
    builder.position = position;
    return value;
}

}  // namespace

ir::ValueId lower_value(Context& context, const front::Expression& expression) {
    if (is_specialization(expression)) {
        return lower_among_globals(context, expression);
    }
    const Span outer_span = context.builder.span;
    const uint32_t first = context.module.value_count();
    context.builder.span = expression.span;
    const ir::ValueId value = lower_node(context, expression);
    context.builder.span = outer_span;
    if (expression.precision != front::Precision::None && needs_precision(expression)) {
        mark_precision(context, expression, value, first);
    }
    return value;
}

void lower_effects(Context& context, const front::Expression& expression) {
    if (expression.constness == Constness::Constant) {
        return;
    }
    // Naming something must not load it: a block or a run-time array has no value.
    if (is_in_memory(context, expression) && !expression.type->has_components()) {
        lower_place(context, expression);
    } else {
        lower_value(context, expression);
    }
}

void mark_precision(Context& context, const front::Expression& expression, ir::ValueId value, uint32_t first) {
    if (!value || value.index() < first || !is_relaxed(expression.type, expression.precision)) {
        return;
    }
    ir::Instruction& instruction = context.module[value];
    // What is not the latest instruction was only passed on, as the product is in `float(low = high * high)`.
    const bool is_own = !instruction.next || expression.kind == ExpressionKind::Call;
    if (is_own && instruction.block && instruction.block != context.module.globals) {
        instruction.flags.add(ir::Flag::Relaxed);
    }
}

}  // namespace sheen::lower
