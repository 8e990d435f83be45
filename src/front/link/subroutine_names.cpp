#include "front/link/subroutine_names.h"
#include "base/sort.h"

#include <algorithm>

namespace sheen::front {
namespace {

constexpr diag::Error subroutine_name_shared{
    "subroutine-name-shared",
    "the subroutine uniform '{}' becomes a plain uniform, so no other stage can have a uniform of that name"};

bool comes_before(const Variable* left, const Variable* right) {
    return left->name.text < right->name.text;
}

}  // namespace

void check_subroutine_names(Arena& arena, diag::Diagnostics& diagnostics, std::span<const Unit* const> units) {
    ArenaVector<const Variable*> uniforms;
    for (const Unit* unit : units) {
        for (const Variable* variable : unit->globals) {
            if (variable->qualifiers.storage == Storage::Uniform && !is_block(variable->type)) {
                uniforms.push_back(arena, variable);
            }
        }
    }
    sort(uniforms, comes_before);
    for (uint32_t index = 1; index < uniforms.size(); ++index) {
        const Variable& earlier = *uniforms[index - 1];
        const Variable& later = *uniforms[index];
        if (earlier.name.text == later.name.text && (earlier.is_subroutine || later.is_subroutine)) {
            diagnostics.report(subroutine_name_shared, later.name.span, later.name.text)
                .note(earlier.name.span, "the other is declared here");
        }
    }
}

}  // namespace sheen::front
