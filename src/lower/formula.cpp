#include "lower/formula.h"

#include <algorithm>

#include "eval/convert.h"
#include "lower/builtin_operands.h"

namespace sheen::lower {

using spirv::Op;

struct Formula::Node {
    enum class Kind : uint8_t { Value, Number, Components, Join, Operation };

    Kind kind = Kind::Value;
    const front::Type* type = nullptr;
    ir::ValueId value = {};  ///< None until it is emitted.
    float number = 0;
    uint8_t first_component = 0;
    ir::Opcode opcode = Op::Nop;
    Node* operands[3] = {};
};

Formula::Formula(Context& context, const Node& node) : context_(&context), node_(context.arena.make(node)) {}

Formula::Formula(Context& context, ir::ValueId value, const front::Type* type)
    : Formula(context, Node{.type = type, .value = value}) {}

Formula::Formula(Context& context, const front::Expression& expression)
    : Formula(context, lower_value(context, expression), expression.type) {}

Formula Formula::number(float value) const {
    return {*context_, Node{.kind = Node::Kind::Number, .type = with_shape(node_->type, 1), .number = value}};
}

Formula Formula::component(uint8_t index) const {
    const front::Type* type = with_shape(node_->type, 1);
    return {*context_,
            Node{.kind = Node::Kind::Components, .type = type, .first_component = index, .operands = {node_}}};
}

Formula Formula::rgb() const {
    return {*context_, Node{.kind = Node::Kind::Components, .type = with_shape(node_->type, 3), .operands = {node_}}};
}

Formula Formula::joined(const Formula& rest) const {
    const front::Type* type = with_shape(node_->type, node_->type->rows + rest.node_->type->rows);
    return {*context_, Node{.kind = Node::Kind::Join, .type = type, .operands = {node_, rest.node_}}};
}

Formula Formula::apply(ir::Opcode opcode, std::initializer_list<Formula> others) const {
    Node node = {.kind = Node::Kind::Operation, .type = node_->type, .opcode = opcode, .operands = {node_}};
    size_t count = 1;
    for (const Formula& other : others) {
        node.operands[count++] = other.node_;
        node.type = with_shape(other.node_->type, std::max(node.type->rows, other.node_->type->rows));
    }
    return {*context_, node};
}

Formula Formula::compare(ir::Opcode opcode, const Formula& other) const {
    const Formula result = apply(opcode, {other});
    result.node_->type = with_scalar(result.node_->type, ScalarKind::Bool);
    return result;
}

Formula Formula::select(const Formula& if_true, const Formula& if_false) const {
    return apply(Op::Select, {if_true, if_false});
}

ir::ValueId Formula::emit() const {
    return emit(*context_, *node_);
}

/// The depth is that of a formula in this program's source, never the user's.
ir::ValueId Formula::emit(Context& context, Node& node) {
    if (node.value) {
        return node.value;
    }
    ir::Builder& builder = context.builder;
    OperandList operands;
    for (Node* operand : node.operands) {
        if (operand != nullptr) {
            const ir::ValueId value = emit(context, *operand);
            operands.add(node.kind == Node::Kind::Operation ? builder.splat(value, node.type->rows) : value);
        }
    }
    if (node.kind == Node::Kind::Number) {
        const ScalarKind kind = node.type->scalar;
        node.value = builder.constant(kind, eval::convert(ScalarKind::Float32, kind, Scalar::from_float(node.number)));
    } else if (node.kind == Node::Kind::Components) {
        static constexpr uint8_t indices[] = {0, 1, 2, 3};
        node.value = builder.swizzle(operands[0].value(), {indices + node.first_component, node.type->rows});
    } else if (node.kind == Node::Kind::Join) {
        node.value = builder.composite(lower_type(context, node.type), operands.all());
    } else {
        node.value = builder.emit(node.opcode, lower_type(context, node.type), operands.all());
    }
    return node.value;
}

Formula operator+(const Formula& left, const Formula& right) {
    return left.apply(Op::FAdd, {right});
}

Formula operator-(const Formula& left, const Formula& right) {
    return left.apply(Op::FSub, {right});
}

Formula operator*(const Formula& left, const Formula& right) {
    return left.apply(Op::FMul, {right});
}

Formula operator/(const Formula& left, const Formula& right) {
    return left.apply(Op::FDiv, {right});
}

Formula operator<(const Formula& left, const Formula& right) {
    return left.compare(Op::FOrdLessThan, right);
}

Formula operator<=(const Formula& left, const Formula& right) {
    return left.compare(Op::FOrdLessThanEqual, right);
}

Formula min(const Formula& left, const Formula& right) {
    return left.apply(spirv::GlslStd450::FMin, {right});
}

Formula max(const Formula& left, const Formula& right) {
    return left.apply(spirv::GlslStd450::FMax, {right});
}

}  // namespace sheen::lower
