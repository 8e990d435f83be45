// Folds constants, propagates copies, and rewrites operations as simpler ones, in one sweep over each function. The
// rules are in `simplify/`. What they leave unused stays for the removal of dead code.

#include "passes/analysis/walk.h"
#include "passes/optimize/simplify/jump_values.h"
#include "passes/optimize/simplify/rules.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::ValueId;
using simplification::Simplifier;
using spirv::Op;

using Rule = ValueId (*)(Simplifier&, ValueId);

/// How often one instruction is rewritten in a sweep.
constexpr unsigned most_rewrites = 8;

bool is_between(Op op, Op first, Op last) {
    return op >= first && op <= last;
}

/// Null for an opcode that has no rules but folding.
Rule rule_for(ir::Opcode opcode) {
    if (opcode.is_glsl()) {
        return simplification::simplify_function;
    }
    const Op op = opcode.as_spirv();
    switch (op) {
        case Op::AccessChain:
        case Op::InBoundsAccessChain:
            return simplification::simplify_access_chain;
        case Op::SNegate:
        case Op::IAdd:
        case Op::ISub:
        case Op::IMul:
        case Op::UDiv:
        case Op::SDiv:
        case Op::UMod:
        case Op::SRem:
        case Op::SMod:
            return simplification::simplify_integer;
        case Op::FNegate:
        case Op::FAdd:
        case Op::FSub:
        case Op::FMul:
        case Op::FDiv:
        case Op::VectorTimesScalar:
        case Op::MatrixTimesScalar:
            return simplification::simplify_float;
        case Op::CopyLogical:
            return simplification::simplify_composite;
        default:
            break;
    }
    if (is_between(op, Op::VectorExtractDynamic, Op::Transpose)) {
        return simplification::simplify_composite;
    }
    if (is_between(op, Op::ConvertFToU, Op::Bitcast)) {
        return simplification::simplify_cast;
    }
    if (is_between(op, Op::Any, Op::FUnordGreaterThanEqual)) {
        return simplification::simplify_logic;
    }
    return is_between(op, Op::ShiftRightLogical, Op::Not) ? simplification::simplify_integer : nullptr;
}

class Sweep {
public:
    Sweep(ir::Module& module, OptimizeContext& context)
        : module_(module), simplifier_(module, context.options, context.scratch), jumps_(simplifier_) {}

    bool run() {
        for (uint32_t index = 0; index < module_.function_count(); ++index) {
            simplifier_.function = ir::FunctionId(index);
            visit_block(module_[simplifier_.function].body, true);
        }
        return has_changed_ || jumps_.has_changed();
    }

private:
    void visit_block(ir::BlockId block, bool may_rewrite) {
        jumps_.open(block);
        for (ValueId id = module_[block].first; id; id = module_[id].next) {
            simplifier_.resolve_operands(id);
            const Native native = module_[id].opcode.as_native();
            if (native >= Native::If && native <= Native::Breakable) {
                visit_region(id);
            } else if (native >= Native::Exit && native <= Native::NextIf) {
                jumps_.record(id);
            } else if (may_rewrite && (native == Native::None || native >= Native::Construct)) {
                rewrite(id);
            }
        }
    }

    void visit_region(ValueId region) {
        jumps_.begin_region(region);
        if (module_[region].opcode == Native::Loop) {
            visit_loop(region);
        } else {
            for (const ir::Operand& operand : module_[region].operands) {
                if (operand.kind == ir::OperandKind::Block) {
                    visit_block(operand.block(), true);
                    jumps_.close(operand.block());
                }
            }
        }
        jumps_.settle_results(region);
    }

    void visit_loop(ValueId loop) {
        const ir::Operands parts = module_[loop].operands;
        const bool may_rewrite_header = !simplifier_.options.keeps_counted_loops;
        jumps_.set_next(loop, ir::LoopCondition);
        visit_block(parts[ir::LoopInit].block(), may_rewrite_header);
        jumps_.set_next(loop, ir::LoopBody);
        visit_block(parts[ir::LoopCondition].block(), may_rewrite_header);

        jumps_.settle_parameters(loop, ir::LoopBody);
        jumps_.set_next(loop, ir::LoopStep);
        visit_block(parts[ir::LoopBody].block(), true);
        jumps_.close(parts[ir::LoopBody].block());

        jumps_.settle_parameters(loop, ir::LoopStep);
        jumps_.set_next(loop, ir::LoopCondition);
        visit_block(parts[ir::LoopStep].block(), may_rewrite_header);
        jumps_.close(parts[ir::LoopStep].block());

        jumps_.close(parts[ir::LoopCondition].block());
        jumps_.settle_parameters(loop, ir::LoopCondition);
        jumps_.close(parts[ir::LoopInit].block());
    }

    void rewrite(ValueId id) {
        if (is_access_chain(module_[id].opcode) && simplification::keep_indices_valid(simplifier_, id)) {
            has_changed_ = true;
        }
        if (!module_[id].type || simplifier_.is_fixed(id)) {
            return;
        }
        for (unsigned round = 0; round < most_rewrites; ++round) {
            const ValueId result = apply_rules(id);
            if (!result) {
                return;
            }
            has_changed_ = true;
            if (result == id) {
                continue;
            }
            if (module_[result].type == module_[id].type) {
                module_.replace(id, result);
                return;
            }
            // SPIR-V lets an integer operation mix signed and unsigned types.
            simplifier_.become(id, Op::Bitcast, {result});
        }
    }

    ValueId apply_rules(ValueId id) {
        if (const ValueId constant = simplification::fold(simplifier_, id)) {
            return constant;
        }
        const Rule rule = rule_for(module_[id].opcode);
        if (rule == nullptr) {
            return {};
        }
        const bool is_cooperative = module_.type_of(id).kind == ir::TypeKind::CooperativeMatrix;
        return is_cooperative ? ValueId() : rule(simplifier_, id);
    }

    ir::Module& module_;
    Simplifier simplifier_;
    simplification::JumpValues jumps_;
    bool has_changed_ = false;
};

}  // namespace

bool simplify(ir::Module& module, OptimizeContext& context) {
    return Sweep(module, context).run();
}

}  // namespace sheen::passes
