#include "ir/types.h"

#include <utility>

#include "base/hash.h"

namespace sheen::ir {

void Types::clear() {
    types_.clear();
    table_.clear();
    for (auto& of_scalar : numeric_) {
        for (auto& of_rows : of_scalar) {
            for (TypeId& type : of_rows) {
                type = {};
            }
        }
    }
}

TypeId Types::void_type() {
    return intern({.kind = TypeKind::Void});
}

TypeId Types::array(TypeId element, ValueId length, uint32_t stride) {
    return intern({.kind = TypeKind::Array, .element = element, .length = length, .stride = stride});
}

TypeId Types::pointer(spirv::StorageClass storage, TypeId target) {
    for (TypeId id = types_[target.index()].first_pointer; id; id = types_[id.index()].next_pointer) {
        if ((*this)[id].storage == storage) {
            return id;
        }
    }
    return add_pointer(storage, target);
}

[[gnu::noinline]] TypeId Types::add_pointer(spirv::StorageClass storage, TypeId target) {
    const Type type = {.kind = TypeKind::Pointer, .element = target, .storage = storage};
    if (static_cast<uint32_t>(storage) > static_cast<uint32_t>(spirv::StorageClass::StorageBuffer)) {
        return intern(type);
    }
    const TypeId id = add(type);
    types_[id.index()].next_pointer = std::exchange(types_[target.index()].first_pointer, id);
    return id;
}

TypeId Types::reference() {
    return add({.kind = TypeKind::Pointer, .storage = spirv::StorageClass::PhysicalStorageBuffer});
}

void Types::complete_reference(TypeId reference_type, TypeId block, uint32_t stride) {
    types_[reference_type.index()].type.element = block;
    types_[reference_type.index()].type.stride = stride;
}

TypeId Types::strided_address(TypeId target, uint32_t stride) {
    constexpr spirv::StorageClass storage = spirv::StorageClass::PhysicalStorageBuffer;
    return intern({.kind = TypeKind::Pointer, .element = target, .stride = stride, .storage = storage});
}

TypeId Types::image(ScalarKind texel, const ImageType& shape) {
    return intern({.kind = TypeKind::Image, .scalar = texel, .element = numeric(texel), .image = shape});
}

TypeId Types::sampled_image(TypeId image_type) {
    Type type = (*this)[image_type];
    type.kind = TypeKind::SampledImage;
    type.element = image_type;
    return intern(type);
}

TypeId Types::sampler() {
    return intern({.kind = TypeKind::Sampler});
}

TypeId Types::acceleration_structure() {
    return intern({.kind = TypeKind::AccelerationStructure});
}

TypeId Types::ray_query() {
    return intern({.kind = TypeKind::RayQuery});
}

TypeId Types::parameterized(TypeId component, ValueId parameters) {
    if (!component) {
        return intern({.kind = TypeKind::TensorAddressing, .length = parameters});
    }
    const ScalarKind scalar = (*this)[component].scalar;
    return intern({.kind = TypeKind::CooperativeMatrix, .scalar = scalar, .element = component, .length = parameters});
}

TypeId Types::structure(const Struct* definition) {
    return add({.kind = TypeKind::Struct, .structure = definition});
}

TypeId Types::innermost_element(TypeId type) const {
    while ((*this)[type].kind == TypeKind::Array) {
        type = (*this)[type].element;
    }
    return type;
}

TypeId Types::add_numeric(ScalarKind scalar, unsigned rows, unsigned columns) {
    Type type = {.kind = TypeKind::Scalar, .scalar = scalar, .count = 1};
    if (columns > 1) {
        type.kind = TypeKind::Matrix;
        type.count = static_cast<uint8_t>(columns);
        type.element = numeric(scalar, rows);
    } else if (rows > 1) {
        type.kind = TypeKind::Vector;
        type.count = static_cast<uint8_t>(rows);
        type.element = numeric(scalar);
    }
    const TypeId id = add(type);
    numeric_[static_cast<unsigned>(scalar)][rows - 1][columns - 1] = id;
    return id;
}

TypeId Types::add(const Type& type) {
    types_.push_back({type});
    return TypeId(size() - 1);
}

TypeId Types::intern(const Type& type) {
    const uint64_t parts = (uint64_t{type.element.index()} << 32U) | type.length.index();
    const uint64_t details = (uint64_t{type.stride} << 32U) | (static_cast<uint64_t>(type.storage) << 16U) |
                             (static_cast<uint64_t>(type.image.format) << 8U) |
                             (static_cast<uint64_t>(type.image.dimension) << 4U) | static_cast<uint64_t>(type.kind);
    return table_.intern(
        mix_hash(mix_hash(0, parts), details), [&](TypeId id) { return (*this)[id] == type; },
        [&] { return add(type); });
}

}  // namespace sheen::ir
