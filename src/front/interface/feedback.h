#pragma once

#include "front/check/context.h"
#include "front/interface/layout_qualifiers.h"

// Transform feedback and vertex streams (GLSL 4.60, sections 4.4.2.1 and 4.4.2.3).
//
// In a checked unit the variable has the `stream`, unless that is zero, the `xfb_buffer` and the `xfb_stride`. What is
// captured has an `xfb_offset`: a variable, or a block's members and never the block.

namespace sheen::front {

/// Of `layout(...) out;`.
void set_feedback_defaults(Context& context, const LayoutSettings& settings);

/// Gives an output or an output block, whose layout has `settings` already, its stream and its buffer.
void declare_feedback_output(Context& context, Variable& output, const LayoutSettings& settings);

/// Checks a member's `settings` against its block, and leaves it only its offset.
void declare_feedback_member(Context& context, Variable& block, Member& member, const LayoutSettings& settings);

/// Places the members of captured blocks, and checks the offsets and the strides.
void finish_feedback(Context& context);

}  // namespace sheen::front
