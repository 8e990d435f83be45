#include "front/link/type_matching.h"

#include <algorithm>

#include "diag/diagnostics.h"

namespace sheen::front {
namespace {

/// One stage never sizes the array of another (GLSL 4.60, section 4.2).
bool lengths_match(const ArrayLength& left, const ArrayLength& right) {
    return left.kind == right.kind && (left.kind == LengthKind::Runtime || left.value == right.value);
}

}  // namespace

size_t count_alike_members(const Struct& left, const Struct& right) {
    const size_t shared = std::min(left.members.size(), right.members.size());
    size_t count = 0;
    while (count < shared && left.members[count].name.text == right.members[count].name.text) {
        ++count;
    }
    return count;
}

bool same_precision(const Type* type, const Qualifiers& left, const Qualifiers& right) {
    const Type* element = innermost_element(type);
    const bool is_bool = element->has_components() && element->scalar == ScalarKind::Bool;
    return element->is_struct() || is_bool || left.precision == right.precision;
}

TypeDifference TypeMatcher::compare(const Type* left, const Type* right, TypeMatching matching) {
    while (left->is_array() && right->is_array() && lengths_match(*left->length, *right->length)) {
        left = left->element;
        right = right->element;
    }
    if (!left->is_struct() || !right->is_struct()) {
        return {left == right ? TypeDifference::None : TypeDifference::Type};
    }
    if (left->structure->is_block) {
        return {};
    }
    if (matching.struct_names && left->structure->name.text != right->structure->name.text) {
        return {TypeDifference::Type};
    }
    return compare_members(*left->structure, *right->structure, matching);
}

TypeDifference TypeMatcher::compare_members(const Struct& left, const Struct& right, TypeMatching matching) {
    while (matches_.size() <= left.index) {
        matches_.push_back(arena_, nullptr);
    }
    for (const Match* match = matches_[left.index]; match != nullptr; match = match->next) {
        if (match->left == &left && match->right == &right && match->matching == matching) {
            return {};
        }
    }
    if (count_alike_members(left, right) != std::max(left.members.size(), right.members.size())) {
        return {TypeDifference::Members};
    }
    for (size_t index = 0; index < left.members.size(); ++index) {
        const Member& here = left.members[index];
        const Member& there = right.members[index];
        TypeDifference difference = compare(here.type, there.type, matching);
        if (difference.kind == TypeDifference::None && matching.precision &&
            !same_precision(here.type, here.qualifiers, there.qualifiers)) {
            difference.kind = TypeDifference::Precision;
        }
        if (difference.kind != TypeDifference::None) {
            if (difference.left == nullptr) {
                difference.left = &here;
                difference.right = &there;
            }
            difference.path = diag::format_text(arena_, ".{}{}", here.name.text, difference.path);
            return difference;
        }
    }
    matches_[left.index] = arena_.make(Match{&left, &right, matching, matches_[left.index]});
    return {};
}

}  // namespace sheen::front
