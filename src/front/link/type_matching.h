#pragma once

#include <cstdint>
#include <string_view>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "front/tree/type.h"

// Types of different units, which share no struct (GLSL 4.60, section 4.2).

namespace sheen::front {

struct TypeMatching {
    bool struct_names = true;
    bool precision = false;

    bool operator==(const TypeMatching&) const = default;
};

struct TypeDifference {
    enum Kind : uint8_t { None, Type, Members, Precision };

    Kind kind = None;
    const Member* left = nullptr;  ///< The innermost members that differ. Null if the difference is at the top.
    const Member* right = nullptr;
    std::string_view path;  ///< To those members: ".light.color".
};

/// Remembers the structs that matched, so that structs of structs take linear time.
class TypeMatcher {
public:
    explicit TypeMatcher(Arena& arena) : arena_(arena) {}

    /// Of two blocks it compares only the array dimensions.
    TypeDifference compare(const Type* left, const Type* right, TypeMatching matching);

private:
    struct Match {
        const Struct* left;
        const Struct* right;
        TypeMatching matching;
        const Match* next;
    };

    TypeDifference compare_members(const Struct& left, const Struct& right, TypeMatching matching);

    Arena& arena_;
    ArenaVector<const Match*> matches_;  ///< By the `Struct::index` of the left one.
};

/// How many members have the same names in both, from the first on.
size_t count_alike_members(const Struct& left, const Struct& right);

/// True for a `type` that has no precision of its own.
bool same_precision(const Type* type, const Qualifiers& left, const Qualifiers& right);

}  // namespace sheen::front
