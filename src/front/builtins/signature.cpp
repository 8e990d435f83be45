#include "front/builtins/signature.h"

#include "front/dialects/sized_types.h"

namespace sheen::front {
namespace {

struct GatedKinds {
    ScalarKinds kinds;
    Gate gate = arithmetic_gate(kinds.first());
};

constexpr GatedKinds gated_kinds[] = {
    {{ScalarKind::Int8, ScalarKind::Uint8}},
    {{ScalarKind::Int16, ScalarKind::Uint16}},
    {{ScalarKind::Int64, ScalarKind::Uint64}},
    {{ScalarKind::BFloat16}},
    {{ScalarKind::Float16}},
    {{ScalarKind::Float64}},
};

/// The layers and faces of a cube array are numbered together (GLSL 4.60, section 8.12).
unsigned coordinate_count(ImageShape image) {
    const unsigned layer = image.is_arrayed ? 1 : 0;
    switch (image.dimension) {
        case Dimension::D1:
        case Dimension::Buffer:
            return 1 + layer;
        case Dimension::D2:
        case Dimension::Rect:
        case Dimension::External:
            return 2 + layer;
        case Dimension::D3:
        case Dimension::Cube:
            break;
    }
    return 3;
}

unsigned size_of(Extent extent, const Binding& binding) {
    switch (extent) {
        case Extent::N:
            return binding.n;
        case Extent::M:
            return binding.m;
        case Extent::Coordinates:
            return coordinate_count(binding.image);
        default:
            return static_cast<unsigned>(extent);
    }
}

ScalarKind scalar_of(const TypePattern& pattern, const Binding& binding) {
    return pattern.has_generic_scalar ? binding.scalar : pattern.scalar;
}

ImageShape shape_of(const TypePattern& pattern, const Binding& binding) {
    if (!pattern.has_generic_shape) {
        return pattern.image;
    }
    if (binding.image.is_multisampled == pattern.image.is_multisampled) {
        return binding.image;
    }
    return pattern.image;
}

void deduce_extent(const Signature& signature, Extent extent, uint8_t size, Binding& binding) {
    if (extent == Extent::N && binding.n == 0) {
        binding.n = size < signature.smallest_n ? signature.smallest_n : size;
    } else if (extent == Extent::M && binding.m == 0) {
        binding.m = size < 2 ? 2 : size;
    }
}

bool is_instance(const TypePattern& pattern, const Type& type, const Binding& binding) {
    if (pattern.kind == TypeKind::Scalar) {
        return type.has_components() && type.scalar == scalar_of(pattern, binding) && type.flavor == pattern.flavor &&
               type.rows == size_of(pattern.rows, binding) && type.columns == size_of(pattern.columns, binding);
    }
    if (pattern.kind != type.kind) {
        return false;
    }
    return pattern.kind == TypeKind::AtomicCounter || type.is_ray_handle() ||
           (type.image == shape_of(pattern, binding) && type.scalar == scalar_of(pattern, binding));
}

}  // namespace

void deduce(const Signature& signature, const TypePattern& pattern, const Type& type, Binding& binding) {
    if (pattern.has_generic_scalar && !binding.has_scalar && signature.scalars.has(type.scalar)) {
        binding.has_scalar = true;
        binding.scalar = type.scalar;
    }
    if (pattern.has_generic_shape && type.kind == pattern.kind) {
        binding.image = type.image;
    }
    deduce_extent(signature, pattern.rows, type.rows, binding);
    deduce_extent(signature, pattern.columns, type.columns, binding);
}

bool match(const Signature& signature, const TypePattern& pattern, const Type& type, Binding& binding) {
    if (pattern.array_length != 0) {
        return type.is_array() && type.length->kind == LengthKind::Literal &&
               type.length->value == pattern.array_length && is_instance(pattern, *type.element, binding);
    }
    deduce(signature, pattern, type, binding);
    return (binding.has_scalar || !pattern.has_generic_scalar) && is_instance(pattern, type, binding);
}

void complete(const Signature& signature, Binding& binding) {
    if (!binding.has_scalar) {
        binding.has_scalar = true;
        const ScalarKinds usual = signature.scalars & ScalarKinds{ScalarKind::Int32, ScalarKind::Uint32};
        const ScalarKind other = usual.empty() ? signature.scalars.first() : usual.first();
        binding.scalar = signature.scalars.has(ScalarKind::Float32) ? ScalarKind::Float32 : other;
    }
    deduce_extent(signature, Extent::N, 0, binding);
    deduce_extent(signature, Extent::M, 0, binding);
}

const Type* instantiate(Arena& arena, const TypePattern& pattern, const Binding& binding) {
    const ScalarKind scalar = scalar_of(pattern, binding);
    if (pattern.kind != TypeKind::Scalar) {
        return non_numeric_type(pattern.kind, scalar, shape_of(pattern, binding));
    }
    // Of the texels, only floats have medium precision.
    const Flavor flavor = pattern.has_generic_scalar && !is_float(scalar) ? Flavor::Plain : pattern.flavor;
    const Type* type = numeric_type(scalar, size_of(pattern.rows, binding), size_of(pattern.columns, binding), flavor);
    if (pattern.array_length != 0) {
        return array_type(arena, type, {.kind = LengthKind::Literal, .value = pattern.array_length});
    }
    return type;
}

bool has_open_signature(std::span<const Signature> signatures, const Language& language) {
    for (const Signature& signature : signatures) {
        if (signature.gate().is_open(language)) {
            return true;
        }
    }
    return false;
}

ScalarKinds overload_kinds(const Language& language) {
    ScalarKinds kinds = {ScalarKind::Bool, ScalarKind::Int32, ScalarKind::Uint32, ScalarKind::Float32};
    for (const GatedKinds& gated : gated_kinds) {
        if (gated.gate.is_open(language)) {
            kinds |= gated.kinds;
        }
    }
    return kinds;
}

}  // namespace sheen::front
