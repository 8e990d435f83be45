#pragma once

#include <cstdint>
#include <span>

#include "base/arena_vector.h"
#include "spirv/binary/outline.h"
#include "spirv/reflect/context.h"
#include "spirv/reflect/flow.h"

namespace sheen::spirv::reflect {

struct VariableUse {
    const Instruction* variable = nullptr;
    AccessBits access = 0;
};

/// Which global variables each entry point reaches. An access counts for the function that names the variable, so a
/// helper that several entry points share adds to each only what it is handed by that one.
class Usage {
public:
    /// Feeds the functions that some entry point reaches to `flow`, and solves it.
    Usage(Context& context, Outline& outline, Flow& flow);

    /// Each variable once. The list lasts until the next call.
    std::span<const VariableUse> gather(const EntryPointView& entry_point);

    /// From the list that was gathered last.
    AccessBits access_to(const Instruction& variable) const;

private:
    using FunctionList = ArenaVector<const FunctionView*>;

    void find_callbacks();
    std::span<const FunctionView* const> add_callbacks(std::span<const FunctionView* const> called);
    std::span<const FunctionView* const> reachable_from(const EntryPointView& entry_point);
    void clear();
    void add(const VariableUse& use);

    Context& context_;
    Outline& outline_;
    std::span<std::span<const VariableUse>> by_function_;
    /// By function: those that its cooperative matrix instructions run, or nulls. Empty if the module has none.
    /// The outline leaves them out, because validation does not count them as calls.
    std::span<FunctionList> callbacks_;
    FunctionList reached_;
    ArenaVector<VariableUse> gathered_;
    std::span<uint32_t> positions_;  ///< By instruction: the place in `gathered_`, plus one.
};

}  // namespace sheen::spirv::reflect
