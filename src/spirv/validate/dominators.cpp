// Lengauer and Tarjan, "A fast algorithm for finding dominators in a flowgraph" (1979), with simple linking.

#include "spirv/validate/dominators.h"

namespace sheen::spirv::validate {
namespace {

/// A reachable block. Vertices are numbered in preorder from 1, and 0 is none.
struct Vertex {
    BlockIndex block = no_block;
    uint32_t next_edge = 0;
    uint32_t parent = 0;
    uint32_t semidominator = 0;
    uint32_t dominator = 0;
    uint32_t ancestor = 0;  ///< In the forest of the vertices that are done.
    uint32_t best = 0;      ///< The vertex with the least semidominator on the path to `ancestor`.
    uint32_t bucket = 0;    ///< The first vertex that this one semidominates.
    uint32_t next_in_bucket = 0;
};

class DominatorSearch {
public:
    DominatorSearch(Arena& arena, const Edges& edges, BlockIndex block_count)
        : arena_(arena),
          edges_(edges),
          vertices_(arena.make_array<Vertex>(size_t{block_count} + 1)),
          numbers_(arena.make_array<uint32_t>(block_count)) {}

    /// Returns the reachable blocks in reverse postorder.
    std::span<BlockIndex> search() {
        const std::span<BlockIndex> order = arena_.make_array<BlockIndex>(numbers_.size());
        size_t first = order.size();
        uint32_t current = discover(0, 0);
        while (current != 0) {
            Vertex& vertex = vertices_[current];
            const std::span<const BlockIndex> successors = edges_.successors[vertex.block];
            if (vertex.next_edge == successors.size()) {
                --first;
                order[first] = vertex.block;
                current = vertex.parent;
                continue;
            }
            const BlockIndex next = successors[vertex.next_edge];
            ++vertex.next_edge;
            if (numbers_[next] == 0) {
                current = discover(next, current);
            }
        }
        return order.subspan(first);
    }

    void find_dominators() {
        for (uint32_t number = count_; number > 1; --number) {
            find_semidominator(number);
            vertices_[number].ancestor = vertices_[number].parent;
            empty_bucket(vertices_[number].parent);
        }
        for (uint32_t number = 2; number <= count_; ++number) {
            Vertex& vertex = vertices_[number];
            if (vertex.dominator != vertex.semidominator) {
                vertex.dominator = vertices_[vertex.dominator].dominator;
            }
        }
    }

    BlockIndex dominator_of(BlockIndex block) const {
        return vertices_[vertices_[numbers_[block]].dominator].block;
    }

private:
    uint32_t discover(BlockIndex block, uint32_t parent) {
        ++count_;
        numbers_[block] = count_;
        vertices_[count_] = {.block = block, .parent = parent, .semidominator = count_, .best = count_};
        return count_;
    }

    void find_semidominator(uint32_t number) {
        Vertex& vertex = vertices_[number];
        for (const BlockIndex predecessor : edges_.predecessors[vertex.block]) {
            if (numbers_[predecessor] == 0) {
                continue;
            }
            const uint32_t candidate = vertices_[evaluate(numbers_[predecessor])].semidominator;
            if (candidate < vertex.semidominator) {
                vertex.semidominator = candidate;
            }
        }
        vertex.next_in_bucket = vertices_[vertex.semidominator].bucket;
        vertices_[vertex.semidominator].bucket = number;
    }

    void empty_bucket(uint32_t owner) {
        for (uint32_t number = vertices_[owner].bucket; number != 0; number = vertices_[number].next_in_bucket) {
            const uint32_t best = evaluate(number);
            const bool is_deferred = vertices_[best].semidominator < vertices_[number].semidominator;
            vertices_[number].dominator = is_deferred ? best : owner;
        }
        vertices_[owner].bucket = 0;
    }

    /// The vertex with the least semidominator between `start` and the root of its tree. Shortens that path.
    uint32_t evaluate(uint32_t start) {
        for (uint32_t at = start; vertices_[vertices_[at].ancestor].ancestor != 0; at = vertices_[at].ancestor) {
            path_.push_back(arena_, at);
        }
        while (!path_.empty()) {
            Vertex& vertex = vertices_[path_.back()];
            path_.pop_back();
            const Vertex& above = vertices_[vertex.ancestor];
            if (vertices_[above.best].semidominator < vertices_[vertex.best].semidominator) {
                vertex.best = above.best;
            }
            vertex.ancestor = above.ancestor;
        }
        return vertices_[start].best;
    }

    Arena& arena_;
    const Edges& edges_;
    std::span<Vertex> vertices_;
    std::span<uint32_t> numbers_;  ///< By block.
    ArenaVector<uint32_t> path_;
    uint32_t count_ = 0;
};

}  // namespace

Dominators::Dominators(Arena& arena, const Edges& edges, BlockIndex block_count)
    : nodes_(arena.make_array<Node>(block_count)) {
    if (block_count == 1) {
        nodes_[0].tree_size = 1;
        order_ = arena.make_array<BlockIndex>(1);
        return;
    }
    DominatorSearch search(arena, edges, block_count);
    order_ = search.search();
    search.find_dominators();
    for (uint32_t finish = 0; finish < order_.size(); ++finish) {
        const BlockIndex block = order_[order_.size() - 1 - finish];
        Node& node = nodes_[block];
        node.finish = finish;
        node.immediate = search.dominator_of(block);
        ++node.tree_size;
        if (node.immediate != no_block) {
            nodes_[node.immediate].tree_size += node.tree_size;
        }
    }
    number_tree(arena);
}

void Dominators::number_tree(Arena& arena) {
    const std::span<uint32_t> taken = arena.make_array<uint32_t>(nodes_.size());
    for (const BlockIndex block : order_.subspan(1)) {
        Node& node = nodes_[block];
        node.tree_start = nodes_[node.immediate].tree_start + 1 + taken[node.immediate];
        taken[node.immediate] += node.tree_size;
    }
}

}  // namespace sheen::spirv::validate
