#include "passes/legalize/replace_switches.h"

#include "passes/analysis/uses.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/isolate_jumps.h"
#include "passes/legalize/rewriter.h"
#include "passes/legalize/rewriting.h"

namespace sheen::passes {
namespace {

using ir::BlockId;
using ir::Native;
using ir::ValueId;
using spirv::Op;

/// A longer chain would nest too deeply.
constexpr uint32_t longest_chain = 24;

struct Clause {
    ir::Operands labels;
    BlockId block;
    bool is_default = false;
};

class Replacement {
public:
    Replacement(ir::Module& module, ValueId id)
        : module_(module), builder_(module), id_(id), selector_(module[id].operands[0].value()) {
        const ir::Operands operands = module[id].operands;
        size_t first = 1;
        bool is_default = false;
        for (size_t index = 1; index < operands.size(); ++index) {
            is_default = is_default || operands[index].kind == ir::OperandKind::Literal;
            if (operands[index].kind == ir::OperandKind::Block) {
                clauses_.push_back(module.arena,
                                   {operands.subspan(first, index - first), operands[index].block(), is_default});
                first = index + 1;
                is_default = false;
            }
        }
    }

    /// `jumps` is the number of jumps that name the switch.
    void run(uint32_t jumps) {
        for (const Clause& clause : clauses_) {
            if (module_[module_[clause.block].first].opcode == Native::Parameter) {
                return;
            }
            jumps -= is_jump(module_, module_[clause.block].last, Native::Exit, id_) ? 1 : 0;
        }
        builder_.go_before(id_);
        const bool has_label = clauses_.size() > 1 || (clauses_.size() == 1 && !clauses_[0].is_default);
        if (jumps == 0 && has_label && clauses_.size() <= longest_chain && !has_results()) {
            make_chain();
        } else {
            make_row();
        }
    }

private:
    bool has_results() const {
        return module_[module_[id_].next].opcode == Native::Result;
    }

    ValueId join(Op op, ValueId left, ValueId right) {
        return left ? builder_.emit(op, builder_.type_of(right), {left, right}) : right;
    }

    ValueId test_of(const Clause& clause) {
        ValueId test;
        if (!clause.is_default) {
            for (const ir::Operand& label : clause.labels) {
                test = join(Op::LogicalOr, test, builder_.equal(selector_, label.value()));
            }
            return test;
        }
        for (const Clause& other : clauses_) {
            for (const ir::Operand& label : other.is_default ? ir::Operands() : other.labels) {
                test = join(Op::LogicalAnd, test, builder_.not_equal(selector_, label.value()));
            }
        }
        return test ? test : builder_.bool_constant(true);
    }

    /// Makes the jump that ends a clause, if it is of this kind, leave `region`.
    bool redirect(BlockId block, Native kind, ValueId region) {
        const ValueId last = module_[block].last;
        if (!is_jump(module_, last, kind, id_)) {
            return false;
        }
        builder_.become(last, Native::Exit, {region});
        return true;
    }

    void make_chain() {
        BlockId fallback;
        ValueId region;
        for (const Clause& clause : clauses_) {
            if (clause.is_default) {
                fallback = clause.block;
                continue;
            }
            const ir::Operand operands[] = {test_of(clause), clause.block, module_.add_block()};
            if (region) {
                const ValueId outer = region;
                region = builder_.emit(Native::If, {}, operands);
                builder_.emit(Native::Exit, {}, {outer});
            } else {
                region = id_;
                builder_.become(id_, Native::If, operands);
            }
            redirect(clause.block, Native::Exit, region);
            builder_.position = {operands[2].block()};
        }
        if (fallback) {
            module_[region].operands[2] = fallback;
            redirect(fallback, Native::Exit, region);
        } else {
            builder_.emit(Native::Exit, {}, {region});
        }
    }

    void make_row() {
        const BlockId row = module_.add_block();
        ValueId falls_in;
        for (const Clause& clause : clauses_) {
            builder_.position = {row};
            const ValueId is_entered = join(Op::LogicalOr, falls_in, test_of(clause));
            const BlockId skipped = module_.add_block();
            const ValueId region = builder_.emit(Native::If, {}, {is_entered, clause.block, skipped});
            falls_in = redirect(clause.block, Native::Next, region) ? is_entered : ValueId();
            builder_.position = {skipped};
            builder_.emit(Native::Exit, {}, {region});
        }
        builder_.position = {row};
        if (has_results()) {
            builder_.emit(Op::Unreachable, {});
        } else {
            builder_.emit(Native::Exit, {}, {id_});
        }
        builder_.become(id_, Native::Breakable, {row});
    }

    ir::Module& module_;
    Rewriter builder_;
    ValueId id_;
    ValueId selector_;
    ArenaVector<Clause> clauses_;
};

bool is_chosen(const ir::Module& module, ValueId id, Switches which) {
    bool is_met = which == Switches::All;
    for (const ir::Operand& operand : module[id].operands) {
        if (operand.kind != ir::OperandKind::Block || is_met) {
            continue;
        }
        walk(module, operand.block(), [&](ValueId inner) {
            // The jumps of an inner loop count too, which is only less pretty.
            is_met = is_met || is_jump(module, inner, Native::Next, id) ||
                     (which == Switches::FallingThroughOrContinuing && module[inner].opcode == Native::Next);
        });
    }
    return is_met;
}

/// Whether a clause of some switch falls through from within a region, as one of a lifted module may.
bool has_early_fallthrough(const ir::Module& module) {
    uint32_t fallthroughs = 0;
    uint32_t at_ends = 0;
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        const ValueId id(index);
        const ir::Instruction& instruction = module[id];
        if (instruction.block && instruction.opcode == Native::Next) {
            fallthroughs += module[instruction.operands[0].value()].opcode == Native::Switch ? 1 : 0;
        } else if (instruction.block && instruction.opcode == Native::Switch) {
            for (const ir::Operand& part : instruction.operands) {
                const bool is_clause = part.kind == ir::OperandKind::Block;
                at_ends += is_clause && is_jump(module, module[part.block()].last, Native::Next, id) ? 1 : 0;
            }
        }
    }
    return fallthroughs != at_ends;
}

}  // namespace

void replace_switches(ir::Module& module, Switches which) {
    if (!module.may_have({Native::Switch})) {
        return;
    }
    if (has_early_fallthrough(module)) {
        isolate_jumps(module, module.arena);
    }
    const std::span<uint32_t> uses = count_uses(module, module.arena);
    for (uint32_t index = 0; index < uses.size(); ++index) {
        if (module[ValueId(index)].opcode == Native::Switch && module[ValueId(index)].block &&
            is_chosen(module, ValueId(index), which)) {
            Replacement(module, ValueId(index)).run(uses[index]);
        }
    }
}

}  // namespace sheen::passes
