#include "front/interface/feedback.h"

#include <algorithm>

#include "front/builtins/resource_limits.h"
#include "front/interface/per_vertex_arrays.h"
#include "front/interface/state.h"
#include "layout/layout.h"

namespace sheen::front {
namespace {

constexpr diag::Error member_leaves_block{"member-leaves-block", "a member's '{}' must be its block's, which is {}"};
constexpr diag::Error conflicting_xfb_stride{"conflicting-xfb-stride",
                                             "transform feedback buffer {} has the stride {} already"};
constexpr diag::Error xfb_unsized_array{"xfb-unsized-array", "'{}' needs a size to be captured with 'xfb_offset'"};
constexpr diag::Error xfb_misaligned{"xfb-misaligned", "the '{}' of {} must be a multiple of {}"};
constexpr diag::Error xfb_overlap{"xfb-overlap", "'{}' overlaps '{}' at byte {} of their transform feedback buffer"};
constexpr diag::Error xfb_past_stride{"xfb-past-stride", "'{}' ends at byte {}, past its buffer's stride of {}"};
constexpr diag::Error xfb_too_wide{"xfb-too-wide",
                                   "transform feedback buffer {} takes more than the limit of {} bytes a vertex"};
constexpr diag::Error xfb_too_many_buffers{
    "xfb-too-many-buffers", "'{}' needs a transform feedback buffer for each element, past the last, {}"};

constexpr LayoutKeys feedback_keys = {LayoutKey::XfbBuffer, LayoutKey::XfbOffset, LayoutKey::XfbStride};

FeedbackBuffer& buffer_at(Context& context, uint32_t number) {
    ArenaVector<FeedbackBuffer>& buffers = context.interface_state->feedback_buffers;
    while (buffers.size() <= number) {
        buffers.push_back(context.arena, {});
    }
    return buffers[number];
}

void set_stride(Context& context, uint32_t number, const LayoutSettings& settings) {
    const LayoutSetting* stride = settings.find(LayoutKey::XfbStride);
    if (stride == nullptr) {
        return;
    }
    FeedbackBuffer& buffer = buffer_at(context, number);
    if (!buffer.stride) {
        buffer.stride = stride->value;
        buffer.stride_span = stride->word.span;
    } else if (*buffer.stride != stride->value) {
        context.report(conflicting_xfb_stride, stride->word.span, number, *buffer.stride)
            .note(buffer.stride_span, "it was given here");
    }
}

void join_feedback(Context& context, Variable& output) {
    InterfaceState& state = *context.interface_state;
    context.unit.stage_layout.uses_transform_feedback = true;
    Layout& layout = output.qualifiers.layout;
    layout.xfb_buffer = layout.xfb_buffer.value_or(state.default_feedback_buffer);
    if (state.feedback_outputs.empty() || state.feedback_outputs.back() != &output) {
        state.feedback_outputs.push_back(context.arena, &output);
    }
}

void check_sized(Context& context, const Identifier& name, const Type* type, Layout& layout) {
    if (layout.xfb_offset && type->is_unsized_array() && !type->length->is_per_vertex) {
        context.report(xfb_unsized_array, name.span, name.text);
        layout.xfb_offset = {};
    }
}

void check_same_as_block(Context& context, const LayoutSettings& settings, LayoutKey key, uint32_t of_block) {
    const LayoutSetting* setting = settings.find(key);
    if (setting != nullptr && setting->value != of_block) {
        context.report(member_leaves_block, setting->word.span, setting->word.text, of_block);
    }
}

/// Components follow each other, each aligned to its own size, and an aggregate is padded to its widest component.
layout::Extent captured_extent(const Type* type) {
    constexpr uint64_t most_scalars_walked = 1U << 16U;
    constexpr layout::Rules rules = layout::Rules::Scalar;
    if (type->is_array()) {
        return layout::array_extent(rules, captured_extent(type->element), type->length->value);
    }
    if (!type->is_struct()) {
        return layout::vector_extent(rules, bit_width(type->scalar) / 8, type->component_count());
    }
    if (type->structure->scalar_count > most_scalars_walked) {
        return {layout::too_large, 4};
    }
    layout::StructPlacer placer(rules);
    for (const Member& member : type->structure->members) {
        placer.place(captured_extent(member.type));
    }
    const layout::Extent extent = placer.extent();
    return {layout::align_up(extent.size, extent.alignment), extent.alignment};
}

/// Returns where the output ends.
uint64_t capture(Context& context, Ranges& ranges, uint32_t number, uint64_t offset, const Identifier& name,
                 const Type* type) {
    const layout::Extent extent = captured_extent(type);
    if (offset % extent.alignment != 0) {
        context.report(xfb_misaligned, name.span, "xfb_offset", offset, extent.alignment);
        return offset;
    }
    ranges.claim(context.arena, number, offset, extent.size, name);
    FeedbackBuffer& buffer = buffer_at(context, number);
    buffer.alignment = std::max(buffer.alignment, extent.alignment);
    if (offset + extent.size > buffer.end) {
        buffer.end = offset + extent.size;
        buffer.last = &name;
    }
    return offset + extent.size;
}

void capture_block(Context& context, Ranges& ranges, Variable& variable, Struct& block, uint32_t number) {
    const OptionalNumber start = variable.qualifiers.layout.xfb_offset;
    uint64_t next = start.value_or(0);
    // glslc asks only for the alignment of the first member.
    constexpr uint32_t double_size = 8;
    if (next % double_size != 0 && block.contents.has(Content::Double) && !context.language.has_spirv_rules()) {
        context.report(xfb_misaligned, display_name(variable).span, "xfb_offset", next, double_size);
        return;
    }
    for (Member& member : block.members) {
        OptionalNumber& offset = member.qualifiers.layout.xfb_offset;
        if (offset) {
            next = *offset;
        } else if (!start) {
            continue;
        } else if (&member != block.members.data()) {
            next = layout::align_up(next, captured_extent(member.type).alignment);
        }
        offset = static_cast<uint32_t>(next);
        next = capture(context, ranges, number, next, member.name, member.type);
    }
}

void capture_output(Context& context, Ranges& ranges, Variable& output) {
    Layout& layout = output.qualifiers.layout;
    const bool has_vertices = output.type->is_array() && is_per_vertex(context.language.stage, output.qualifiers);
    const Type* type = has_vertices ? output.type->element : output.type;
    Struct* block = block_of(output);
    if (block == nullptr) {
        if (layout.xfb_offset) {
            capture(context, ranges, *layout.xfb_buffer, *layout.xfb_offset, output.name, type);
        }
        return;
    }
    // Each element of an array of blocks has a buffer of its own.
    const int64_t buffer_count = context.resource_limits.max_transform_feedback_buffers;
    const uint64_t elements = element_count(type);
    const bool is_captured = layout.xfb_offset || std::ranges::any_of(block->members, [](const Member& member) {
                                 return static_cast<bool>(member.qualifiers.layout.xfb_offset);
                             });
    if (is_captured && static_cast<int64_t>(*layout.xfb_buffer + elements) > buffer_count) {
        context.report(xfb_too_many_buffers, output.name.span, output.name.text, buffer_count - 1);
    } else if (is_captured) {
        for (uint32_t element = 0; element < elements; ++element) {
            capture_block(context, ranges, output, *block, *layout.xfb_buffer + element);
        }
    }
    layout.xfb_offset = {};
}

void settle_stride(Context& context, uint32_t number) {
    FeedbackBuffer& buffer = buffer_at(context, number);
    const int64_t widest = int64_t{context.resource_limits.max_transform_feedback_interleaved_components} * 4;
    const uint64_t stride = buffer.stride ? *buffer.stride : layout::align_up(buffer.end, buffer.alignment);
    const Span span = buffer.stride || buffer.last == nullptr ? buffer.stride_span : buffer.last->span;
    if (static_cast<int64_t>(stride) > widest) {
        context.report(xfb_too_wide, span, number, widest);
    } else if (stride % buffer.alignment != 0) {
        context.report(xfb_misaligned, span, "xfb_stride", stride, buffer.alignment);
    } else if (buffer.last != nullptr && buffer.end > stride && context.requires_main) {
        context.report(xfb_past_stride, buffer.last->span, buffer.last->text, buffer.end, stride)
            .note(buffer.stride_span, "the stride is given here");
    }
    buffer.stride = static_cast<uint32_t>(stride);
}

}  // namespace

void set_feedback_defaults(Context& context, const LayoutSettings& settings) {
    InterfaceState& state = *context.interface_state;
    if (const LayoutSetting* stream = settings.find(LayoutKey::Stream)) {
        state.default_stream = stream->value;
    }
    if (const LayoutSetting* buffer = settings.find(LayoutKey::XfbBuffer)) {
        state.default_feedback_buffer = buffer->value;
    }
    if (settings.has_any(feedback_keys)) {
        context.unit.stage_layout.uses_transform_feedback = true;
        set_stride(context, state.default_feedback_buffer, settings);
    }
}

void declare_feedback_output(Context& context, Variable& output, const LayoutSettings& settings) {
    Layout& layout = output.qualifiers.layout;
    const uint32_t stream = layout.stream.value_or(context.interface_state->default_stream);
    layout.stream = stream == 0 ? OptionalNumber() : OptionalNumber(stream);
    if (settings.has_any(feedback_keys) || context.unit.stage_layout.uses_transform_feedback) {
        join_feedback(context, output);
        set_stride(context, *layout.xfb_buffer, settings);
        check_sized(context, output.name, output.type, layout);
    }
}

void declare_feedback_member(Context& context, Variable& block, Member& member, const LayoutSettings& settings) {
    const Layout& of_block = block.qualifiers.layout;
    Layout& layout = member.qualifiers.layout;
    check_same_as_block(context, settings, LayoutKey::Stream, of_block.stream.value_or(0));
    if (settings.has_any(feedback_keys)) {
        join_feedback(context, block);
        check_same_as_block(context, settings, LayoutKey::XfbBuffer, *of_block.xfb_buffer);
        set_stride(context, *of_block.xfb_buffer, settings);
        check_sized(context, member.name, member.type, layout);
    }
    layout.stream = {};
    layout.xfb_buffer = {};
    layout.xfb_stride = {};
}

void finish_feedback(Context& context) {
    InterfaceState& state = *context.interface_state;
    Ranges ranges;
    for (Variable* output : state.feedback_outputs) {
        capture_output(context, ranges, *output);
    }
    for (const Overlap& overlap : ranges.find_overlaps(context.arena)) {
        context.report(xfb_overlap, overlap.later->span, overlap.later->text, overlap.earlier->text, overlap.at)
            .note(overlap.earlier->span, "'{}' is declared here", overlap.earlier->text);
    }
    for (uint32_t number = 0; number < state.feedback_buffers.size(); ++number) {
        settle_stride(context, number);
    }
    for (Variable* output : state.feedback_outputs) {
        Layout& layout = output->qualifiers.layout;
        layout.xfb_stride = buffer_at(context, *layout.xfb_buffer).stride.value_or(0);
    }
}

}  // namespace sheen::front
