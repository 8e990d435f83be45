#pragma once

#include <initializer_list>
#include <span>

#include "ir/module.h"
#include "passes/analysis/sieve_list.h"

namespace sheen::passes {

/// The instructions that stand in a block and have one of these opcodes, in the order of their ids. It is several times
/// as quick as a walk that tests each. No opcode may be one of an extension of SPIR-V.
std::span<const ir::ValueId> find_instructions(const ir::Module& module, std::initializer_list<ir::Opcode> opcodes,
                                               Arena& arena);

/// Whether any value from `first` on is an operation: neither a constant nor a variable, and not gone.
bool has_code_from(const ir::Module& module, size_t first);

/// The ids from `first` up to `end` for which `is_wanted` holds. This takes no branch on the answers, which a processor
/// could not predict, so `is_wanted` should take none either.
template <typename IsWanted>
std::span<ir::ValueId> select_values(uint32_t first, uint32_t end, Arena& arena, const IsWanted& is_wanted) {
    SieveList found(arena, end - first);
    for (uint32_t index = first; index < end; ++index) {
        found.add_if(is_wanted(ir::ValueId(index)), ir::ValueId(index));
    }
    return found.span();
}

/// The same for the ids below `count`.
template <typename IsWanted>
std::span<ir::ValueId> select_values(uint32_t count, Arena& arena, const IsWanted& is_wanted) {
    return select_values(0, count, arena, is_wanted);
}

}  // namespace sheen::passes
