#include "front/check/descriptors.h"

#include "front/check/call_arguments.h"
#include "front/check/nodes.h"

namespace sheen::front {
namespace {

constexpr diag::Error non_uniform_arguments{"non-uniform-arguments", "'nonuniformEXT' takes one value"};

}  // namespace

const Expression* check_non_uniform(Context& context, Expressions arguments, Span span) {
    if (arguments.size() != 1 || arguments[0]->type->is_void()) {
        context.report(non_uniform_arguments, span);
        abandon_arguments(arguments);
        return make_error(context, span);
    }
    const Expression* operand = arguments[0];
    // A constant is the same in every invocation.
    if (operand->is_error() || operand->constness != Constness::Runtime) {
        return operand;
    }
    auto* node = make_node<UnaryExpression>(context, operand->type, span);
    node->operation = UnaryOperator::NonUniform;
    node->operand = operand;
    node->precision = operand->precision;
    add_operand(*node, *operand);
    return finish_node(context, node);
}

bool is_descriptor_array(const Variable& variable) {
    const Storage storage = variable.qualifiers.storage;
    const Type* element = innermost_element(variable.type);
    return variable.type->is_array() && (storage == Storage::Uniform || storage == Storage::Buffer) &&
           (is_block(element) || (element->is_opaque() && element->kind != TypeKind::AtomicCounter));
}

bool is_descriptor_array(const Expression& expression) {
    const Variable* variable = root_variable(&expression);
    return variable != nullptr && variable->type == expression.type && is_descriptor_array(*variable);
}

}  // namespace sheen::front
