#include "front/tree/type.h"

#include <algorithm>
#include <array>
#include <cassert>

#include "front/tree/expression.h"
#include "front/tree/inline_spirv.h"

namespace sheen::front {
namespace {

constexpr size_t most_rows = 4;
constexpr size_t shape_count = most_rows * most_rows;

constexpr size_t shape_index(size_t rows, size_t columns) {
    return (columns - 1) * most_rows + (rows - 1);
}

constexpr size_t numeric_index(ScalarKind scalar, size_t rows, size_t columns) {
    return static_cast<size_t>(scalar) * shape_count + shape_index(rows, columns);
}

constexpr Type make_numeric_type(ScalarKind scalar, size_t shape, Flavor flavor) {
    Type type = {.scalar = scalar, .flavor = flavor};
    type.rows = static_cast<uint8_t>(shape % most_rows + 1);
    type.columns = static_cast<uint8_t>(shape / most_rows + 1);
    type.kind = type.rows == 1 ? TypeKind::Scalar : TypeKind::Vector;
    if (type.columns > 1) {
        type.kind = TypeKind::Matrix;
    }
    return type;
}

constexpr auto numeric_types = [] {
    std::array<Type, scalar_kind_count* shape_count> types = {};
    for (size_t index = 0; index < types.size(); ++index) {
        const auto scalar = static_cast<ScalarKind>(index / shape_count);
        types[index] = make_numeric_type(scalar, index % shape_count, Flavor::Plain);
    }
    return types;
}();

constexpr std::array flavored_kinds = {ScalarKind::Float32, ScalarKind::Int32, ScalarKind::Uint32};

/// For each of `flavored_kinds`, the `Medium` types and then the `Literal` ones.
constexpr auto flavored_types = [] {
    std::array<Type, flavored_kinds.size()* 2 * shape_count> types = {};
    for (size_t index = 0; index < types.size(); ++index) {
        const size_t family = index / shape_count;
        const Flavor flavor = family % 2 == 0 ? Flavor::Medium : Flavor::Literal;
        types[index] = make_numeric_type(flavored_kinds[family / 2], index % shape_count, flavor);
    }
    return types;
}();

constexpr std::array texel_kinds = {ScalarKind::Float32, ScalarKind::Int32, ScalarKind::Uint32, ScalarKind::Int64,
                                    ScalarKind::Uint64};
constexpr size_t opaque_kind_count = 5;
constexpr size_t dimension_count = 7;

constexpr size_t shape_variants = 4;

/// One for each kind of texel, and one for shadow types, whose texels are floats.
constexpr size_t family_count = texel_kinds.size() + 1;

constexpr size_t opaque_index(TypeKind kind, ScalarKind texel, ImageShape shape) {
    size_t texel_index = 0;
    while (texel_kinds[texel_index] != texel) {
        ++texel_index;
    }
    assert(!shape.is_shadow || texel == ScalarKind::Float32);
    const size_t kind_index = static_cast<size_t>(kind) - static_cast<size_t>(TypeKind::CombinedSampler);
    const size_t family = kind_index * family_count + (shape.is_shadow ? texel_kinds.size() : texel_index);
    const size_t variant = (shape.is_arrayed ? 1 : 0) + (shape.is_multisampled ? 2 : 0);
    return (family * dimension_count + static_cast<size_t>(shape.dimension)) * shape_variants + variant;
}

constexpr auto opaque_types = [] {
    std::array<Type, opaque_kind_count* family_count* dimension_count* shape_variants> types = {};
    for (size_t index = 0; index < types.size(); ++index) {
        Type& type = types[index];
        const size_t family = index / shape_variants / dimension_count;
        type.kind = static_cast<TypeKind>(static_cast<size_t>(TypeKind::CombinedSampler) + family / family_count);
        type.scalar = texel_kinds[family % family_count % texel_kinds.size()];
        type.image.dimension = static_cast<Dimension>(index / shape_variants % dimension_count);
        type.image.is_arrayed = (index & 1U) != 0;
        type.image.is_multisampled = (index & 2U) != 0;
        type.image.is_shadow = family % family_count == texel_kinds.size();
    }
    return types;
}();

constexpr Type the_error_type = {.kind = TypeKind::Error};
constexpr Type the_void_type = {.kind = TypeKind::Void};
constexpr Type the_atomic_uint_type = {
    .kind = TypeKind::AtomicUint, .scalar = ScalarKind::Uint32, .rows = 1, .columns = 1};

/// In the order of `TypeKind`, from `AtomicCounter` on.
constexpr Type shapeless_opaque_types[] = {
    {.kind = TypeKind::AtomicCounter, .scalar = ScalarKind::Uint32},
    {.kind = TypeKind::AccelerationStructure},
    {.kind = TypeKind::RayQuery},
    {.kind = TypeKind::Shader, .scalar = ScalarKind::Float32},
    {.kind = TypeKind::ColorFilter, .scalar = ScalarKind::Float32},
    {.kind = TypeKind::Blender, .scalar = ScalarKind::Float32},
};

/// Two specialized lengths are the same only where they name one constant (GLSL 4.60, section 4.1.9).
bool same_specialization(const Expression* left, const Expression* right) {
    const auto* left_name = left->get_if<VariableExpression>();
    const auto* right_name = right->get_if<VariableExpression>();
    return left == right ||
           (left_name != nullptr && right_name != nullptr && left_name->variable == right_name->variable);
}

bool same_length(const ArrayLength& left, const ArrayLength& right) {
    if (left.kind != right.kind) {
        return false;
    }
    if (left.kind == LengthKind::Specialization) {
        return same_specialization(left.expression, right.expression);
    }
    return left.kind != LengthKind::Literal || left.value == right.value;
}

/// In the order of `ScalarKind`.
constexpr Contents scalar_contents[scalar_kind_count] = {
    {Content::Bool},
    {Content::Integer, Content::Integer8},
    {Content::Integer, Content::Integer8},
    {Content::Integer, Content::Integer16},
    {Content::Integer, Content::Integer16},
    {Content::Integer},
    {Content::Integer},
    {Content::Integer, Content::Integer64},
    {Content::Integer, Content::Integer64},
    {Content::Float, Content::BFloat16},
    {Content::Float, Content::Float16},
    {Content::Float},
    {Content::Double},
};

Contents contents_of_components(const Type* type) {
    Contents contents = scalar_contents[static_cast<unsigned>(type->scalar)];
    if (type->is_matrix()) {
        contents.add(Content::Matrix);
    }
    return contents;
}

Contents contents_of_element(const Type* type) {
    switch (type->kind) {
        case TypeKind::Error:
            return {Content::Error};
        case TypeKind::Struct:
            return type->structure->contents | Contents{Content::Struct};
        case TypeKind::Spirv:
            return {Content::Spirv};
        case TypeKind::Reference:
            return {Content::Reference};
        case TypeKind::CooperativeMatrix:
        case TypeKind::TensorLayout:
        case TypeKind::TensorView:
            return {Content::Parameterized};
        case TypeKind::Image:
            return {Content::Opaque, Content::Image};
        case TypeKind::AtomicCounter:
            return {Content::Opaque, Content::AtomicCounter};
        case TypeKind::AtomicUint:
            return {Content::AtomicUint};
        case TypeKind::Shader:
        case TypeKind::ColorFilter:
        case TypeKind::Blender:
            return {Content::Opaque, Content::Child};
        default:
            if (type->has_components()) {
                return contents_of_components(type);
            }
            return type->is_opaque() ? Contents{Content::Opaque} : Contents{};
    }
}

}  // namespace

const Type* error_type() {
    return &the_error_type;
}

const Type* void_type() {
    return &the_void_type;
}

const Type* numeric_type(ScalarKind scalar, unsigned rows, unsigned columns) {
    assert(rows >= 1 && rows <= most_rows && columns >= 1 && columns <= most_rows);
    return &numeric_types[numeric_index(scalar, rows, columns)];
}

const Type* numeric_type(ScalarKind scalar, unsigned rows, unsigned columns, Flavor flavor) {
    if (flavor != Flavor::Plain) {
        for (size_t kind = 0; kind < flavored_kinds.size(); ++kind) {
            if (flavored_kinds[kind] == scalar) {
                const size_t family = kind * 2 + (flavor == Flavor::Medium ? 0 : 1);
                return &flavored_types[family * shape_count + shape_index(rows, columns)];
            }
        }
    }
    return numeric_type(scalar, rows, columns);
}

const Type* opaque_type(TypeKind kind, ScalarKind texel, ImageShape shape) {
    return &opaque_types[opaque_index(kind, texel, shape)];
}

const Type* non_numeric_type(TypeKind kind, ScalarKind texel, ImageShape shape) {
    if (kind == TypeKind::Void) {
        return &the_void_type;
    }
    if (kind == TypeKind::AtomicUint) {
        return &the_atomic_uint_type;
    }
    if (kind >= TypeKind::AtomicCounter) {
        return &shapeless_opaque_types[static_cast<size_t>(kind) - static_cast<size_t>(TypeKind::AtomicCounter)];
    }
    return opaque_type(kind, texel, shape);
}

const Type* array_type(Arena& arena, const Type* element, ArrayLength length) {
    return arena.make(Type{.kind = TypeKind::Array, .element = element, .length = arena.make(length)});
}

const Type* indexed_type(const Type* type) {
    if (type->is_array() || type->is_cooperative_matrix()) {
        return type->element;
    }
    return with_shape(type, type->is_matrix() ? type->rows : 1);
}

bool same_type(const Type* left, const Type* right) {
    while (left != right) {
        if (!left->is_array() || !right->is_array() || !same_length(*left->length, *right->length)) {
            return false;
        }
        left = left->element;
        right = right->element;
    }
    return true;
}

Contents contents_of(const Type* type) {
    Contents contents;
    for (; type->is_array(); type = type->element) {
        contents.add(Content::Array);
        if (type->is_unsized_array()) {
            contents.add(Content::UnsizedArray);
        } else if (type->length->kind == LengthKind::Specialization) {
            contents.add(Content::SpecializedArray);
        }
    }
    return contents | contents_of_element(type);
}

uint64_t scalar_count(const Type* type) {
    constexpr uint64_t most = uint64_t{1} << 32U;
    const Type* element = innermost_element(type);
    uint64_t count = element->has_components() ? element->component_count() : 1;
    if (element->is_struct()) {
        count = element->structure->scalar_count;
    }
    for (; type->is_array() && count < most; type = type->element) {
        count *= type->is_unsized_array() ? 1 : type->length->value;
    }
    return count < most ? count : most;
}

uint32_t element_count(const Type* type) {
    uint64_t count = 1;
    for (; type->is_array(); type = type->element) {
        count = std::min<uint64_t>(count * type->length->value, UINT32_MAX);
    }
    return static_cast<uint32_t>(count);
}

uint32_t nesting_depth(const Type* type) {
    uint32_t depth = 0;
    for (; type->is_array(); type = type->element) {
        ++depth;
    }
    if (type->kind == TypeKind::Spirv) {
        return depth + type->spirv->depth;
    }
    return type->is_struct() ? depth + type->structure->depth : depth;
}

}  // namespace sheen::front
