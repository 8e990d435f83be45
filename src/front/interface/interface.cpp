#include "front/interface/interface.h"

#include "front/interface/blocks.h"
#include "front/interface/builtin_uses.h"
#include "front/interface/feedback.h"
#include "front/interface/gl_varyings.h"
#include "front/interface/globals.h"
#include "front/interface/invocation_order.h"
#include "front/interface/locations.h"
#include "front/interface/mesh.h"
#include "front/interface/shared_blocks.h"
#include "front/interface/stage_settings.h"
#include "front/interface/state.h"
#include "front/interface/subroutines.h"
#include "front/interface/uniforms.h"
#include "front/sksl/pipeline.h"

namespace sheen::front {
namespace {

/// An array that has no size by now is as long as its constant indices need.
void settle_length(const Type* type) {
    for (; type->is_array(); type = type->element) {
        ArrayLength& length = *type->length;
        if (length.kind == LengthKind::Implicit) {
            length.kind = LengthKind::Literal;
            length.value = length.value == 0 ? 1 : length.value;
        }
    }
}

void finish_global(const Context& context, Variable& variable) {
    const bool becomes_invariant = context.language.invariant_all && variable.qualifiers.storage == Storage::Output;
    const Modifiers added = becomes_invariant ? Modifiers{Modifier::Invariant} : Modifiers();
    settle_length(variable.type);
    Struct* block = block_of(variable);
    if (block == nullptr) {
        variable.qualifiers.modifiers |= added;
        return;
    }
    for (Member& member : block->members) {
        settle_length(member.type);
        member.qualifiers.modifiers |= added;
    }
}

}  // namespace

void begin_interface(Context& context) {
    context.interface_state = context.arena.make(InterfaceState());
    context.unit.stage_layout.origin_upper_left = context.language.is_vulkan() || sksl::is_pipeline(context.language);
    // GLSL 4.60, section 4.4.5. WebGL has no other packing than std140.
    if (context.language.rules == Rules::OpenGl) {
        context.interface_state->uniform_defaults.packing = Packing::Shared;
        context.interface_state->buffer_defaults.packing = Packing::Shared;
    }
}

void finish_interface(Context& context) {
    finish_stage_settings(context);
    finish_invocation_order(context);
    finish_builtin_uses(context);
    finish_mesh_interface(context);
    for (Variable* variable : context.unit.globals) {
        finish_global(context, *variable);
    }
    for (const MemoryBlock& owner : context.interface_state->memory_blocks) {
        for (const Member& member : owner.block->members) {
            settle_length(member.type);
        }
    }
    finish_shared_blocks(context);
    place_block_members(context);
    finish_locations(context);
    finish_gl_varyings(context);
    finish_feedback(context);
    finish_atomic_counters(context);
    finish_specialization_constants(context);
    if (context.language.is_sksl()) {
        sksl::finish_pipeline_blocks(context);
    }
    if (context.subroutines != nullptr) {
        finish_subroutines(context);
    }
}

}  // namespace sheen::front
