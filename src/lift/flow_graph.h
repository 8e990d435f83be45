#pragma once

#include <cstdint>
#include <span>

#include "base/arena_vector.h"
#include "lift/context.h"

namespace sheen::lift {

struct BasicBlock;

/// What one phi of `target` is given on the way from some block.
struct PhiInput {
    const BasicBlock* target = nullptr;
    ResultId value = 0;
};

/// Why a block stands where it does in the structure.
enum class Role : uint8_t {
    Plain,    ///< It follows the only block that branches to it.
    Join,     ///< Several blocks branch to it, though no header names it.
    Claimed,  ///< A header names it as its merge block or its continue target.
    Case,
};

struct BasicBlock {
    std::span<const spirv::Instruction> leaves;  ///< All between its label and its ending, with its phis.
    const spirv::Instruction* merge_instruction = nullptr;
    const spirv::Instruction* terminator = nullptr;
    ArenaVector<const spirv::Instruction*> phis;
    ArenaVector<BasicBlock*> successors;  ///< In the order of the terminator's operands.
    ArenaVector<PhiInput> outgoing;       ///< By target, and then by phi.
    BasicBlock* merge = nullptr;
    BasicBlock* continue_target = nullptr;

    Role role = Role::Plain;
    BasicBlock* dominator = nullptr;   ///< The immediate one, where a header counts as branching to what it claims.
    ArenaVector<BasicBlock*> joins;    ///< Those that it dominates, each before those that it leads to.
    BasicBlock* falls_into = nullptr;  ///< Of a case.
    bool is_fallen_into = false;
    uint32_t index = 0;
    uint32_t rank = 0;         ///< Every branch but a back edge leads to a higher one. Zero if it is unreachable.
    uint32_t entry_count = 0;  ///< The branches to it that can run, but for a back edge.

    bool is_loop_header() const {
        return continue_target != nullptr;
    }
};

/// The blocks of a valid function, the entry block first. Functions must be read in the module's order.
std::span<BasicBlock> read_flow_graph(Context& context, const spirv::FunctionView& function);

/// What a branch from `from` gives the phis of `to`.
std::span<const PhiInput> phi_inputs(const BasicBlock& from, const BasicBlock& to);

}  // namespace sheen::lift
