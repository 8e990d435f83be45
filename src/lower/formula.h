#pragma once

#include <initializer_list>

#include "lower/context.h"

namespace sheen::lower {

/// Arithmetic on floats, written with C++'s operators. Nothing is emitted before `emit`, so that the order of the
/// instructions does not depend on the order in which a C++ compiler evaluates operands.
///
/// A scalar that meets a vector stands for each of its components.
class Formula {
public:
    Formula(Context& context, ir::ValueId value, const front::Type* type);

    /// Evaluates `expression` now.
    Formula(Context& context, const front::Expression& expression);

    /// A scalar of the same kind as this one's components.
    Formula number(float value) const;

    Formula component(uint8_t index) const;

    /// The first three components.
    Formula rgb() const;

    /// A vector of this one's components and then those of `rest`.
    Formula joined(const Formula& rest) const;

    /// An operation on each component of this and of `others`.
    Formula apply(ir::Opcode opcode, std::initializer_list<Formula> others = {}) const;

    /// The same, for one that gives bools.
    Formula compare(ir::Opcode opcode, const Formula& other) const;

    /// Of bools: chooses each component.
    Formula select(const Formula& if_true, const Formula& if_false) const;

    /// Parts that are shared are emitted once.
    ir::ValueId emit() const;

private:
    struct Node;

    Formula(Context& context, const Node& node);

    static ir::ValueId emit(Context& context, Node& node);

    Context* context_;
    Node* node_;
};

Formula operator+(const Formula& left, const Formula& right);
Formula operator-(const Formula& left, const Formula& right);
Formula operator*(const Formula& left, const Formula& right);
Formula operator/(const Formula& left, const Formula& right);
Formula operator<(const Formula& left, const Formula& right);
Formula operator<=(const Formula& left, const Formula& right);
Formula min(const Formula& left, const Formula& right);
Formula max(const Formula& left, const Formula& right);

}  // namespace sheen::lower
