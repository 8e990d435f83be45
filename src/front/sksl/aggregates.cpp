// What arrays and structs may hold, and how large they may be.

#include <algorithm>

#include "front/check/declarations.h"
#include "front/sksl/declarations.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error array_of_arrays{"sksl-array-of-arrays",
                                      "SkSL has no arrays of arrays; use one array, or an array of structs"};
constexpr diag::Error opaque_part{"sksl-opaque-part", "{} cannot hold '{}', which is opaque"};
constexpr diag::Error aggregate_too_large{"sksl-type-too-large", "this {} has {} components, but SkSL allows {}"};
constexpr diag::Error struct_too_deep{"sksl-struct-too-deep", "'{}' nests more than {} structs, which is SkSL's limit"};
constexpr diag::Error misplaced_struct{"sksl-misplaced-struct", "in SkSL, a struct cannot be defined {}"};

constexpr uint32_t most_struct_levels = 8;

/// Skia does not look through arrays here.
uint32_t count_levels(Context& context, const Struct& structure) {
    uint32_t inner_levels = 0;
    ArenaVector<uint32_t>& levels = context.struct_levels;
    while (levels.size() <= structure.index) {
        levels.push_back(context.arena, 0);
    }
    for (const Member& member : structure.members) {
        if (member.type->is_struct()) {
            inner_levels = std::max(inner_levels, levels[member.type->structure->index]);
        }
    }
    levels[structure.index] = inner_levels + 1;
    return inner_levels + 1;
}

}  // namespace

bool check_array(Context& context, const Type* element, std::span<const ArrayLength> dimensions, Span span) {
    if (dimensions.size() > 1 || element->is_array()) {
        context.report(array_of_arrays, span);
        return false;
    }
    if (element->is_opaque()) {
        context.report(opaque_part, span, "an array", context.spell(element));
        return false;
    }
    const uint64_t components = scalar_count(element) * dimensions[0].value;
    if (components > component_limit) {
        context.report(aggregate_too_large, span, "array", components, component_limit);
        return false;
    }
    return true;
}

bool check_struct(Context& context, const Type* type) {
    const Struct& structure = *type->structure;
    const Identifier& name = structure.name;
    if (name.id) {
        check_global_name(context, name);
    }
    for (const Member& member : structure.members) {
        if (member.type->is_opaque()) {
            context.report(opaque_part, member.name.span, "a struct", context.spell(member.type));
        }
    }
    if (count_levels(context, structure) > most_struct_levels) {
        context.report(struct_too_deep, name.span, name.text, most_struct_levels);
        return false;
    }
    if (!check_type_size(context, type, name.span)) {
        return false;
    }
    if (structure.scalar_count >= component_limit) {
        context.report(aggregate_too_large, name.span, "struct", structure.scalar_count, component_limit - 1);
        return false;
    }
    return !structure.contents.has(Content::Opaque);
}

void report_misplaced_struct(Context& context, Span span, std::string_view place) {
    context.report(misplaced_struct, span, place);
}

}  // namespace sheen::front::sksl
