// Structured control flow: SPIR-V 1.6, sections 2.11 and 2.16.2.
//
// The specification defines each construct as a set of blocks, and listing those sets takes quadratic time. Here each
// block gets only its innermost construct, from that of its immediate structural dominator. Each construct knows where
// it may be left for, so every edge is then judged in constant time.

#include "spirv/validate/constructs.h"

#include <algorithm>

#include "spirv/validate/dominators.h"

namespace sheen::spirv::validate {
namespace {

enum class ConstructKind : uint8_t { Function, Selection, Switch, Case, Loop, Continue };

struct Construct {
    ConstructKind kind = ConstructKind::Function;
    bool is_in_continue = false;  ///< It is a continue construct, or lies in one at any depth.
    const Construct* parent = nullptr;
    BlockIndex first = 0;
    BlockIndex header = no_block;         ///< The block with the merge instruction; a case has its switch's.
    BlockIndex loop_header = no_block;    ///< Of the loop that can be broken or continued from here.
    BlockIndex switch_header = no_block;  ///< Of the switch that can be broken from here.
    uint32_t depth = 0;
};

struct BlockFacts {
    const Construct* outer = nullptr;  ///< Around the selection, switch or loop that the block may open.
    const Construct* inner = nullptr;
    BlockIndex back_edge_block = no_block;  ///< Of a loop header.
    BlockIndex continues = no_block;        ///< The header of the other block's loop whose continue target this is.
    BlockIndex case_of = no_block;
    BlockIndex falls_to = no_block;    ///< Of a case's first block.
    BlockIndex falls_from = no_block;  ///< Likewise.
    bool is_announced = false;         ///< An earlier merge instruction or conditional branch has named it.
};

std::string_view spell(ConstructKind kind) {
    switch (kind) {
        case ConstructKind::Selection:
            return "selection";
        case ConstructKind::Switch:
            return "switch";
        case ConstructKind::Case:
            return "case";
        case ConstructKind::Loop:
            return "loop";
        case ConstructKind::Continue:
            return "continue construct";
        default:
            return "function";
    }
}

class ConstructChecker {
public:
    ConstructChecker(Validator& validator, const FlowGraph& graph)
        : validator_(validator),
          graph_(graph),
          dominators_(validator.arena, graph.structured_edges(validator.arena), graph.size()),
          facts_(validator.arena.make_array<BlockFacts>(graph.size())) {}

    bool check() {
        return for_each_block(&ConstructChecker::find_back_edges) && for_each_block(&ConstructChecker::check_header) &&
               for_each_block(&ConstructChecker::place) && for_each_block(&ConstructChecker::check_exits) &&
               for_each_block(&ConstructChecker::check_case_order) &&
               for_each_block(&ConstructChecker::check_divergence);
    }

private:
    bool for_each_block(bool (ConstructChecker::*step)(BlockIndex)) {
        const std::span<const BlockIndex> order = dominators_.order();
        return std::all_of(order.begin(), order.end(), [this, step](BlockIndex block) { return (this->*step)(block); });
    }

    std::span<const BlockIndex> targets(BlockIndex block) const {
        return graph_.branches().successors[block];
    }

    bool is_switch_header(BlockIndex block) const {
        return graph_[block].is_header() && graph_[block].terminator->op == Op::Switch;
    }

    std::string_view name(BlockIndex block) {
        return validator_.name(graph_[block].label->result);
    }

    bool find_back_edges(BlockIndex block) {
        for (const BlockIndex target : targets(block)) {
            if (!dominators_.is_back_edge(block, target)) {
                continue;
            }
            if (!graph_[target].is_loop_header()) {
                return validator_.fail(*graph_[block].terminator,
                                       "the branch from {} back to {} forms a loop, so {} needs an OpLoopMerge",
                                       name(block), name(target), name(target));
            }
            BlockIndex& known = facts_[target].back_edge_block;
            if (known != no_block && known != block) {
                return validator_.fail(*graph_[block].terminator,
                                       "only one block can branch back to the loop header {}, and both {} and {} do",
                                       name(target), name(known), name(block));
            }
            known = block;
        }
        return true;
    }

    bool check_header(BlockIndex header) {
        const FlowBlock& block = graph_[header];
        if (!block.is_header()) {
            return true;
        }
        if (block.merge == header) {
            return validator_.fail(block.merge_instruction(), "a header cannot be its own merge block");
        }
        if (!require_dominance(header, block.merge, "merge block")) {
            return false;
        }
        if (block.is_loop_header()) {
            return check_loop_header(header);
        }
        return !is_switch_header(header) || check_switch_header(header);
    }

    bool require_dominance(BlockIndex header, BlockIndex block, std::string_view role) {
        return dominators_.dominates(header, block) ||
               validator_.fail(graph_[header].merge_instruction(),
                               "the header {} must dominate its {} {}, which can be reached without passing it",
                               name(header), role, name(block));
    }

