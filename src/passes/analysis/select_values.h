#pragma once

#include <span>

#include "ir/module.h"

namespace sheen::passes {

/// The values from `first` on that `is_wanted` accepts, removed ones too, by rising id. No branch depends on the
/// answers, so a pass that acts on some scattered instructions is quicker with this list than with a test in its loop.
template <typename IsWanted>
std::span<const ir::ValueId> select_values(const ir::Module& module, Arena& arena, uint32_t first,
                                           const IsWanted& is_wanted) {
    const uint32_t end = module.value_count();
    const std::span<ir::ValueId> selected = arena.make_array<ir::ValueId>(end - first);
    size_t count = 0;
    for (uint32_t index = first; index < end; ++index) {
        selected[count] = ir::ValueId(index);
        count += static_cast<size_t>(is_wanted(module[ir::ValueId(index)]));
    }
    return selected.first(count);
}

}  // namespace sheen::passes
