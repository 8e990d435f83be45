#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "ir/builder.h"
#include "spirv/grammar/scalar_operations.h"

namespace sheen::passes::simplification {

/// The components of a constant scalar, vector or matrix, column by column.
struct Numbers {
    static constexpr size_t most = 16;

    Numbers() = default;

    /// Zeros in the shape of `type`.
    Numbers(const ir::Types& types, ir::TypeId type);

    /// A scalar stands for every component.
    Scalar operator[](size_t index) const {
        return values[count == 1 ? 0 : index];
    }

    spirv::TypedScalar typed(size_t index) const {
        return {kind, (*this)[index]};
    }

    std::span<const Scalar> all() const {
        return {values, count};
    }

    std::span<Scalar> all() {
        return {values, count};
    }

    /// Whether no component is a NaN, an infinity or a subnormal number, which devices treat in various ways.
    bool is_ordinary() const;

    ScalarKind kind = ScalarKind::Bool;
    unsigned rows = 0;
    unsigned count = 0;
    Scalar values[most];
};

bool is_numeric(const ir::Type& type);

/// `value` must be a constant or a ConstantNull of a numeric type.
Numbers read_numbers(const ir::Module& module, ir::ValueId value);

ir::ValueId make_constant(ir::Builder& builder, const Numbers& numbers);

/// The constant that an operation gives for these constants. False where SPIR-V leaves it undefined, or for an opcode
/// that is not known here. `result` comes with its shape.
bool evaluate_operation(spirv::Op op, std::span<const Numbers> operands, Numbers& result);
bool evaluate_function(spirv::GlslStd450 function, std::span<const Numbers> operands, Numbers& result);

/// Sets each component to `component(index)`, which gives a `Scalar` or an optional one. False if one is missing.
template <typename Component>
bool fill(Numbers& result, const Component& component) {
    for (size_t index = 0; index < result.count; ++index) {
        const std::optional<Scalar> value = component(index);
        if (!value) {
            return false;
        }
        result.values[index] = *value;
    }
    return true;
}

}  // namespace sheen::passes::simplification
