#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {

/// A block's place in its function. The entry block is 0.
using BlockIndex = uint32_t;
constexpr BlockIndex no_block = UINT32_MAX;

struct FlowBlock {
    const Instruction* label = nullptr;
    const Instruction* terminator = nullptr;
    const Instruction* first_merge = nullptr;  ///< A valid block has at most one merge instruction.
    BlockIndex merge = no_block;               ///< Of a header.
    BlockIndex continue_target = no_block;     ///< Of a loop header.
    BlockIndex merge_of = no_block;            ///< The header whose merge block this is.

    bool is_header() const {
        return merge != no_block;
    }

    bool is_loop_header() const {
        return continue_target != no_block;
    }

    std::span<const Instruction> instructions() const {
        return {label, terminator + 1};
    }

    const Instruction& merge_instruction() const {
        return *(terminator - 1);
    }
};

/// Directed edges between the blocks of a function. An edge may be there several times.
struct Edges {
    Grouped<BlockIndex> successors;
    Grouped<BlockIndex> predecessors;
};

/// The control-flow graph of a function that has a body, in the terms of SPIR-V 1.6, section 2.2.5.
class FlowGraph {
public:
    /// Reports a branch or a merge instruction from which no graph can be made, and then returns nothing.
    static std::optional<FlowGraph> build(Validator& validator, const FunctionView& function);

    std::span<const FlowBlock> blocks() const {
        return blocks_;
    }

    const FlowBlock& operator[](BlockIndex block) const {
        return blocks_[block];
    }

    BlockIndex size() const {
        return static_cast<BlockIndex>(blocks_.size());
    }

    /// Nothing can branch to a function's first block, so a lone block has no edges and is no header.
    bool is_straight() const {
        return blocks_.size() == 1;
    }

    /// A block's successors are in the order of its terminator's operands.
    const Edges& branches() const {
        return branches_;
    }

    /// Merge edges and continue edges, each before the branch edges of its block.
    Edges structured_edges(Arena& arena) const;

    bool contains(const Instruction& instruction) const {
        return instruction && instruction.index - first_index_ < block_of_.size();
    }

    /// `no_block` for what lies before the first block, or in another function.
    BlockIndex block_of(const Instruction& instruction) const {
        return contains(instruction) ? block_of_[instruction.index - first_index_] : no_block;
    }

private:
    void find_blocks(Arena& arena, const FunctionView& function);
    bool check_label(Validator& validator, const Instruction& user, ResultId id) const;
    bool read_merge(Validator& validator, BlockIndex header, const Instruction& merge);
    bool read_block(Validator& validator, BlockIndex block);

    std::span<FlowBlock> blocks_;
    std::span<BlockIndex> block_of_;
    uint32_t first_index_ = 0;
    Edges branches_;
};

}  // namespace sheen::spirv::validate
