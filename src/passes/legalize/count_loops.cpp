#include "passes/legalize/count_loops.h"

#include <algorithm>

#include "passes/analysis/counted_loops.h"
#include "passes/analysis/uses.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/build_loops.h"
#include "passes/legalize/isolate_jumps.h"
#include "passes/legalize/loop_bounds.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/rewriter.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::ValueId;
using spirv::Op;

constexpr diag::Error unbounded_loop{"unbounded-loop",
                                     "the target needs a constant bound on each loop, and none was found for this one"};

class Counter : Rewriter {
public:
    Counter(ir::Module& target, ir::FunctionId own_function, ValueId loop) : Rewriter(target), loop_(loop) {
        function = own_function;
    }

    void run(uint32_t bound) {
        if (has_continue() && !is_jump(module, module[part(ir::LoopStep)].first, Native::Next, loop_)) {
            remove_continues(module, loop_);
        }
        go_before(loop_);
        if (move_code(ir::LoopInit)) {
            const OpenLoop open = open_counted_loop(*this, bound, "iteration");
            counted_ = open.loop;
            const ir::BlockId body = position.block;
            if (move_code(ir::LoopCondition) && move_code(ir::LoopBody) && move_code(ir::LoopStep)) {
                close_counted_loop(*this, open);
            }
            walk(module, body, [&](ValueId id) {
                std::ranges::replace(module[id].operands, ir::Operand(loop_), ir::Operand(counted_));
            });
            module.remove(loop_);
        }
    }

private:
    ir::BlockId part(size_t index) const {
        return module[loop_].operands[index].block();
    }

    bool has_continue() const {
        bool found = false;
        const ir::BlockId body = part(ir::LoopBody);
        walk(module, body, [&](ValueId id) {
            found = found || (is_jump(module, id, Native::Next, loop_) && module[id].block != body);
        });
        return found;
    }

    /// Moves a block of the loop to the builder's position. Returns whether control may go on after it.
    bool move_code(size_t index) {
        const ir::BlockId block = part(index);
        const ValueId last = module[block].last;
        const bool is_tested = is_jump(module, last, Native::NextIf, loop_);
        const bool goes_on = is_tested || is_jump(module, last, Native::Next, loop_);
        if (!goes_on && index == ir::LoopInit) {
            return false;
        }
        for (ValueId id = module[block].first; id && (id != last || !goes_on); id = module[block].first) {
            module.remove(id);
            module.insert(id, position.block, position.before);
        }
        if (is_tested) {
            const ir::Position outer = position;
            open_if(*this, emit(Op::LogicalNot, type_of(operand(last, 1)), {operand(last, 1)}));
            become(position.before, Native::Exit, {counted_});
            position = outer;
        }
        return goes_on;
    }

    ValueId loop_;
    ValueId counted_;
};

bool goes_round(const ir::Module& module, ValueId loop) {
    bool found = false;
    walk(module, module[loop].operands[ir::LoopBody].block(),
         [&](ValueId id) { found = found || is_jump(module, id, Native::Next, loop); });
    return found;
}

/// Whether Skia finds from its header alone that it ends.
bool is_counted(const ir::Module& module, ValueId loop) {
    const CountedLoop counted = find_counted_loop(module, loop);
    const Op test = counted ? module[counted.test].opcode.as_spirv() : Op::Nop;
    return counted.step && test > Op::INotEqual && test != Op::FUnordNotEqual && test != Op::FOrdEqual &&
           module.type_of(counted.start).scalar != ScalarKind::Uint32 &&
           find_iteration_bound(module, loop, Tests::OfHeader);
}

}  // namespace

void count_loops(ir::Module& module, uint32_t fallback, diag::Diagnostics& diagnostics) {
    for (const ir::FunctionId function : order_calls(module, module.entry_points[0].function, module.arena)) {
        for (const ValueId id : code_in_order(module, function)) {
            if (module[id].opcode != Native::Loop || is_counted(module, id)) {
                continue;
            }
            const OptionalNumber bound = find_iteration_bound(module, id, Tests::All);
            const bool runs_once = !goes_round(module, id);
            if (bound || runs_once || fallback != 0) {
                Counter(module, function, id).run(runs_once ? 1 : bound.value_or(fallback));
            } else {
                diagnostics.report(unbounded_loop, module.span(id))
                    .note({}, "--max-iterations N ends such a loop after N iterations");
            }
        }
    }
}

}  // namespace sheen::passes
