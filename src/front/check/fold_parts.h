#pragma once

#include <optional>
#include <span>

#include "base/arena.h"
#include "front/tree/expression.h"

// What the files that implement fold.h share. Operands are given apart from their node, so that default values can
// stand in for specialization constants; each is a `ConstantExpression`.

namespace sheen::front {

/// The operands of an operation, in the source's order. They may be put in `storage`.
Expressions operands_of(const Expression& node, std::span<const Expression*, 3> storage);

std::optional<Constant> fold_operation(Arena& arena, const Expression& node, Expressions operands);
std::optional<Constant> fold_builtin(Arena& arena, Intrinsic intrinsic, const Type* type, Expressions arguments);

/// `==` on two values of `type`.
bool constants_are_equal(const Type* type, const Constant& left, const Constant& right);

inline const Constant& value_of(const Expression* operand) {
    return operand->as<ConstantExpression>().value;
}

inline std::span<const Scalar> components_of(const Expression* operand) {
    return value_of(operand).components;
}

/// A scalar that meets a vector or a matrix stands for each of its components.
inline Scalar component_of(const Expression* operand, size_t index) {
    const std::span<const Scalar> components = components_of(operand);
    return components[components.size() == 1 ? 0 : index];
}

/// A value of `type` that `fill` writes into zeroed components.
template <typename Fill>
Constant make_components(Arena& arena, const Type* type, Fill fill) {
    const std::span<Scalar> components = arena.make_array<Scalar>(type->component_count());
    fill(components);
    return {components};
}

/// A value of `type` whose component at each index is `compute(index)`.
template <typename Compute>
Constant map_components(Arena& arena, const Type* type, Compute compute) {
    return make_components(arena, type, [&](std::span<Scalar> components) {
        for (size_t index = 0; index < components.size(); ++index) {
            components[index] = compute(index);
        }
    });
}

}  // namespace sheen::front
