#include <algorithm>

#include "front/interface/block_layout.h"
#include "front/interface/blocks.h"
#include "front/interface/state.h"

// The offsets of the members of uniform and buffer blocks (GLSL 4.60, section 4.4.5).

namespace sheen::front {
namespace {

constexpr diag::Error member_overlap{"member-overlap", "'{}' overlaps '{}' at offset {}"};
constexpr diag::Error block_too_large{"block-too-large", "'{}' ends more than 4 GiB into its block"};
constexpr diag::Error misaligned_offset{"misaligned-offset",
                                        "the offset {} of '{}' is not a multiple of its alignment, {}"};

layout::Extent extent_of(BlockLayouts& layouts, const Member& member) {
    const Layout& own = member.qualifiers.layout;
    return layouts.extent(member.type, own.packing, own.matrix_order);
}

void report_overlaps(Context& context, BlockLayouts& layouts, const Struct& block) {
    Ranges ranges;
    for (const Member& member : block.members) {
        const bool is_endless = member.type->is_array() && member.type->length->kind == LengthKind::Runtime;
        const uint64_t size = is_endless ? layout::too_large : extent_of(layouts, member).size;
        ranges.claim(context.arena, 0, *member.qualifiers.layout.offset, size, member.name);
    }
    for (const Overlap& overlap : ranges.find_overlaps(context.arena)) {
        context.report(member_overlap, overlap.later->span, overlap.later->text, overlap.earlier->text, overlap.at)
            .note(overlap.earlier->span, "'{}' is declared here", overlap.earlier->text);
    }
}

void place_members(Context& context, BlockLayouts& layouts, const Struct& block) {
    uint64_t next = 0;
    bool has_gone_back = false;
    for (Member& member : block.members) {
        Layout& own = member.qualifiers.layout;
        const layout::Extent extent = extent_of(layouts, member);
        const uint64_t start = own.offset ? *own.offset : next;
        const uint64_t offset = layout::align_up(start, std::max(extent.alignment, own.align.value_or(1)));
        if (own.offset && start % extent.alignment != 0) {
            context.report(misaligned_offset, member.name.span, start, member.name.text, extent.alignment);
        }
        has_gone_back = has_gone_back || offset < next;
        next = offset + extent.size;
        if (next >= UINT32_MAX) {
            context.report(block_too_large, member.name.span, member.name.text);
            return;
        }
        own.offset = static_cast<uint32_t>(offset);
    }
    if (has_gone_back) {
        report_overlaps(context, layouts, block);
    }
}

}  // namespace

void place_block_members(Context& context) {
    BlockLayouts layouts(context.arena);
    for (const Variable* variable : context.interface_state->memory_blocks) {
        place_members(context, layouts, *block_of(*variable));
    }
}

}  // namespace sheen::front
