#include "front/interface/invocation_order.h"

#include <cstdint>

#include "front/interface/state.h"

namespace sheen::front {
namespace {

constexpr diag::Error misplaced_interlock{"misplaced-interlock", "'{}' cannot be called {}"};
constexpr diag::Error interlock_not_ended{"interlock-not-ended",
                                          "this critical section needs an 'endInvocationInterlockARB()'"};
constexpr diag::Error coverage_needs_early_tests{"coverage-needs-early-tests",
                                                 "'post_depth_coverage' needs 'layout(early_fragment_tests) in;'"};
constexpr diag::Error derivative_needs_group{"derivative-needs-group",
                                             "a derivative in a {} shader needs 'layout(derivative_group_quads{}) in;' "
                                             "or 'layout(derivative_group_linear{}) in;'"};
constexpr diag::Error derivative_group_size{"derivative-group-size", "'{}' needs a workgroup whose {}"};

void finish_interlock(Context& context) {
    const InterfaceState& state = *context.interface_state;
    if (!state.interlock_begin) {
        return;
    }
    // After another error, the missing call may be one that was refused or skipped.
    if (!state.interlock_end && !context.diagnostics.has_errors()) {
        context.report(interlock_not_ended, state.interlock_begin);
    }
    Interlock& interlock = context.unit.stage_layout.interlock;
    interlock = interlock == Interlock::None ? Interlock::PixelOrdered : interlock;
}

/// The ARB extension implies the early tests, and the EXT one demands them.
void finish_coverage(Context& context) {
    const LayoutSettings& settings = context.interface_state->stage_settings;
    if (context.language.enabled.has(Extension::ARB_post_depth_coverage)) {
        context.unit.stage_layout.early_fragment_tests = true;
    } else if (settings.lacks(LayoutKey::EarlyFragmentTests)) {
        context.report(coverage_needs_early_tests, settings.find(LayoutKey::PostDepthCoverage)->word.span);
    }
}

/// A size that the host may specialize counts as one that fits.
void check_derivative_group(Context& context) {
    const StageLayout& layout = context.unit.stage_layout;
    const Identifier& word = context.interface_state->stage_settings.find(LayoutKey::DerivativeGroup)->word;
    uint32_t sizes[3];
    for (size_t axis = 0; axis < 3; ++axis) {
        sizes[axis] = layout.local_size_id[axis] ? 4 : layout.local_size[axis].value_or(1);
    }
    if (layout.derivative_group == DerivativeGroup::Quads && (sizes[0] % 2 != 0 || sizes[1] % 2 != 0)) {
        context.report(derivative_group_size, word.span, word.text, "width and height are even");
    } else if (sizes[0] * sizes[1] * sizes[2] % 4 != 0) {
        context.report(derivative_group_size, word.span, word.text, "size is a multiple of 4");
    }
}

}  // namespace

bool check_interlock_call(Context& context, const Identifier& name, bool is_begin, const char* misplacement) {
    InterfaceState& state = *context.interface_state;
    Span& earlier = is_begin ? state.interlock_begin : state.interlock_end;
    if (misplacement != nullptr) {
        context.report(misplaced_interlock, name.span, name.text, misplacement);
        return false;
    }
    if (earlier) {
        context.report(misplaced_interlock, name.span, name.text, "twice").note(earlier, "the first call is here");
        return false;
    }
    if (!is_begin && !state.interlock_begin && !context.diagnostics.has_errors()) {
        context.report(misplaced_interlock, name.span, name.text, "before 'beginInvocationInterlockARB'");
        return false;
    }
    earlier = name.span;
    return true;
}

void note_workgroup_derivative(Context& context, Span span) {
    Span& first = context.interface_state->workgroup_derivative;
    first = first ? first : span;
}

void finish_invocation_order(Context& context) {
    const InterfaceState& state = *context.interface_state;
    const StageLayout& layout = context.unit.stage_layout;
    finish_interlock(context);
    if (layout.post_depth_coverage) {
        finish_coverage(context);
    }
    if (state.stage_settings.has_errors()) {
        return;
    }
    if (layout.derivative_group != DerivativeGroup::None) {
        check_derivative_group(context);
    } else if (state.workgroup_derivative) {
        const char* suffix = context.language.enabled.has(Extension::KHR_compute_shader_derivatives) ? "KHR" : "NV";
        context.report(derivative_needs_group, state.workgroup_derivative, describe(context.language.stage), suffix,
                       suffix);
    }
}

}  // namespace sheen::front
