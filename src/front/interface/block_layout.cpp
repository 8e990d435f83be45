#include "front/interface/block_layout.h"

namespace sheen::front {
namespace {

layout::Extent vector_extent(const Type* type, layout::Rules rules, uint32_t components) {
    return layout::vector_extent(rules, bit_width(type->scalar) / 8, components);
}

}  // namespace

layout::Rules layout_rules(Packing packing) {
    switch (packing) {
        case Packing::Std430:
            return layout::Rules::Std430;
        case Packing::Scalar:
            return layout::Rules::Scalar;
        default:
            return layout::Rules::Std140;
    }
}

layout::Extent BlockLayouts::extent(const Type* type, Packing packing, MatrixOrder order) {
    const layout::Rules rules = layout_rules(packing);
    switch (type->kind) {
        case TypeKind::Scalar:
        case TypeKind::Vector:
        case TypeKind::AtomicUint:
            return vector_extent(type, rules, type->rows);
        case TypeKind::Matrix:
            if (order == MatrixOrder::RowMajor) {
                return layout::array_extent(rules, vector_extent(type, rules, type->columns), type->rows);
            }
            return layout::array_extent(rules, vector_extent(type, rules, type->rows), type->columns);
        case TypeKind::Array: {
            const uint32_t length = type->length->value;
            return layout::array_extent(rules, extent(type->element, packing, order), length == 0 ? 1 : length);
        }
        case TypeKind::Reference:
            return layout::vector_extent(rules, sizeof(uint64_t), 1);
        case TypeKind::Struct:
            return struct_layout(*type->structure, packing, order).extent;
        default:
            return {};
    }
}

uint32_t BlockLayouts::array_stride(const Type* array, Packing packing, MatrixOrder order) {
    return static_cast<uint32_t>(layout::array_stride(layout_rules(packing), extent(array->element, packing, order)));
}

uint32_t BlockLayouts::matrix_stride(const Type* type, Packing packing, MatrixOrder order) {
    const Type* matrix = innermost_element(type);
    const layout::Rules rules = layout_rules(packing);
    const uint32_t components = order == MatrixOrder::RowMajor ? matrix->columns : matrix->rows;
    return static_cast<uint32_t>(layout::array_stride(rules, vector_extent(matrix, rules, components)));
}

std::span<const uint32_t> BlockLayouts::member_offsets(const Struct& structure, Packing packing, MatrixOrder order) {
    return struct_layout(structure, packing, order).offsets;
}

const BlockLayouts::StructLayout& BlockLayouts::struct_layout(const Struct& structure, Packing packing,
                                                              MatrixOrder order) {
    const layout::Rules rules = layout_rules(packing);
    const bool is_row_major = order == MatrixOrder::RowMajor;
    while (layouts_.size() <= structure.index) {
        layouts_.push_back(arena_, nullptr);
    }
    for (const StructLayout* known = layouts_[structure.index]; known != nullptr; known = known->next) {
        if (known->rules == rules && known->is_row_major == is_row_major) {
            return *known;
        }
    }

    const std::span<uint32_t> offsets = arena_.make_array<uint32_t>(structure.members.size());
    layout::StructPlacer placer(rules);
    for (size_t index = 0; index < offsets.size(); ++index) {
        const Member& member = structure.members[index];
        const Layout& own = member.qualifiers.layout;
        const MatrixOrder member_order = own.matrix_order == MatrixOrder::None ? order : own.matrix_order;
        const layout::Extent member_extent = extent(member.type, packing, member_order);
        if (own.offset) {
            placer.place_at(*own.offset, member_extent);
            offsets[index] = *own.offset;
        } else {
            offsets[index] = static_cast<uint32_t>(placer.place(member_extent));
        }
    }
    const StructLayout made = {rules, is_row_major, placer.extent(), offsets, layouts_[structure.index]};
    layouts_[structure.index] = arena_.make(made);
    return *layouts_[structure.index];
}

}  // namespace sheen::front
