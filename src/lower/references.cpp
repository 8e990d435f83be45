#include "lower/references.h"

#include <algorithm>

namespace sheen::lower {
namespace {

using front::MatrixOrder;
using front::Packing;
using spirv::Op;

/// Follows an access from its reference. The address is `offset_` plus multiples of the powers of two in `strides_`.
class AddressWalk {
public:
    explicit AddressWalk(front::BlockLayouts& layouts) : layouts_(layouts) {}

    uint32_t alignment_of(const front::Expression& access) {
        walk(access);
        const uint64_t bits = offset_ | strides_;
        const auto known = static_cast<uint32_t>(bits & (~bits + 1));
        // Vulkan has every scalar aligned to its size, whatever the reference promises.
        return std::max(known, layouts_.extent(access.type, Packing::Scalar, order_).alignment);
    }

private:
    void walk(const front::Expression& access) {
        const front::Expression* base = front::access_base(&access);
        if (base == nullptr) {
            strides_ = access.type->structure->reference_alignment;
            packing_ = packing_of(*access.type->structure);
            return;
        }
        walk(*base);
        if (const auto* member = access.get_if<front::MemberExpression>()) {
            step_to_member(*member);
        } else if (const auto* index = access.get_if<front::IndexExpression>()) {
            step_to_element(*index);
        } else if (const auto* swizzle = access.get_if<front::SwizzleExpression>();
                   swizzle != nullptr && access.type->is_scalar()) {
            offset_ += uint64_t{swizzle->components[0]} * component_size(access.type);
        }
    }

    void step_to_member(const front::MemberExpression& member) {
        const front::Struct& structure = *member.base->type->structure;
        if (structure.is_block) {
            order_ = member.member().qualifiers.layout.matrix_order;
        }
        offset_ += layouts_.member_offsets(structure, packing_, order_)[member.index];
    }

    void step_to_element(const front::IndexExpression& index) {
        const front::Type* type = index.base->type;
        const auto* constant = index.index->get_if<front::ConstantExpression>();
        uint64_t stride = 0;
        if (type->is_array()) {
            stride = layouts_.array_stride(type, packing_, order_);
        } else if (type->is_matrix() && order_ != MatrixOrder::RowMajor) {
            stride = front::BlockLayouts::matrix_stride(type, packing_, order_);
        } else {
            // The components of a row-major column lie apart, and a swizzle may have reordered those of a vector.
            strides_ |= component_size(type);
        }
        if (constant != nullptr) {
            offset_ += stride * constant->value.components[0].bits;
        } else {
            strides_ |= stride;
        }
    }

    static uint32_t component_size(const front::Type* type) {
        return bit_width(type->scalar) / 8;
    }

    front::BlockLayouts& layouts_;
    Packing packing_ = Packing::None;
    MatrixOrder order_ = MatrixOrder::None;
    uint64_t offset_ = 0;
    uint64_t strides_ = 0;
};

}  // namespace

Packing packing_of(const front::Struct& block) {
    return block.members.empty() ? Packing::Std430 : block.members[0].qualifiers.layout.packing;
}

ir::ValueId reinterpret_address(Context& context, ir::ValueId address, const front::Type* type) {
    const ir::TypeId to = lower_type(context, type);
    if (context.builder.type_of(address) == to) {
        return address;
    }
    Op op = Op::Bitcast;
    if (type->is_scalar()) {
        op = Op::ConvertPtrToU;
    } else if (context.module.type_of(address).kind == ir::TypeKind::Scalar) {
        op = Op::ConvertUToPtr;
    }
    return context.builder.emit(op, to, {address});
}

ir::ValueId apply_to_references(Context& context, front::BinaryOperator operation, const front::Type* reference,
                                ir::ValueId left, ir::ValueId right) {
    ir::Builder& builder = context.builder;
    const front::Type* address_type = front::numeric_type(ScalarKind::Uint64);
    const ir::TypeId unsigned_type = context.types.numeric(ScalarKind::Uint64);
    const ir::TypeId signed_type = context.types.numeric(ScalarKind::Int64);
    const ir::ValueId size = builder.constant(ScalarKind::Int64, {reference->element->structure->reference_size});
    const bool starts_with_address = context.module.type_of(left).is_address();
    const ir::ValueId start = reinterpret_address(context, starts_with_address ? left : right, address_type);
    const ir::ValueId other = starts_with_address ? right : left;
    if (context.module.type_of(other).is_address()) {
        const ir::ValueId subtracted = reinterpret_address(context, other, address_type);
        return builder.emit(Op::SDiv, signed_type, {builder.emit(Op::ISub, signed_type, {start, subtracted}), size});
    }
    const ir::ValueId distance = builder.emit(Op::IMul, signed_type, {other, size});
    const Op op = operation == front::BinaryOperator::Add ? Op::IAdd : Op::ISub;
    return reinterpret_address(context, builder.emit(op, unsigned_type, {start, distance}), reference);
}

uint32_t alignment_of(Context& context, const front::Expression& access) {
    return AddressWalk(context.layouts).alignment_of(access);
}

}  // namespace sheen::lower
