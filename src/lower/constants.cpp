#include "eval/convert.h"
#include "lower/context.h"
#include "lower/operand_stack.h"

namespace sheen::lower {

namespace {

ir::ValueId lower_column(ir::Builder& builder, ScalarKind kind, std::span<const Scalar> components) {
    if (components.size() == 1) {
        return builder.constant(kind, components[0]);
    }
    ir::Operand parts[4];
    const auto count = static_cast<unsigned>(components.size());
    for (unsigned index = 0; index < count; ++index) {
        parts[index] = builder.constant(kind, components[index]);
    }
    return builder.composite(builder.types.numeric(kind, count), ir::Operands(parts, count));
}

ir::ValueId lower_matrix(Context& context, const front::Type* type, std::span<const Scalar> components) {
    StackedOperands columns(context);
    for (size_t column = 0; column < type->columns; ++column) {
        columns.add(lower_column(context.builder, type->scalar, components.subspan(column * type->rows, type->rows)));
    }
    return context.builder.composite(lower_type(context, type), columns.view());
}

ir::ValueId lower_aggregate(Context& context, const front::Type* type, const front::Constant* elements) {
    const ir::TypeId lowered_type = lower_type(context, type);
    if (const ir::ValueId known = context.memo.find(elements, lowered_type)) {
        return known;
    }
    StackedOperands parts(context);
    const size_t count = type->is_array() ? type->length->value : type->structure->members.size();
    for (size_t index = 0; index < count; ++index) {
        const front::Type* part = type->is_array() ? type->element : type->structure->members[index].type;
        parts.add(lower_constant(context, part, elements[index]));
    }
    const ir::ValueId value = context.builder.composite(lowered_type, parts.view());
    context.memo.add(elements, lowered_type, value);
    return value;
}

}  // namespace

ir::ValueId lower_constant(Context& context, const front::Type* type, const front::Constant& constant) {
    if (type->flavor == front::Flavor::Literal && is_integer(type->scalar)) {
        // An SkSL literal may be too large for an `int`, since it could have become a `uint`.
        return context.builder.constant(type->scalar, eval::wrap_integer(type->scalar, constant.components[0].bits));
    }
    if (type->is_matrix()) {
        return lower_matrix(context, type, constant.components);
    }
    if (type->has_components()) {
        return lower_column(context.builder, type->scalar, constant.components.first(type->rows));
    }
    if (type->is_cooperative_matrix()) {
        const ir::Operand parts[] = {context.builder.constant(type->scalar, constant.components[0])};
        return context.builder.composite(lower_type(context, type), parts);
    }
    return lower_aggregate(context, type, constant.elements);
}

}  // namespace sheen::lower
