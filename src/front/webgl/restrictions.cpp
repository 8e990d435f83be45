// WebGL's rules on names, structs and operators.

#include "front/webgl/restrictions.h"

#include <algorithm>

namespace sheen::front {
namespace {

constexpr diag::Error reserved_prefix{"webgl-reserved-name",
                                      "'{}' cannot be declared: WebGL reserves names that start with '{}'"};
constexpr diag::Error nested_too_deep{"webgl-struct-nesting",
                                      "the member '{}' nests structs more than {} deep, which is WebGL's limit"};
constexpr diag::Error unportable_operand{"webgl-operand", "under WebGL, '{}' cannot be applied to '{}'{}"};

/// WebGL 1, "Maximum Nesting of Structures in GLSL Shaders".
constexpr unsigned most_struct_levels = 4;

/// How many structs lie inside each other. `Struct::depth` counts arrays too.
unsigned struct_levels(Context& context, const Type* type) {
    const Struct* structure = innermost_element(type)->structure;
    if (structure == nullptr) {
        return 0;
    }
    while (context.struct_levels.size() <= structure->index) {
        context.struct_levels.push_back(context.arena, 0);
    }
    if (context.struct_levels[structure->index] == 0) {
        unsigned inner = 0;
        for (const Member& member : structure->members) {
            inner = std::max(inner, struct_levels(context, member.type));
        }
        context.struct_levels[structure->index] = inner + 1;
    }
    return context.struct_levels[structure->index];
}

}  // namespace

void check_webgl_name(Context& context, const Identifier& name) {
    for (const std::string_view prefix : {"webgl_", "_webgl_"}) {
        if (name.text.starts_with(prefix)) {
            context.report(reserved_prefix, name.span, name.text, prefix);
        }
    }
}

void check_webgl_member(Context& context, const Member& member) {
    // A struct that is deeper still has been reported.
    if (struct_levels(context, member.type) == most_struct_levels) {
        context.report(nested_too_deep, member.name.span, member.name.text, most_struct_levels);
    }
}

/// WebGL 2, "Disallowed variants of GLSL ES 3.00 operators".
bool check_webgl_operand(Context& context, const Expression& operand, std::string_view sign) {
    const Type* type = operand.type;
    const bool holds_array = contents_of(type).has(Content::Array);
    if (context.language.rules == Rules::WebGl2 && (type->is_void() || holds_array)) {
        context.report(unportable_operand, operand.span, sign, context.spell(type),
                       type->is_struct() ? ", which holds an array" : "");
        return false;
    }
    return true;
}

}  // namespace sheen::front
