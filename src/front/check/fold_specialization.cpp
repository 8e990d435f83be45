#include <algorithm>
#include <vector>

#include "eval/convert.h"
#include "front/check/fold.h"
#include "front/check/fold_parts.h"
#include "front/check/nodes.h"

namespace sheen::front {

namespace {

/// Without the Kernel capability, OpSpecConstantOp has no conversion between floats and other kinds.
bool converts_when_specialized(const Expression* operand, ScalarKind to) {
    return operand->constness == Constness::Constant || is_float(operand->type->scalar) == is_float(to);
}

bool is_specialization_constructor(const ConstructorExpression& constructor) {
    if (!constructor.type->has_components()) {
        return !constructor.type->is_opaque();
    }
    return std::all_of(constructor.arguments.begin(), constructor.arguments.end(), [&](const Expression* argument) {
        return converts_when_specialized(argument, constructor.type->scalar);
    });
}

bool holds_integers_or_bools(const Type* type) {
    return type->has_components() && !is_float(type->scalar);
}

/// Evaluates with stacks of its own, since neither an operator chain nor a chain of names has a bound.
class DefaultEvaluator {
public:
    explicit DefaultEvaluator(Context& context) : context_(context) {}

    Constant evaluate(const Expression& expression) {
        steps_.push_back({&expression});
        while (!steps_.empty()) {
            const Step step = steps_.back();
            steps_.pop_back();
            if (step.has_operands) {
                finish(*step.node);
            } else {
                start(*step.node);
            }
        }
        return value_of(values_.back());
    }

private:
    struct Step {
        const Expression* node = nullptr;
        bool has_operands = false;  ///< Their values are on top of `values_`.
    };

    void start(const Expression& node) {
        if (node.kind == ExpressionKind::Constant) {
            values_.push_back(&node);
        } else if (const auto* name = node.get_if<VariableExpression>()) {
            start_variable(*name);
        } else if (const auto* length = node.get_if<LengthExpression>()) {
            push(node, map_components(context_.arena, node.type, [&](size_t) {
                     return eval::wrap_integer(node.type->scalar, length->array->type->length->value);
                 }));
        } else {
            steps_.push_back({&node, true});
            const Expression* storage[3];
            const Expressions operands = operands_of(node, storage);
            for (size_t index = operands.size(); index > 0; --index) {
                steps_.push_back({operands[index - 1]});
            }
        }
    }

    void start_variable(const VariableExpression& name) {
        const Variable& variable = *name.variable;
        if (variable.known_default != nullptr) {
            values_.push_back(variable.known_default);
        } else if (variable.initializer != nullptr) {
            steps_.push_back({&name, true});
            steps_.push_back({variable.initializer});
        } else {
            push(name, map_components(context_.arena, name.type, [&](size_t axis) {
                     return Scalar{context_.unit.stage_layout.local_size[axis].value_or(1)};
                 }));
        }
    }

    void finish(const Expression& node) {
        if (const auto* name = node.get_if<VariableExpression>()) {
            name->variable->known_default = values_.back();
            return;
        }
        const Expression* storage[3];
        const size_t count = operands_of(node, storage).size();
        const std::optional<Constant> value = fold_operation(context_.arena, node, Expressions(values_).last(count));
        assert(value);
        values_.resize(values_.size() - count);
        push(node, *value);
    }

    void push(const Expression& node, const Constant& value) {
        values_.push_back(make_constant(context_, node.type, value, node.span));
    }

    Context& context_;
    std::vector<Step> steps_;
    std::vector<const Expression*> values_;
};

}  // namespace

bool is_specialization_operation(const Expression& node) {
    switch (node.kind) {
        case ExpressionKind::Unary:
            return node.as<UnaryExpression>().operation == UnaryOperator::Plus || holds_integers_or_bools(node.type);
        case ExpressionKind::Binary: {
            const auto& binary = node.as<BinaryExpression>();
            return binary.operation != BinaryOperator::Comma && holds_integers_or_bools(binary.left->type);
        }
        case ExpressionKind::Conditional:
            // OpSelect takes other types only from SPIR-V 1.4, and the language does not depend on the target.
            return node.type->is_scalar() || node.type->is_vector();
        case ExpressionKind::Conversion:
            return converts_when_specialized(node.as<ConversionExpression>().operand, node.type->scalar);
        case ExpressionKind::Constructor:
            return is_specialization_constructor(node.as<ConstructorExpression>());
        case ExpressionKind::Index:
            return node.as<IndexExpression>().index->constness == Constness::Constant;
        case ExpressionKind::Member:
        case ExpressionKind::Swizzle:
            return true;
        case ExpressionKind::Length:
            return node.as<LengthExpression>().array->type->length->kind == LengthKind::Specialization;
        default:
            return false;
    }
}

bool has_only_specialization_operands(const Expression& node) {
    const Expression* storage[3];
    Constness least = Constness::Constant;
    for (const Expression* operand : operands_of(node, storage)) {
        least = std::min(least, operand->constness);
    }
    return least == Constness::Specialization;
}

Constant default_value(Context& context, const Expression& expression) {
    assert(expression.constness != Constness::Runtime);
    if (const auto* constant = expression.get_if<ConstantExpression>()) {
        return constant->value;
    }
    return DefaultEvaluator(context).evaluate(expression);
}

}  // namespace sheen::front
