#include "spirv/validate/type_extents.h"

#include <algorithm>
#include <bit>

namespace sheen::spirv::validate {
namespace {

constexpr layout::Rules all_rules[] = {layout::Rules::Std140, layout::Rules::Std430, layout::Rules::Scalar};

uint32_t byte_size(uint32_t bits) {
    return std::bit_ceil(std::clamp(bits / 8, 1U, 8U));
}

}  // namespace

Residues shift_residues(Residues residues, uint64_t offset) {
    return std::rotl(residues, static_cast<int>(offset % 16));
}

TypeExtents::TypeExtents(const Validator& validator, Measuring measuring)
    : validator_(validator), measuring_(measuring), entries_(validator) {
    for (const Instruction& mode : validator.module.all(Op::SamplerImageAddressingModeNV)) {
        handle_size_ = byte_size(mode.word(1));
    }
    for (const Instruction& forward : validator.module.all(Op::TypeForwardPointer)) {
        measure(validator.type(forward.word(1)));
    }
    for (const TypeFacts* type : validator.types()) {
        measure(*type);
    }
}

MemberLayout TypeExtents::member_layout(ResultId structure, uint32_t member) const {
    MemberLayout found;
    for (const AppliedDecoration& applied : validator_.annotations.on(structure, member)) {
        if (applied.decoration == Decoration::Offset && !found.offset) {
            found.offset = applied.parameter();
        } else if (applied.decoration == Decoration::MatrixStride) {
            found.matrix.stride = applied.parameter();
        } else if (applied.decoration == Decoration::RowMajor || applied.decoration == Decoration::ColMajor) {
            found.matrix.is_row_major = applied.decoration == Decoration::RowMajor;
            found.matrix.has_order = true;
        }
    }
    return found;
}

uint64_t TypeExtents::size(ResultId type, const MatrixLayout& matrix) const {
    const ArrayNest& arrays = nest(type);
    const TypeFacts& leaf = validator_.type(arrays.leaf);
    uint64_t leaf_size = entries_[leaf].size;
    if (leaf.op == Op::TypeMatrix) {
        const uint64_t stride = matrix.stride.value_or(0);
        const uint64_t rows = validator_.type(leaf.element).count;
        leaf_size = matrix.is_row_major ? (rows - 1) * stride + uint64_t{leaf.count} * byte_size(leaf.width)
                                        : leaf.count * stride;
    }
    return arrays.is_sized ? std::min(arrays.last_offset + leaf_size, layout::too_large) : 0;
}

uint32_t TypeExtents::alignment(ResultId type, const MatrixLayout& matrix, layout::Rules rules) const {
    const TypeFacts& leaf = validator_.type(nest(type).leaf);
    layout::Extent element = {0, entries_[leaf].alignments[static_cast<size_t>(rules)]};
    if (leaf.op == Op::TypeMatrix) {
        const uint32_t components = matrix.is_row_major ? leaf.count : validator_.type(leaf.element).count;
        element = layout::vector_extent(rules, byte_size(leaf.width), components);
    }
    const bool is_array = leaf.id != type || leaf.op == Op::TypeMatrix;
    return is_array ? layout::array_extent(rules, element, 1).alignment : element.alignment;
}

void TypeExtents::measure(const TypeFacts& type) {
    Entry& entry = entries_[type];
    if (type.is_array()) {
        entry.nest = measure_array(type);
    } else if (measuring_ == Measuring::OnlyArrays) {
        entry.nest.leaf = type.id;
    } else {
        entry = type.op == Op::TypeStruct ? measure_struct(type) : measure_leaf(type);
    }
}

TypeExtents::Entry TypeExtents::measure_leaf(const TypeFacts& type) const {
    uint32_t component_size = 0;
    uint32_t components = 1;
    if (type.is_scalar() || type.is_vector()) {
        component_size = byte_size(type.width);
        components = type.count;
    } else if (type.op == Op::TypeVectorIdEXT) {
        component_size = byte_size(type.width);
        components = static_cast<uint32_t>(validator_.constant_value(type.declaration->word(3)).value_or(1));
    } else if (type.is_pointer()) {
        component_size = validator_.addressing_model() == AddressingModel::Physical32 ? 4 : 8;
    } else if (type.op == Op::TypeImage || type.op == Op::TypeSampler || type.op == Op::TypeSampledImage) {
        component_size = handle_size_;
    }
    Entry entry = {.nest = {.leaf = type.id}, .size = uint64_t{component_size} * components};
    for (const layout::Rules rules : all_rules) {
        const uint32_t aligned_to = layout::vector_extent(rules, component_size, components).alignment;
        entry.alignments[static_cast<size_t>(rules)] = std::max(aligned_to, 1U);
    }
    return entry;
}

TypeExtents::Entry TypeExtents::measure_struct(const TypeFacts& type) const {
    Entry entry = {.nest = {.leaf = type.id}};
    for (const layout::Rules rules : all_rules) {
        entry.alignments[static_cast<size_t>(rules)] = layout::StructPlacer(rules).extent().alignment;
    }
    for (uint32_t member = 0; member < type.count; ++member) {
        const ResultId part = type.members()[member];
        const auto [offset, matrix] = member_layout(type.id, member);
        // As in other validators, a struct ends with the member that is declared last.
        entry.size = offset.value_or(0) + size(part, matrix);
        for (const layout::Rules rules : all_rules) {
            uint32_t& largest = entry.alignments[static_cast<size_t>(rules)];
            largest = std::max(largest, alignment(part, matrix, rules));
        }
    }
    return entry;
}

ArrayNest TypeExtents::measure_array(const TypeFacts& type) const {
    ArrayNest arrays = nest(type.element);
    const std::optional<uint64_t> length = fixed_length(validator_, type);
    const AppliedDecoration* decoration = validator_.annotations.find(type.id, Decoration::ArrayStride);
    if (decoration == nullptr) {
        if (!validator_.annotations.has(type.id, Decoration::ArrayStrideIdEXT)) {
            arrays.without_stride = type.id;
        }
        arrays.is_sized = false;
        return arrays;
    }
    const uint32_t stride = decoration->parameter();
    if (arrays.is_sized) {
        arrays.room = std::min(arrays.room, stride - std::min<uint64_t>(stride, arrays.last_offset));
    }
    arrays.stride_bits |= stride;
    arrays.has_zero_stride = arrays.has_zero_stride || stride == 0;
    arrays.is_sized = arrays.is_sized && length.has_value();
    const uint64_t last_index = std::clamp<uint64_t>(length.value_or(1), 1, UINT32_MAX) - 1;
    arrays.last_offset =
        std::min(arrays.last_offset + std::min(last_index * stride, layout::too_large), layout::too_large);
    const Residues first = arrays.residues;
    for (uint64_t index = 1; index <= last_index && index < 16; ++index) {
        arrays.residues |= shift_residues(first, index * stride);
    }
    return arrays;
}

}  // namespace sheen::spirv::validate
