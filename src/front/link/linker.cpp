#include "front/link/linker.h"

#include <algorithm>

#include "front/interface/instances.h"

namespace sheen::front {
namespace {

constexpr diag::Error link_type_mismatch{"link-type-mismatch", "'{}' {} here, but {} in the {} shader"};
constexpr diag::Error link_member_mismatch{"link-member-mismatch", "'{}' {} here, but {} in the {} shader"};
constexpr diag::Error link_precision_mismatch{"link-precision-mismatch", "'{}' {} here, but {} in the {} shader"};
constexpr diag::Error link_layout_mismatch{"link-layout-mismatch", "'{}' {} here, but {} in the {} shader"};

std::string_view describe_number(Arena& arena, std::string_view qualifier, OptionalNumber number) {
    return number ? diag::format_text(arena, "has '{} = {}'", qualifier, *number)
                  : diag::format_text(arena, "has no '{}'", qualifier);
}

std::string_view describe_modifiers(Arena& arena, Modifiers own, Modifiers other) {
    const Modifiers extra = own - other;
    return extra.empty() ? diag::format_text(arena, "is not '{}'", spell((other - own).first()))
                         : diag::format_text(arena, "is '{}'", spell(extra.first()));
}

std::string_view describe_member(Arena& arena, const Struct& structure, size_t index) {
    if (index >= structure.members.size()) {
        return diag::format_text(arena, "has no member {}", index + 1);
    }
    return diag::format_text(arena, "has '{}' as member {}", structure.members[index].name.text, index + 1);
}

/// `item`, but named by the path to a part of it, and placed at that part.
Linked narrowed(Arena& arena, Linked item, std::string_view path, const Member* part) {
    if (part != nullptr) {
        item.name.text = diag::format_text(arena, "{}{}", item.name.text, path);
        item.name.span = part->name.span;
        item.type = part->type;
        item.qualifiers = &part->qualifiers;
    }
    return item;
}

}  // namespace

Linked Linked::of(const Unit& unit, const Variable& variable) {
    const Struct* block = block_of(variable);
    const Identifier& name = block != nullptr ? block->name : variable.name;
    return {&unit, name, variable.type, &variable.qualifiers, &variable, variable.is_read || variable.is_written};
}

Linked Linked::member(const Member& member) const {
    return {unit, member.name, member.type, &member.qualifiers, variable, member.is_used};
}

void Linker::report_mismatch(const diag::Error& error, const Linked& later, std::string_view here,
                             const Linked& earlier, std::string_view there) const {
    diagnostics.report(error, later.name.span, later.name.text, here, there, earlier.stage())
        .note(earlier.name.span, "the {} shader declares '{}' here", earlier.stage(), earlier.name.text);
}

bool Linker::match_types(const Linked& later, const Linked& earlier, TypeMatching matching) {
    TypeDifference difference = types.compare(later.type, earlier.type, matching);
    if (difference.kind == TypeDifference::None && matching.precision &&
        !same_precision(later.type, *later.qualifiers, *earlier.qualifiers)) {
        difference.kind = TypeDifference::Precision;
    }
    const Linked left = narrowed(arena, later, difference.path, difference.left);
    const Linked right = narrowed(arena, earlier, difference.path, difference.right);
    const auto is = [&](std::string_view what) {
        return diag::format_text(arena, "is '{}'", what);
    };
    switch (difference.kind) {
        case TypeDifference::None:
            return true;
        case TypeDifference::Type:
            report_mismatch(link_type_mismatch, left, is(spell(arena, left.type)), right, is(spell(arena, right.type)));
            break;
        case TypeDifference::Members:
            match_member_names(left, right);
            break;
        case TypeDifference::Precision:
            report_mismatch(link_precision_mismatch, left, is(spell(left.qualifiers->precision)), right,
                            is(spell(right.qualifiers->precision)));
            break;
    }
    return false;
}

bool Linker::match_member_names(const Linked& later, const Linked& earlier) const {
    const Struct& left = *innermost_element(later.type)->structure;
    const Struct& right = *innermost_element(earlier.type)->structure;
    const size_t index = count_alike_members(left, right);
    if (index == std::max(left.members.size(), right.members.size())) {
        return true;
    }
    const auto at_member = [&](Linked item, const Struct& structure) {
        item.name.span = structure.members[std::min(index, structure.members.size() - 1)].name.span;
        return item;
    };
    report_mismatch(link_member_mismatch, at_member(later, left), describe_member(arena, left, index),
                    at_member(earlier, right), describe_member(arena, right, index));
    return false;
}

bool Linker::match_numbers(std::string_view qualifier, const Linked& later, OptionalNumber here, const Linked& earlier,
                           OptionalNumber there) const {
    if (here != there) {
        report_mismatch(link_layout_mismatch, later, describe_number(arena, qualifier, here), earlier,
                        describe_number(arena, qualifier, there));
    }
    return here == there;
}

bool Linker::match_modifiers(const diag::Error& error, Modifiers compared, const Linked& later,
                             const Linked& earlier) const {
    const Modifiers here = later.qualifiers->modifiers & compared;
    const Modifiers there = earlier.qualifiers->modifiers & compared;
    if (here != there) {
        report_mismatch(error, later, describe_modifiers(arena, here, there), earlier,
                        describe_modifiers(arena, there, here));
    }
    return here == there;
}

}  // namespace sheen::front
