#include "spirv/validate/flow_graph.h"

#include "spirv/binary/opcode_kinds.h"

namespace sheen::spirv::validate {
namespace {

bool is_merge(Op op) {
    return op == Op::SelectionMerge || op == Op::LoopMerge;
}

template <typename Visit>
void for_each_target(const Instruction& terminator, const Visit& visit) {
    if (terminator.op == Op::Branch) {
        visit(terminator.word(1));
    } else if (terminator.op == Op::BranchConditional || terminator.op == Op::Switch) {
        for (const OperandPlace& operand : terminator.operands().subspan(1)) {
            if (operand.uses_id()) {
                visit(terminator.word(operand.offset));
            }
        }
    }
}

/// `for_each_edge(add)` calls `add(from, to)` for each edge.
template <typename ForEachEdge>
Edges collect_edges(Arena& arena, size_t block_count, const ForEachEdge& for_each_edge) {
    Edges edges = {{arena, block_count}, {arena, block_count}};
    for_each_edge([&edges](BlockIndex from, BlockIndex to) {
        edges.successors.count(from);
        edges.predecessors.count(to);
    });
    edges.successors.allocate(arena);
    edges.predecessors.allocate(arena);
    for_each_edge([&edges](BlockIndex from, BlockIndex to) {
        edges.successors.add(from, to);
        edges.predecessors.add(to, from);
    });
    return edges;
}

bool check_merge_place(Validator& validator, const Instruction& merge) {
    const Op next = validator.module.instructions()[merge.index + 1].op;
    const Op other_branch = merge.op == Op::LoopMerge ? Op::Branch : Op::Switch;
    return next == Op::BranchConditional || next == other_branch ||
           validator.fail(merge, "{} must be followed at once by OpBranchConditional or {}, not by {}", spell(merge.op),
                          spell(other_branch), spell(next));
}

}  // namespace

std::optional<FlowGraph> FlowGraph::build(Validator& validator, const FunctionView& function) {
    FlowGraph graph;
    graph.find_blocks(validator.arena, function);
    bool is_sound = graph.size() != 0;
    for (BlockIndex block = 0; block < graph.size(); ++block) {
        is_sound = graph.read_block(validator, block) && is_sound;
    }
    if (!is_sound) {
        return std::nullopt;
    }
    if (graph.is_straight()) {
        return graph;
    }
    graph.branches_ = collect_edges(validator.arena, graph.size(), [&](const auto& add) {
        for (BlockIndex block = 0; block < graph.size(); ++block) {
            for_each_target(*graph[block].terminator,
                            [&](ResultId target) { add(block, graph.block_of(validator.definition(target))); });
        }
    });
    return graph;
}

void FlowGraph::find_blocks(Arena& arena, const FunctionView& function) {
    first_index_ = function.declaration().index;
    block_of_ = arena.make_array<BlockIndex>(function.instructions.size());
    ArenaVector<FlowBlock> blocks;
    BlockIndex current = no_block;
    for (size_t index = 0; index < function.instructions.size(); ++index) {
        const Instruction& instruction = function.instructions[index];
        if (instruction.op == Op::Label) {
            current = blocks.size();
            blocks.push_back(arena, {.label = &instruction});
        } else if (is_merge(instruction.op) && current != no_block && blocks[current].first_merge == nullptr) {
            blocks[current].first_merge = &instruction;
        }
        block_of_[index] = current;
    }
    blocks_ = blocks.span();
    // Only lines and debug information can stand between a terminator and the next label.
    for (BlockIndex block = 0; block < size(); ++block) {
        const Instruction* end = block + 1 < size() ? blocks_[block + 1].label : &function.instructions.back();
        while (!is_terminator(end->op)) {
            --end;
        }
        blocks_[block].terminator = end;
    }
}

bool FlowGraph::check_label(Validator& validator, const Instruction& user, ResultId id) const {
    const Instruction& label = validator.definition(id);
    if (label.op != Op::Label) {
        return validator.fail(user, "{} needs a label here, and {} is an {}", spell(user.op), validator.name(id),
                              spell(label.op));
    }
    return contains(label) || validator.fail(user, "the block {} is in another function", validator.name(id));
}

bool FlowGraph::read_merge(Validator& validator, BlockIndex header, const Instruction& merge) {
    const bool is_loop = merge.op == Op::LoopMerge;
    if (!check_merge_place(validator, merge) || !check_label(validator, merge, merge.word(1)) ||
        (is_loop && !check_label(validator, merge, merge.word(2)))) {
        return false;
    }
    const BlockIndex merge_block = block_of(validator.definition(merge.word(1)));
    if (is_loop && (merge_block == header || merge.word(1) == merge.word(2))) {
        return validator.fail(merge, "a loop's merge block cannot also be its {}",
                              merge_block == header ? "header" : "continue target");
    }
    if (const BlockIndex other = blocks_[merge_block].merge_of; other != no_block) {
        return validator.fail(merge, "two headers cannot share a merge block, and {} is already that of {}",
                              validator.name(merge.word(1)), validator.name(blocks_[other].label->result));
    }
    blocks_[merge_block].merge_of = header;
    blocks_[header].merge = merge_block;
    blocks_[header].continue_target = is_loop ? block_of(validator.definition(merge.word(2))) : no_block;
    return true;
}

bool FlowGraph::read_block(Validator& validator, BlockIndex block) {
    bool is_sound = true;
    const Instruction& terminator = *blocks_[block].terminator;
    for (const Instruction* at = blocks_[block].first_merge; at != nullptr && at < &terminator; ++at) {
        if (is_merge(at->op)) {
            is_sound = read_merge(validator, block, *at) && is_sound;
        }
    }
    for_each_target(terminator, [&](ResultId target) {
        if (target == blocks_[0].label->result) {
            is_sound = validator.fail(terminator, "nothing can branch to {}, the first block of its function",
                                      validator.name(target));
        }
        is_sound = check_label(validator, terminator, target) && is_sound;
    });
    return is_sound;
}

Edges FlowGraph::structured_edges(Arena& arena) const {
    return collect_edges(arena, size(), [this](const auto& add) {
        for (BlockIndex block = 0; block < size(); ++block) {
            if (blocks_[block].is_header()) {
                add(block, blocks_[block].merge);
            }
            if (blocks_[block].is_loop_header()) {
                add(block, blocks_[block].continue_target);
            }
            for (const BlockIndex target : branches_.successors[block]) {
                add(block, target);
            }
        }
    });
}

}  // namespace sheen::spirv::validate
