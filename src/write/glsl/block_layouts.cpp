#include "write/glsl/block_layouts.h"

#include <algorithm>
#include <optional>

#include "base/sort.h"
#include "layout/layout.h"
#include "passes/legalize/rewriting.h"
#include "write/glsl/features.h"
#include "write/glsl/state.h"

namespace sheen::write::glsl {
namespace {

using ir::TypeId;
using ir::TypeKind;
using layout::Extent;
using layout::Rules;

/// Bounds the members that fill one gap.
constexpr uint64_t largest_padding = 1U << 16U;

/// What a type comes to under one set of rules.
struct Fit {
    bool is_known = false;
    bool is_exact = true;  ///< The rules give each stride and offset in it that the IR has.
    bool has_row_major = false;
    bool has_column_major = false;
    bool is_specialized = false;  ///< Its size depends on a specialization constant.
    bool is_computed = false;     ///< It depends on an expression on one, and so is not known.
    Extent extent;
};

class Fitter {
public:
    Fitter(Context& context, Rules rules) : context_(context), module_(context.module), rules_(rules) {}

    std::optional<BlockLayout> fit_block(const ir::Struct& block) {
        const std::span<PlacedMember> members = members_by_offset(block);
        layout::StructPlacer placer(rules_);
        bool follows_specialized = false;
        for (PlacedMember& placed : members) {
            const ir::Member& member = block.members[placed.index];
            const Fit fit = fit_of(member.type, member);
            const uint64_t end = placer.next_offset();
            const uint32_t offset =
                member.offset.value_or(static_cast<uint32_t>(layout::align_up(end, fit.extent.alignment)));
            if (!fit.is_exact || (fit.is_computed && &placed != &members.back()) ||
                (fit.has_row_major && fit.has_column_major) || offset < end || offset % fit.extent.alignment != 0) {
                return std::nullopt;
            }
            const bool is_natural = offset == layout::align_up(end, fit.extent.alignment);
            placed.is_row_major = fit.has_row_major;
            if (is_core(context_.target, Feature::MemberOffsets)) {
                placed.offset = is_natural && !follows_specialized ? OptionalNumber() : offset;
            } else if (!is_natural) {
                if (offset % 4 != 0 || offset - end > largest_padding) {
                    return std::nullopt;
                }
                placed.padding_start = static_cast<uint32_t>(layout::align_up(end, 4));
                placed.padding_end = offset;
            }
            follows_specialized = follows_specialized || fit.is_specialized;
            placer.place_at(offset, fit.extent);
        }
        return BlockLayout{rules_ == Rules::Std430, members};
    }

private:
    std::span<PlacedMember> members_by_offset(const ir::Struct& block) {
        const std::span<PlacedMember> members = context_.arena.make_array<PlacedMember>(block.members.size());
        for (uint32_t index = 0; index < members.size(); ++index) {
            members[index].index = index;
        }
        sort(members, [&](const PlacedMember& left, const PlacedMember& right) {
            return std::pair(block.members[left.index].offset.value_or(0), left.index) <
                   std::pair(block.members[right.index].offset.value_or(0), right.index);
        });
        return members;
    }

    Fit fit_matrix(const ir::Type& type, const ir::Member& member) const {
        const uint32_t rows = module_.types[type.element].count;
        const Extent vector =
            layout::vector_extent(rules_, bit_width(type.scalar) / 8, member.is_row_major ? type.count : rows);
        return {.is_exact = !member.offset || member.matrix_stride == layout::array_stride(rules_, vector),
                .has_row_major = member.is_row_major,
                .has_column_major = !member.is_row_major,
                .extent = layout::array_extent(rules_, vector, member.is_row_major ? rows : type.count)};
    }

