#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/interner.h"
#include "front/tree/type.h"

// The types that are written with parameters in angle brackets (GL_KHR_cooperative_matrix, GL_NV_cooperative_matrix2).

namespace sheen::front {

struct TypeParameter {
    uint32_t value = 0;  ///< Of a specialized parameter, its default.
    Name identity;       ///< Shared by the specialized parameters that are written alike. Others have none.
    const Expression* expression = nullptr;  ///< Of a specialized parameter: a bool or a 32-bit integer.

    bool is_specialized() const {
        return expression != nullptr;
    }

    bool operator==(const TypeParameter& other) const {
        return value == other.value && identity == other.identity;
    }
};

/// It has all of its parameters, in the order of SPIR-V's operands, even those that the source left out. A cooperative
/// matrix has its component's type in `element`.
struct ParameterizedType : Type {
    static constexpr size_t has_dimensions_index = 1;  ///< Of a tensor view. No other parameter is a bool.

    std::span<const TypeParameter> parameters;

    bool is_bool_parameter(size_t index) const {
        return kind == TypeKind::TensorView && index == has_dimensions_index;
    }
};

inline const ParameterizedType& as_parameterized(const Type* type) {
    assert(type->is_parameterized());
    return *static_cast<const ParameterizedType*>(type);
}

/// The values of `gl_MatrixUse*`, which are SPIR-V's too.
enum class MatrixUse : uint8_t { A, B, Accumulator };

struct MatrixShape {
    TypeParameter scope;
    TypeParameter rows;
    TypeParameter columns;
    TypeParameter use;

    /// A specialized use may become any.
    bool may_be(MatrixUse wanted) const {
        return use.is_specialized() || use.value == static_cast<uint32_t>(wanted);
    }
};

inline MatrixShape shape_of(const Type* matrix) {
    assert(matrix->is_cooperative_matrix());
    const std::span<const TypeParameter> parameters = as_parameterized(matrix).parameters;
    return {parameters[0], parameters[1], parameters[2], parameters[3]};
}

/// Of a tensor layout or view.
inline uint32_t tensor_rank(const Type* tensor) {
    return as_parameterized(tensor).parameters[0].value;
}

constexpr std::string_view parameterized_word(TypeKind kind) {
    if (kind == TypeKind::CooperativeMatrix) {
        return "coopmat";
    }
    return kind == TypeKind::TensorLayout ? "tensorLayoutNV" : "tensorViewNV";
}

}  // namespace sheen::front
