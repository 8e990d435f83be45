#pragma once

#include <cstdint>
#include <span>

#include "spirv/validate/flow_graph.h"

namespace sheen::spirv::validate {

/// A depth-first search from block 0, and the dominator tree of the blocks that it reaches. Building takes
/// O(edges * log(blocks)) with no recursion, and each question takes constant time.
class Dominators {
public:
    Dominators(Arena& arena, const Edges& edges, BlockIndex block_count);

    /// The reachable blocks in reverse postorder: each comes before its successors, but for back edges.
    std::span<const BlockIndex> order() const {
        return order_;
    }

    bool is_reachable(BlockIndex block) const {
        return nodes_[block].tree_size != 0;
    }

    /// `no_block` for the entry, and for an unreachable block.
    BlockIndex immediate(BlockIndex block) const {
        return nodes_[block].immediate;
    }

    /// Whether `upper` dominates `lower`, which must be reachable.
    bool dominates(BlockIndex upper, BlockIndex lower) const {
        return nodes_[lower].tree_start - nodes_[upper].tree_start < nodes_[upper].tree_size;
    }

    /// Whether an edge from a reachable block leads to one of its ancestors in the search, or to itself.
    bool is_back_edge(BlockIndex from, BlockIndex to) const {
        return nodes_[to].finish >= nodes_[from].finish;
    }

private:
    struct Node {
        BlockIndex immediate = no_block;
        uint32_t finish = 0;      ///< Its place in postorder.
        uint32_t tree_start = 0;  ///< Its place in a preorder of the dominator tree.
        uint32_t tree_size = 0;   ///< How many blocks it dominates.
    };

    void number_tree(Arena& arena);

    std::span<Node> nodes_;
    std::span<BlockIndex> order_;
};

}  // namespace sheen::spirv::validate