    Fit fit_array(const ir::Type& type, const ir::Member& member) {
        Fit fit = fit_of(type.element, member);
        fit.is_exact = fit.is_exact && !fit.is_computed;
        // The offsets after a specialized array are those of its default.
        ir::ValueId length = type.length;
        fit.is_specialized = fit.is_specialized || (length && !module_.is_constant(length));
        if (length && module_[length].opcode == ir::Native::SpecializationConstant) {
            length = module_[length].operands[0].value();
        }
        fit.is_computed = fit.is_computed || (length && !module_.is_constant(length));
        const uint64_t count = length && module_.is_constant(length) ? module_.scalar(length).bits : 1;
        fit.is_exact = fit.is_exact && (!member.offset || type.stride == layout::array_stride(rules_, fit.extent));
        fit.extent = layout::array_extent(rules_, fit.extent, count);
        return fit;
    }

    Fit fit_struct(const ir::Struct& structure) {
        Fit whole = {.is_known = true};
        layout::StructPlacer placer(rules_);
        for (const ir::Member& member : structure.members) {
            const Fit fit = fit_of(member.type, member);
            const uint64_t offset = placer.place(fit.extent);
            whole.is_exact =
                whole.is_exact && fit.is_exact && !whole.is_computed && (!member.offset || *member.offset == offset);
            whole.has_row_major = whole.has_row_major || fit.has_row_major;
            whole.has_column_major = whole.has_column_major || fit.has_column_major;
            whole.is_computed = whole.is_computed || fit.is_computed;
            whole.is_specialized = whole.is_specialized || fit.is_specialized;
        }
        whole.extent = placer.extent();
        return whole;
    }

    Fit fit_of(TypeId id, const ir::Member& member) {
        const ir::Type& type = module_.types[id];
        switch (type.kind) {
            case TypeKind::Matrix:
                return fit_matrix(type, member);
            case TypeKind::Array:
                return fit_array(type, member);
            case TypeKind::Struct:
                if (structs_.empty()) {
                    structs_ = context_.arena.make_array<Fit>(module_.types.size());
                }
                if (!structs_[id.index()].is_known) {
                    structs_[id.index()] = fit_struct(*type.structure);
                }
                return structs_[id.index()];
            default:
                return {.extent = layout::vector_extent(rules_, bit_width(type.scalar) / 8,
                                                        std::max<uint32_t>(type.count, 1))};
        }
    }

    Context& context_;
    const ir::Module& module_;
    Rules rules_;
    std::span<Fit> structs_;  ///< By type, once a block has held one.
};

bool is_plain(const std::optional<BlockLayout>& layout) {
    return layout && std::none_of(layout->members.begin(), layout->members.end(),
                                  [](const PlacedMember& member) { return member.offset || member.padding_end != 0; });
}

}  // namespace

void find_block_layouts(Context& context) {
    const ir::Module& module = context.module;
    context.state.layouts = context.arena.make_array<const BlockLayout*>(module.value_count());
    Fitter std140(context, Rules::Std140);
    Fitter std430(context, Rules::Std430);
    for (const ir::ValueId id : ir::InstructionsOf(module, module.globals)) {
        const bool is_storage = passes::is_global_variable(module, id, spirv::StorageClass::StorageBuffer);
        if (!is_storage && !passes::is_global_variable(module, id, spirv::StorageClass::Uniform)) {
            continue;
        }
        const ir::Struct& block = *module.types[passes::innermost_content(module, id)].structure;
        std::optional<BlockLayout> layout = is_storage ? std430.fit_block(block) : std::nullopt;
        if (!is_plain(layout)) {
            const std::optional<BlockLayout> padded = std140.fit_block(block);
            layout = !layout || is_plain(padded) ? padded : layout;
        }
        if (layout) {
            context.state.layouts[id.index()] = context.arena.make(*layout);
            continue;
        }
        context.span = module.span(id);
        const std::string_view name = block.name.empty() ? passes::declared_name(module, id) : block.name;
        const std::string_view what =
            name.empty() ? "a block without a name" : diag::format_text(context.arena, "'{}'", name);
        refuse(context, diag::format_text(context.arena, "the memory layout of {}, which is not {}", what,
                                          is_storage ? "std140 or std430" : "std140"));
    }
}

}  // namespace sheen::write::glsl
