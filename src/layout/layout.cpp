#include "layout/layout.h"

namespace sheen::layout {
namespace {

constexpr uint64_t saturate(uint64_t size) {
    return size < too_large ? size : too_large;
}

constexpr uint64_t saturating_product(uint64_t left, uint64_t right) {
    uint64_t product = 0;
    return __builtin_mul_overflow(left, right, &product) ? too_large : saturate(product);
}

/// std140 rounds the alignment of arrays and structs up to that of a `vec4`.
constexpr uint32_t aggregate_alignment(Rules rules, uint32_t alignment) {
    constexpr uint32_t vec4_alignment = 16;
    return rules == Rules::Std140 && alignment < vec4_alignment ? vec4_alignment : alignment;
}

}  // namespace

uint64_t align_up(uint64_t offset, uint32_t alignment) {
    const uint64_t mask = uint64_t{alignment} - 1;
    return (saturate(offset) + mask) & ~mask;
}

Extent vector_extent(Rules rules, uint32_t component_size, uint32_t components) {
    const uint64_t size = uint64_t{component_size} * components;
    if (rules == Rules::Scalar || components == 1) {
        return {size, component_size};
    }
    return {size, component_size * (components == 2 ? 2 : 4)};
}

uint64_t array_stride(Rules rules, Extent element) {
    return align_up(element.size, aggregate_alignment(rules, element.alignment));
}

Extent array_extent(Rules rules, Extent element, uint64_t length) {
    const uint64_t stride = array_stride(rules, element);
    const uint32_t alignment = aggregate_alignment(rules, element.alignment);
    if (rules == Rules::Scalar && length != 0) {
        // No padding follows the last element.
        return {saturate(saturating_product(stride, length - 1) + saturate(element.size)), alignment};
    }
    return {saturating_product(stride, length), alignment};
}

StructPlacer::StructPlacer(Rules rules) : rules_(rules), alignment_(aggregate_alignment(rules, 1)) {}

uint64_t StructPlacer::place(Extent member) {
    const uint64_t offset = align_up(next_offset_, member.alignment);
    place_at(offset, member);
    return offset;
}

void StructPlacer::place_at(uint64_t offset, Extent member) {
    next_offset_ = saturate(saturate(offset) + saturate(member.size));
    end_ = next_offset_ > end_ ? next_offset_ : end_;
    alignment_ = member.alignment > alignment_ ? member.alignment : alignment_;
}

Extent StructPlacer::extent() const {
    return {rules_ == Rules::Scalar ? end_ : align_up(end_, alignment_), alignment_};
}

}  // namespace sheen::layout
