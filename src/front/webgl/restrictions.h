#pragma once

#include <string_view>

#include "front/check/context.h"

// What WebGL refuses although ESSL allows it. The checker calls these only under WebGL's rules.

namespace sheen::front {

// appendix_a.cpp

/// WebGL holds ESSL 1.00, and no later version, to the least that its appendix A demands of an implementation.
constexpr bool is_held_to_appendix_a(const Language& language) {
    return language.is_webgl() && language.version == 100;
}

/// Checks a loop's form once its header is read. Its index then stays in `Context::loop_indices` for the body.
void enter_restricted_loop(Context& context, const LoopStatement& loop);
void leave_restricted_loop(Context& context);

void check_restricted_index(Context& context, const Expression& base, const Expression& index);

/// Reports, and returns false, if `variable` is the index of a loop around `span`.
bool check_restricted_write(Context& context, const Variable& variable, Span span);

/// For a global's initialiser that is not constant. Returns whether it is of the kind that WebGL tolerates.
bool check_restricted_initializer(Context& context, const Expression& value);

// restrictions.cpp

void check_webgl_name(Context& context, const Identifier& name);

/// For a member of a struct or a block.
void check_webgl_member(Context& context, const Member& member);

/// For an operand of the operator `sign`, which is "?:" or ",". Returns whether its type is allowed there.
bool check_webgl_operand(Context& context, const Expression& operand, std::string_view sign);

// resources.cpp

/// At the end of the source: whether what it uses fits the limits.
void check_webgl_resources(Context& context);

}  // namespace sheen::front