    bool check_loop_header(BlockIndex header) {
        const Instruction& merge = graph_[header].merge_instruction();
        const BlockIndex target = graph_[header].continue_target;
        const BlockIndex last = facts_[header].back_edge_block;
        if (last == no_block) {
            return validator_.fail(merge, "one block must branch back to the loop header {}, and none does",
                                   name(header));
        }
        if (!require_dominance(header, target, "continue target")) {
            return false;
        }
        if (!dominators_.dominates(target, last)) {
            return validator_.fail(*graph_[last].terminator,
                                   "the way back to the loop header {} must lead through its continue target {}",
                                   name(header), name(target));
        }
        if (target != header) {
            facts_[target].continues = header;
        } else if (last != header) {
            return validator_.fail(merge, "the loop {} has several blocks, so it cannot be its own continue target",
                                   name(header));
        }
        return true;
    }

    bool check_switch_header(BlockIndex header) {
        for (const BlockIndex target : targets(header)) {
            if (target != graph_[header].merge) {
                facts_[target].case_of = header;
                if (!require_dominance(header, target, "case")) {
                    return false;
                }
            }
        }
        return true;
    }

    const Construct* open(const Construct* parent, ConstructKind kind, BlockIndex first, BlockIndex header) {
        Construct construct = *parent;
        construct.kind = kind;
        construct.parent = parent;
        construct.first = first;
        construct.header = header;
        construct.depth += kind == ConstructKind::Case ? 0 : 1;
        if (kind == ConstructKind::Loop || kind == ConstructKind::Continue) {
            construct.loop_header = kind == ConstructKind::Loop ? header : no_block;
            construct.switch_header = no_block;
            construct.is_in_continue = construct.is_in_continue || kind == ConstructKind::Continue;
        } else if (kind == ConstructKind::Switch) {
            construct.switch_header = header;
        }
        return validator_.arena.make(construct);
    }

    /// A merge block, a continue target and a case each have their header as their immediate dominator.
    const Construct* construct_around(BlockIndex block) {
        const BlockIndex dominator = dominators_.immediate(block);
        if (dominator == no_block) {
            return &function_;
        }
        const BlockFacts& above = facts_[dominator];
        if (graph_[dominator].merge == block) {
            return above.outer;
        }
        if (graph_[dominator].continue_target == block) {
            return open(above.outer, ConstructKind::Continue, block, dominator);
        }
        return facts_[block].case_of == dominator ? open(above.inner, ConstructKind::Case, block, dominator)
                                                  : above.inner;
    }

    bool place(BlockIndex block) {
        BlockFacts& facts = facts_[block];
        facts.outer = construct_around(block);
        facts.inner = facts.outer;
        if (graph_[block].is_loop_header()) {
            facts.inner = open(facts.outer, ConstructKind::Loop, block, block);
        } else if (graph_[block].is_header()) {
            const ConstructKind kind = is_switch_header(block) ? ConstructKind::Switch : ConstructKind::Selection;
            facts.inner = open(facts.outer, kind, block, block);
        }
        const uint32_t limit = validator_.rules.limits.control_flow_depth;
        return facts.outer->depth <= limit ||
               validator_.fail(*graph_[block].label, "control flow can nest at most {} deep", limit);
    }

    bool check_exits(BlockIndex block) {
        const Instruction& terminator = *graph_[block].terminator;
        if (targets(block).empty() && facts_[block].inner->is_in_continue) {
            return validator_.fail(terminator,
                                   "every path through a continue construct must reach the branch back to the loop's "
                                   "header, so {} cannot be inside one",
                                   validate::spell(terminator.op));
        }
        for (const BlockIndex target : targets(block)) {
            const bool is_fine = dominators_.is_back_edge(block, target) ? check_back_edge(block, target)
                                                                         : check_forward_edge(block, target);
            if (!is_fine) {
                return false;
            }
        }
        return true;
    }

    bool check_back_edge(BlockIndex block, BlockIndex header) {
        const Construct& construct = *facts_[block].inner;
        if (construct.header != header) {
            return fail_exit(block, header);
        }
        for (const BlockIndex target : targets(block)) {
            if (target != header && target != graph_[header].merge) {
                return validator_.fail(*graph_[block].terminator,
                                       "a block that branches back to the loop header {} can otherwise branch only to "
                                       "its merge block {}, not to {}",
                                       name(header), name(graph_[header].merge), name(target));
            }
        }
        return true;
    }

    bool check_forward_edge(BlockIndex block, BlockIndex target) {
        const Construct& construct = *facts_[block].inner;
        const BlockIndex dominator = dominators_.immediate(target);
        if (graph_[dominator].merge == target) {
            return can_break(block, dominator) || fail_exit(block, target);
        }
        if (facts_[target].continues != no_block) {
            return construct.loop_header == dominator || fail_exit(block, target);
        }
        if (facts_[target].case_of != no_block && block != dominator) {
            const bool is_sibling = construct.kind == ConstructKind::Case && construct.header == dominator;
            return is_sibling ? fall_through(block, target) : fail_exit(block, target);
        }
        return &construct == facts_[dominator].inner || fail_exit(block, target);
    }

