#include "lower/types.h"

#include "lower/cooperative.h"
#include "lower/decorations.h"
#include "lower/effects.h"
#include "lower/inline_spirv.h"
#include "lower/rays.h"
#include "lower/references.h"

namespace sheen::lower {

using front::MatrixOrder;
using front::Packing;
using front::TypeKind;

/// What makes several types of the IR out of one of the source.
struct Style {
    Packing packing = Packing::None;
    MatrixOrder order = MatrixOrder::None;
    front::ImageFormat format = {};

    bool is_laid_out() const {
        return packing != Packing::None;
    }

    bool operator==(const Style&) const = default;
};

struct StructVariant {
    Style style;
    ir::StructRole role = ir::StructRole::Plain;
    bool has_precise_member = false;
    ir::TypeId type;
    const StructVariant* next = nullptr;  ///< Of the same struct.
};

namespace {

ir::TypeId lower_styled(Context& context, const front::Type* type, Style style);

spirv::Dim dimension_of(const front::Type& type) {
    constexpr spirv::Dim dimensions[] = {spirv::Dim::D1,   spirv::Dim::D2,     spirv::Dim::D3, spirv::Dim::Cube,
                                         spirv::Dim::Rect, spirv::Dim::Buffer, spirv::Dim::D2};
    return type.kind == TypeKind::SubpassInput ? spirv::Dim::SubpassData
                                               : dimensions[static_cast<unsigned>(type.image.dimension)];
}

ir::TypeId lower_image(Context& context, const front::Type& type, front::ImageFormat format) {
    const ir::ImageType shape = {
        .dimension = dimension_of(type),
        .format = type.kind == TypeKind::Image ? static_cast<spirv::ImageFormat>(format) : spirv::ImageFormat::Unknown,
        .is_depth = type.image.is_shadow,
        .is_arrayed = type.image.is_arrayed,
        .is_multisampled = type.image.is_multisampled,
        .is_storage = type.kind == TypeKind::Image || type.kind == TypeKind::SubpassInput,
        .is_external = context.is_for_text && type.image.dimension == front::Dimension::External,
    };
    return context.types.image(type.scalar, shape);
}

ir::TypeId array_of(Context& context, ir::TypeId element, const front::ArrayLength& length, uint32_t stride) {
    const bool is_runtime = length.kind == front::LengthKind::Runtime;
    return context.types.array(element, is_runtime ? ir::ValueId() : lower_array_length(context, length), stride);
}

ir::Member lower_member(Context& context, const front::Member& member, Style style, ir::StructRole role) {
    style.format = member.qualifiers.layout.format;
    if (role != ir::StructRole::Plain && style.is_laid_out()) {
        style.order = member.qualifiers.layout.matrix_order;
    }
    DecorationList decorations;
    decorate_member(context, member, role != ir::StructRole::Plain, decorations);
    Arena& arena = context.module.arena;
    ir::Member lowered = {.declaration = {arena.copy(member.name.text), arena.copy(decorations.view())},
                          .type = lower_styled(context, member.type, style)};
    if (style.is_laid_out() && front::innermost_element(member.type)->is_matrix()) {
        lowered.matrix_stride = front::BlockLayouts::matrix_stride(member.type, style.packing, style.order);
        lowered.is_row_major = style.order == MatrixOrder::RowMajor;
    }
    return lowered;
}

ir::TypeId lower_struct(Context& context, const front::Struct& structure, Style style, ir::StructRole role) {
    // Styles that cannot differ in this struct share a type.
    style.format = {};
    if (style.order != MatrixOrder::RowMajor || !structure.contents.has(front::Content::Matrix)) {
        style.order = MatrixOrder::ColumnMajor;
    }
    for (const StructVariant* known = context.structs[structure.index]; known != nullptr; known = known->next) {
        if (known->style == style && known->role == role) {
            return known->type;
        }
    }
    StructVariant variant = {.style = style, .role = role};
    Arena& arena = context.module.arena;
    const std::span<ir::Member> members = arena.make_array<ir::Member>(structure.members.size());
    for (size_t index = 0; index < members.size(); ++index) {
        const front::Member& member = structure.members[index];
        members[index] = lower_member(context, member, style, role);
        variant.has_precise_member = variant.has_precise_member || member.qualifiers.has(front::Modifier::Precise) ||
                                     has_precise_member(context, member.type);
    }
    if (style.is_laid_out()) {
        const std::span<const uint32_t> offsets = context.layouts.member_offsets(structure, style.packing, style.order);
        for (size_t index = 0; index < members.size(); ++index) {
            members[index].offset = offsets[index];
        }
    }
    variant.type = context.types.structure(arena.make(ir::Struct{arena.copy(structure.name.text), members, role}));
    variant.next = context.structs[structure.index];
    for (uint32_t index = 0; index < members.size(); ++index) {
        if (const front::SpirvQualifiers* written = structure.members[index].qualifiers.spirv) {
            decorate_inline(context, variant.type, index, members[index], *written);
        }
    }
    context.structs[structure.index] = context.arena.make(variant);
    return variant.type;
}

/// Blocks may refer to each other in cycles and in chains of any length, so the first reference lowers all that it
/// leads to, in a loop.
ir::TypeId lower_reference(Context& context, const front::Type* type) {
    ir::TypeId& known = context.references[type->element->structure->index];
    if (known) {
        return known;
    }
    known = context.types.reference();
    context.open_references.push_back(context.arena, type);
    if (context.open_references.size() > 1) {
        return known;
    }
    for (uint32_t index = 0; index < context.open_references.size(); ++index) {
        const front::Struct& block = *context.open_references[index]->element->structure;
        const ir::TypeId lowered = lower_struct(context, block, {.packing = packing_of(block)}, ir::StructRole::Block);
        context.types.complete_reference(context.references[block.index], lowered);
    }
    context.open_references.truncate(0);
    return known;
}

ir::TypeId lower_styled(Context& context, const front::Type* type, Style style) {
    switch (type->kind) {
        case TypeKind::Scalar:
        case TypeKind::Vector:
        case TypeKind::Matrix: {
            // SPIR-V gives a bool no size, and GLSL does.
            const bool is_stored_bool = type->scalar == ScalarKind::Bool && style.is_laid_out() && !context.is_for_text;
            return context.types.numeric(is_stored_bool ? ScalarKind::Uint32 : type->scalar, type->rows, type->columns);
        }
        case TypeKind::Array: {
            const uint32_t stride =
                style.is_laid_out() ? context.layouts.array_stride(type, style.packing, style.order) : 0;
            return array_of(context, lower_styled(context, type->element, style), *type->length, stride);
        }
        case TypeKind::Struct:
            return lower_struct(context, *type->structure, style, ir::StructRole::Plain);
        case TypeKind::Reference:
            return lower_reference(context, type);
        case TypeKind::CooperativeMatrix:
        case TypeKind::TensorLayout:
        case TypeKind::TensorView:
            return lower_parameterized_type(context, type);
        case TypeKind::Shader:
        case TypeKind::ColorFilter:
        case TypeKind::Blender:
            return lower_child_type(context, type->kind);
        case TypeKind::CombinedSampler:
            return context.types.sampled_image(lower_image(context, *type, {}));
        case TypeKind::Texture:
        case TypeKind::Image:
        case TypeKind::SubpassInput:
            return lower_image(context, *type, style.format);
        case TypeKind::Sampler:
            return context.types.sampler();
        case TypeKind::AccelerationStructure:
            context.module.require(ray_capability(context.unit.language));
            return context.types.acceleration_structure();
        case TypeKind::RayQuery:
            context.module.require(spirv::Capability::RayQueryKHR);
            return context.types.ray_query();
        case TypeKind::AtomicCounter:
        case TypeKind::AtomicUint:
            return context.types.numeric(ScalarKind::Uint32);
        case TypeKind::Spirv:
            return lower_inline_type(context, *type->spirv);
        case TypeKind::Void:
        case TypeKind::Error:
            break;
    }
    assert(type->is_void());
    return context.types.void_type();
}

/// An array of blocks is an array of separate buffers, and has no stride.
ir::TypeId lower_block(Context& context, const front::Type* type, const front::Qualifiers& qualifiers) {
    if (type->is_array()) {
        return array_of(context, lower_block(context, type->element, qualifiers), *type->length, 0);
    }
    const front::Storage storage = qualifiers.storage;
    const bool is_in_memory = storage != front::Storage::Input && storage != front::Storage::Output;
    const Style style = {.packing = is_in_memory ? qualifiers.layout.packing : Packing::None};
    const front::SpirvClause* inline_class = front::spirv_storage_class(qualifiers);
    const bool is_buffer = inline_class != nullptr
                               ? inline_class->number == static_cast<uint32_t>(spirv::StorageClass::StorageBuffer)
                               : storage == front::Storage::Buffer;
    return lower_struct(context, *type->structure, style,
                        is_buffer ? ir::StructRole::BufferBlock : ir::StructRole::Block);
}

}  // namespace

ir::TypeId lower_type(Context& context, const front::Type* type) {
    return lower_styled(context, type, {});
}

ir::TypeId lower_global_type(Context& context, const front::Variable& variable) {
    if (front::is_block(variable.type)) {
        return lower_block(context, variable.type, variable.qualifiers);
    }
    return lower_styled(context, variable.type, {.format = variable.qualifiers.layout.format});
}

bool has_precise_member(const Context& context, const front::Type* type) {
    const front::Type* innermost = front::innermost_element(type);
    return innermost->is_struct() && context.structs[innermost->structure->index]->has_precise_member;
}

ir::ValueId lower_array_length(Context& context, const front::ArrayLength& length) {
    if (length.kind != front::LengthKind::Specialization) {
        return context.builder.uint_constant(length.value);
    }
    ir::ValueId value = context.memo.find(length.expression, {});
    if (!value) {
        value = lower_value(context, *length.expression);
        context.memo.add(length.expression, {}, value);
    }
    return value;
}

}  // namespace sheen::lower
