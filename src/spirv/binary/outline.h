#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "spirv/binary/module_view.h"

namespace sheen::spirv {

struct FunctionView {
    std::span<const Instruction> instructions;  ///< From `OpFunction` to `OpFunctionEnd`, if it has one.
    ArenaVector<const FunctionView*> callees;   ///< Each once.
    uint32_t index = 0;
    bool is_entry_point = false;

    const Instruction& declaration() const {
        return instructions.front();
    }
};

struct EntryPointView {
    const Instruction* declaration = nullptr;
    const FunctionView* function = nullptr;  ///< Null if the id is not a function's.
    ExecutionModel model = {};
    std::string_view name;
    std::span<const ResultId> interface_ids;
    std::span<const Instruction* const> modes;  ///< Its function's `OpExecutionMode`s and `OpExecutionModeId`s.

    /// The first instruction that sets `mode`, or null. Its operands start at word 3.
    const Instruction* find_mode(ExecutionMode mode) const;
};

/// A module's functions, the calls between them, and its entry points.
class Outline {
public:
    Outline(Arena& arena, const ModuleView& module);

    std::span<const FunctionView> functions() const {
        return functions_.span();
    }

    std::span<const EntryPointView> entry_points() const {
        return entry_points_.span();
    }

    /// The function that holds the instruction, or null.
    const FunctionView* function_around(const Instruction& instruction) const;

    /// The function whose `OpFunction` has this result, or null.
    const FunctionView* find_function(ResultId id) const;

    /// `start` and all that it calls, directly or not, each once. The list lasts until the next call.
    std::span<const FunctionView* const> reachable_from(const FunctionView& start) {
        begin_walk();
        return extend_walk(&start);
    }

    /// Begins a walk that any number of starts share, so that it is linear in the module's size.
    void begin_walk() {
        ++walk_;
    }

    /// Like `reachable_from`, less the functions that the walk has met. `start` may be null.
    std::span<const FunctionView* const> extend_walk(const FunctionView* start);

private:
    void find_functions();
    void find_callees();
    void find_entry_points();

    /// Whether this walk meets the function for the first time.
    bool visit(const FunctionView& function);

    Arena& arena_;
    const ModuleView& module_;
    ArenaVector<FunctionView> functions_;
    ArenaVector<EntryPointView> entry_points_;
    ArenaVector<const FunctionView*> reached_;
    std::span<uint32_t> last_walk_;
    uint32_t walk_ = 0;
};

}  // namespace sheen::spirv