    bool can_break(BlockIndex block, BlockIndex header) const {
        const Construct& construct = *facts_[block].inner;
        if (construct.kind == ConstructKind::Continue) {
            return facts_[header].back_edge_block == block;
        }
        return header == construct.header || header == construct.loop_header || header == construct.switch_header;
    }

    bool fall_through(BlockIndex block, BlockIndex target) {
        const BlockIndex source = facts_[block].inner->first;
        BlockIndex& falls_to = facts_[source].falls_to;
        BlockIndex& falls_from = facts_[target].falls_from;
        if (falls_to != no_block && falls_to != target) {
            return validator_.fail(*graph_[block].terminator,
                                   "the case {} can fall through to only one other, and reaches both {} and {}",
                                   name(source), name(falls_to), name(target));
        }
        if (falls_from != no_block && falls_from != source) {
            return validator_.fail(*graph_[block].terminator,
                                   "only one case can fall through to {}, and both {} and {} do", name(target),
                                   name(falls_from), name(source));
        }
        falls_to = target;
        falls_from = source;
        return true;
    }

    bool fail_exit(BlockIndex block, BlockIndex target) {
        const Construct& left = *facts_[block].inner;
        const Construct* entered = facts_[target].outer;
        const Construct* outermost_entered = nullptr;
        for (; entered != &left && entered != nullptr; entered = entered->parent) {
            outermost_entered = entered;
        }
        if (entered != nullptr && outermost_entered != nullptr) {
            return validator_.fail(*graph_[block].terminator,
                                   "the branch to {} enters the {} that starts at {} from outside", name(target),
                                   spell(outermost_entered->kind), name(outermost_entered->first));
        }
        return validator_.fail(*graph_[block].terminator,
                               "the branch to {} is no way out of the {} that starts at {}: {}", name(target),
                               spell(left.kind), name(left.first), ways_out(left.kind));
    }

    static std::string_view ways_out(ConstructKind kind) {
        switch (kind) {
            case ConstructKind::Continue:
                return "only the block that branches back to the loop's header can leave it";
            case ConstructKind::Loop:
                return "it can be left for its merge block or its continue target";
            case ConstructKind::Case:
                return "it can fall through, break from its switch, or break or continue the innermost loop";
            default:
                return "it can be left for its merge block, or by a break or a continue";
        }
    }

    /// A default that is no case as well has no place in the order, so a fall through it counts as one to where it
    /// leads.
    bool check_case_order(BlockIndex header) {
        if (!is_switch_header(header)) {
            return true;
        }
        const BlockIndex default_block = targets(header)[0];
        const std::span<const BlockIndex> cases = targets(header).subspan(1);
        const bool is_default_listed = std::find(cases.begin(), cases.end(), default_block) != cases.end();
        for (size_t index = 0; index < cases.size(); ++index) {
            const BlockIndex next = index + 1 < cases.size() ? cases[index + 1] : no_block;
            BlockIndex wanted = facts_[cases[index]].falls_to;
            if (wanted == default_block && !is_default_listed) {
                wanted = facts_[default_block].falls_to;
            }
            if (wanted != no_block && next != wanted && next != cases[index]) {
                return validator_.fail(*graph_[header].terminator,
                                       "the case {} falls through to {}, so it must be listed just before it",
                                       name(cases[index]), name(wanted));
            }
        }
        return true;
    }

    /// Paths can part without an `OpSelectionMerge` only if one of them leads to a block that is already announced.
    bool check_divergence(BlockIndex index) {
        const FlowBlock& block = graph_[index];
        if (block.is_header()) {
            facts_[block.merge].is_announced = true;
        }
        if (block.is_loop_header()) {
            facts_[block.continue_target].is_announced = true;
        }
        if (block.terminator->op == Op::Branch) {
            return true;
        }
        size_t new_targets = 0;
        for (const BlockIndex target : targets(index)) {
            new_targets += facts_[target].is_announced ? 0 : 1;
            facts_[target].is_announced = true;
        }
        if (block.terminator->op == Op::Switch && !block.is_header()) {
            return validator_.fail(*block.terminator, "OpSwitch needs an OpSelectionMerge before it");
        }
        return new_targets < 2 || (block.is_header() && !block.is_loop_header()) ||
               validator_.fail(*block.terminator,
                               "a conditional branch that neither breaks nor continues needs an OpSelectionMerge");
    }

    Validator& validator_;
    const FlowGraph& graph_;
    const Dominators dominators_;
    std::span<BlockFacts> facts_;
    const Construct function_ = {};
};

}  // namespace

bool check_constructs(Validator& validator, const FlowGraph& graph) {
    return graph.is_straight() || ConstructChecker(validator, graph).check();
}

}  // namespace sheen::spirv::validate
