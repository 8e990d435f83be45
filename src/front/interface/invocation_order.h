#pragma once

#include "front/check/context.h"

// The rules that tie calls to the stage's layout: interlocks, derivative groups and coverage after the depth test.

namespace sheen::front {

/// A call of `beginInvocationInterlockARB` or `endInvocationInterlockARB`. `misplacement` completes "cannot be
/// called", and is null if every invocation runs the call once.
bool check_interlock_call(Context& context, const Identifier& name, bool is_begin, const char* misplacement);

/// A call outside a fragment shader that needs the invocations to be grouped in fours.
void note_workgroup_derivative(Context& context, Span span);

void finish_invocation_order(Context& context);

}  // namespace sheen::front
