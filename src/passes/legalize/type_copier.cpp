#include "passes/legalize/type_copier.h"

#include <vector>

#include "passes/legalize/global_variables.h"

namespace sheen::passes {
namespace {

using ir::TypeId;
using ir::TypeKind;

constexpr layout::Rules rules = layout::Rules::Std140;

class ShapeComparison {
public:
    ShapeComparison(const ir::Module& left, const ir::Module& right) : left_(left), right_(right) {}

    bool are_alike(TypeId left_id, TypeId right_id) {
        const ir::Type& left = left_.types[left_id];
        const ir::Type& right = right_.types[right_id];
        if (left.kind != right.kind || left.scalar != right.scalar || left.count != right.count ||
            known_length(left_, left_id) != known_length(right_, right_id)) {
            return false;
        }
        if (left.kind != TypeKind::Struct) {
            return !left.element || are_alike(left.element, right.element);
        }
        // Structs of structs would otherwise take exponential time.
        alike_.resize(left_.types.size());
        if (alike_[left_id.index()] != right_id && have_alike_members(*left.structure, *right.structure)) {
            alike_[left_id.index()] = right_id;
        }
        return alike_[left_id.index()] == right_id;
    }

private:
    bool have_alike_members(const ir::Struct& left, const ir::Struct& right) {
        bool is_alike = left.members.size() == right.members.size();
        for (size_t index = 0; is_alike && index < left.members.size(); ++index) {
            is_alike = are_alike(left.members[index].type, right.members[index].type);
        }
        return is_alike;
    }

    const ir::Module& left_;
    const ir::Module& right_;
    std::vector<TypeId> alike_;  ///< By struct on the left, one on the right that is known to be like it.
};

}  // namespace

TypeCopier::TypeCopier(const ir::Module& source, ir::Module& target, Layout layout)
    : source_(&source),
      target_(&target),
      is_laid_out_(layout == Layout::Std140),
      copies_(target.arena.make_array<Copy>(source.types.size())) {}

ir::Member TypeCopier::copy_member(const ir::Member& member, layout::StructPlacer& placer) {
    const Copy inner = copy_with_extent(member.type);
    Arena& arena = target_->arena;
    ir::Member copied = {{arena.copy(member.declaration.name), arena.copy(member.declaration.decorations)}, inner.type};
    if (is_laid_out_) {
        copied.offset = static_cast<uint32_t>(placer.place(inner.extent));
        copied.matrix_stride = inner.matrix_stride;
    }
    return copied;
}

TypeCopier::Copy TypeCopier::copy_with_extent(TypeId id) {
    Copy& known = copies_[id.index()];
    if (known.type) {
        return known;
    }
    const ir::Type type = source_->types[id];
    if (type.kind == TypeKind::Array) {
        known = copy_array(id);
    } else {
        known = type.kind == TypeKind::Struct ? copy_struct(*type.structure) : copy_numeric(type);
    }
    return known;
}

TypeCopier::Copy TypeCopier::copy_numeric(const ir::Type& type) {
    const ScalarKind scalar = is_laid_out_ && type.scalar == ScalarKind::Bool ? ScalarKind::Uint32 : type.scalar;
    const bool is_matrix = type.kind == TypeKind::Matrix;
    const unsigned rows = is_matrix ? source_->types[type.element].count : type.count;
    const layout::Extent column =
        layout::vector_extent(rules, scalar == ScalarKind::Bool ? 4 : bit_width(scalar) / 8, rows);
    if (!is_matrix) {
        return {target_->types.numeric(scalar, rows), column};
    }
    return {target_->types.numeric(scalar, rows, type.count), layout::array_extent(rules, column, type.count),
            static_cast<uint32_t>(layout::array_stride(rules, column))};
}

TypeCopier::Copy TypeCopier::copy_array(TypeId id) {
    const Copy element = copy_with_extent(source_->types[id].element);
    const uint32_t length = known_length(*source_, id).value_or(1);
    const auto stride = static_cast<uint32_t>(is_laid_out_ ? layout::array_stride(rules, element.extent) : 0);
    return {target_->types.array(element.type, ir::Builder(*target_).uint_constant(length), stride),
            layout::array_extent(rules, element.extent, length), element.matrix_stride};
}

TypeCopier::Copy TypeCopier::copy_struct(const ir::Struct& structure) {
    Arena& arena = target_->arena;
    const std::span<ir::Member> members = arena.make_array<ir::Member>(structure.members.size());
    layout::StructPlacer placer(rules);
    for (size_t index = 0; index < members.size(); ++index) {
        members[index] = copy_member(structure.members[index], placer);
    }
    return {target_->types.structure(arena.make(ir::Struct{arena.copy(structure.name), members, structure.role})),
            placer.extent()};
}

bool have_same_shape(const ir::Module& module, TypeId type, const ir::Module& other_module, TypeId other_type) {
    return ShapeComparison(module, other_module).are_alike(type, other_type);
}

}  // namespace sheen::passes
