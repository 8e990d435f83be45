#include <algorithm>

#include "front/interface/block_layout.h"
#include "front/interface/blocks.h"
#include "front/interface/interface.h"
#include "front/interface/state.h"

// The offsets of the members of uniform and buffer blocks (GLSL 4.60, section 4.4.5).

namespace sheen::front {
namespace {

constexpr diag::Error member_overlap{"member-overlap", "'{}' overlaps '{}' at offset {}"};
constexpr diag::Error offset_goes_back{"offset-goes-back",
                                       "the offset {} of '{}' lies before {}, where the member before it ends"};
constexpr diag::Error block_too_large{"block-too-large", "'{}' ends more than 4 GiB into its block"};
constexpr diag::Error misaligned_offset{"misaligned-offset",
                                        "the offset {} of '{}' is not a multiple of its alignment, {}"};

// In a block that inherits its packing, glslc departs from the specification and ignores `align`. Hosts are written to
// the offsets that it gives, so they are kept, but not silently.
constexpr diag::Warning align_ignored{"align-ignored", "'align' is ignored, as in glslc, and '{}' stays at offset {}"};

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

/// `start` is the member's `offset`, or else the end of the member before.
uint64_t align_member(Context& context, const MemoryBlock& owner, const Member& member, uint64_t start,
                      uint32_t alignment) {
    const Layout& own = member.qualifiers.layout;
    const Identifier& name = member.name;
    const uint64_t natural = layout::align_up(start, alignment);
    if (own.offset && natural != start) {
        context.report(misaligned_offset, name.span, start, name.text, alignment);
    }
    if (!own.align || natural % *own.align == 0) {
        return natural;
    }
    if (owner.honors_align) {
        return layout::align_up(natural, *own.align);
    }
    context.report(align_ignored, name.span, name.text, natural)
        .note(owner.block->name.span, "it takes effect if this block has its own 'std140' or 'std430'");
    return natural;
}

void place_members(Context& context, BlockLayouts& layouts, const MemoryBlock& owner) {
    uint64_t next = 0;
    bool has_gone_back = false;
    for (Member& member : owner.block->members) {
        Layout& own = member.qualifiers.layout;
        const layout::Extent extent = extent_of(layouts, member);
        const uint64_t offset = align_member(context, owner, member, own.offset ? *own.offset : next, extent.alignment);
        // Only SPIR-V lets the members lie in any order.
        if (own.offset && *own.offset < next && !context.language.has_spirv_rules()) {
            context.report(offset_goes_back, member.name.span, *own.offset, member.name.text, next);
        } else {
            has_gone_back = has_gone_back || offset < next;
        }
        next = offset + extent.size;
        if (next >= UINT32_MAX) {
            context.report(block_too_large, member.name.span, member.name.text);
            return;
        }
        own.offset = static_cast<uint32_t>(offset);
    }
    if (has_gone_back) {
        report_overlaps(context, layouts, *owner.block);
    }
}

}  // namespace

void place_block_members(Context& context) {
    BlockLayouts layouts(context.arena);
    for (const MemoryBlock& block : context.interface_state->memory_blocks) {
        if (!block.is_placed) {
            place_members(context, layouts, block);
        }
    }
}

uint32_t settle_reference_size(Context& context, Struct& block) {
    if (block.reference_size != 0) {
        return block.reference_size;
    }
    BlockLayouts layouts(context.arena);
    ArenaVector<MemoryBlock>& owners = context.interface_state->memory_blocks;
    if (block.memory_block < owners.size() && owners[block.memory_block].block->index == block.index) {
        place_members(context, layouts, owners[block.memory_block]);
        owners[block.memory_block].is_placed = true;
    }
    const Member& last = block.members.back();
    const uint64_t end = last.qualifiers.layout.offset.value_or(0) + extent_of(layouts, last).size;
    const uint64_t size = layout::align_up(end, block.reference_alignment);
    // A block that is empty or too large has been reported.
    block.reference_size = static_cast<uint32_t>(std::clamp<uint64_t>(size, 1, UINT32_MAX));
    return block.reference_size;
}

}  // namespace sheen::front
