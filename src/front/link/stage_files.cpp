#include "front/link/stage_files.h"

#include <algorithm>
#include <map>
#include <utility>

#include "front/check/fold_parts.h"
#include "front/interface/instances.h"
#include "front/link/type_matching.h"

namespace sheen::front {
namespace {

constexpr diag::Error shared_global_differs{"shared-global-differs", "'{}' has {} in another file of this stage"};

bool same_layout(const Layout& left, const Layout& right) {
    const auto same = [&](OptionalNumber Layout::*number) {
        return left.*number == right.*number;
    };
    constexpr OptionalNumber Layout::*numbers[] = {
        &Layout::location, &Layout::component,   &Layout::index,  &Layout::set,
        &Layout::binding,  &Layout::constant_id, &Layout::offset, &Layout::input_attachment_index,
    };
    return std::ranges::all_of(numbers, same) && left.packing == right.packing &&
           left.matrix_order == right.matrix_order && left.format == right.format;
}

/// The outermost length may have been left to another file, so it is compared when they are read together.
bool same_shape(TypeMatcher& matcher, const Variable& earlier, const Variable& later) {
    const auto matches = [&](const Type* left, const Type* right) {
        return matcher.compare(left, right, {}).kind == TypeDifference::None;
    };
    const Struct* block = block_of(earlier);
    const bool has_open_length = earlier.type->is_array() && later.type->is_array() &&
                                 (block == nullptr || is_varying(earlier.qualifiers.storage));
    if (has_open_length ? !matches(earlier.type->element, later.type->element) : !matches(earlier.type, later.type)) {
        return false;
    }
    const auto same_member = [&](const Member& one, const Member& other) {
        return one.name.text == other.name.text && matches(one.type, other.type) &&
               same_layout(one.qualifiers.layout, other.qualifiers.layout);
    };
    return block == nullptr || std::ranges::equal(block->members, block_of(later)->members, same_member);
}

bool same_initializer(const Variable& earlier, const Variable& later) {
    const Expression* left = earlier.initializer;
    const Expression* right = later.initializer;
    if (left == nullptr || right == nullptr) {
        return true;
    }
    // Each file keeps its own name for what it computes from specialization constants.
    if (earlier.constness == Constness::Specialization && !earlier.qualifiers.layout.constant_id) {
        return later.constness == Constness::Specialization;
    }
    return left->kind == ExpressionKind::Constant && right->kind == ExpressionKind::Constant &&
           constants_are_equal(left->type, left->as<ConstantExpression>().value, right->as<ConstantExpression>().value);
}

std::string_view find_difference(TypeMatcher& matcher, const Variable& earlier, const Variable& later) {
    if (!same_shape(matcher, earlier, later)) {
        return "another type";
    }
    if (earlier.qualifiers.storage != later.qualifiers.storage ||
        earlier.qualifiers.modifiers != later.qualifiers.modifiers) {
        return "other qualifiers";
    }
    if (!same_layout(earlier.qualifiers.layout, later.qualifiers.layout)) {
        return "another layout";
    }
    return same_initializer(earlier, later) ? "" : "another initializer";
}

}  // namespace

void check_shared_globals(Arena& arena, diag::Diagnostics& diagnostics, std::span<const Unit* const> files) {
    TypeMatcher matcher(arena);
    // Blocks of different storage may share a name.
    std::map<std::pair<std::string_view, Storage>, const Variable*> known;
    for (const Unit* file : files) {
        for (const Variable* variable : file->globals) {
            const Struct* block = block_of(*variable);
            const Identifier& name = block != nullptr ? block->name : variable->name;
            const Storage space = block != nullptr ? variable->qualifiers.storage : Storage::Local;
            const auto [entry, is_new] = known.try_emplace({name.text, space}, variable);
            if (is_new || name.text.starts_with("gl_")) {
                continue;
            }
            if (const std::string_view difference = find_difference(matcher, *entry->second, *variable);
                !difference.empty()) {
                diagnostics.report(shared_global_differs, name.span, name.text, difference)
                    .note(display_name(*entry->second).span, "that declaration is here");
            }
        }
    }
}

}  // namespace sheen::front
