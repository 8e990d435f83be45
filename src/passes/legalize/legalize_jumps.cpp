#include "passes/legalize/legalize_jumps.h"

#include <algorithm>
#include <vector>

#include "base/arena_vector.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/isolate_jumps.h"
#include "passes/legalize/rewriter.h"

namespace sheen::passes {
namespace {

using ir::BlockId;
using ir::Native;
using ir::ValueId;

/// Every path through a continue construct must reach its one branch back. This empties the steps of which that is not
/// true.
class StepMover {
public:
    StepMover(ir::Module& module, Arena& scratch)
        : module_(module), depths_(scratch.make_array<uint32_t>(module.value_count())) {}

    /// Returns the depth of the outermost region that a jump before `end` names, or 0 if the function may end.
    uint32_t visit_block(BlockId block, uint32_t depth, ValueId end = {}) {
        uint32_t outermost = UINT32_MAX;
        for (ValueId id = module_[block].first; id != end; id = module_[id].next) {
            const Native opcode = module_[id].opcode.as_native();
            if (opcode >= Native::If && opcode <= Native::Breakable) {
                outermost = std::min(outermost, visit_region(id, depth + 1));
            } else if (!module_[id].next) {
                outermost = std::min(outermost, opcode == Native::None ? 0 : depths_[module_[id].operands[0].word]);
            }
        }
        return outermost;
    }

private:
    uint32_t visit_region(ValueId id, uint32_t depth) {
        depths_[id.index()] = depth;
        uint32_t outermost = UINT32_MAX;
        const ir::Operands parts = module_[id].operands;
        for (size_t part = 0; part < parts.size(); ++part) {
            if (module_[id].opcode == Native::Loop && part == ir::LoopStep) {
                outermost = std::min(outermost, visit_step(id, depth));
            } else if (parts[part].kind == ir::OperandKind::Block) {
                outermost = std::min(outermost, visit_block(parts[part].block(), depth));
            }
        }
        return outermost;
    }

    uint32_t visit_step(ValueId loop, uint32_t depth) {
        const BlockId step = module_[loop].operands[ir::LoopStep].block();
        const ValueId last = module_[step].last;
        const bool goes_back = is_jump(module_, last, Native::Next, loop) || module_[last].opcode == Native::NextIf;
        const uint32_t outermost = visit_block(step, depth, goes_back ? last : ValueId());
        if (outermost <= depth) {
            move_step_into_body(module_, loop);
        }
        return outermost;
    }

    ir::Module& module_;
    std::span<uint32_t> depths_;  ///< By region.
};

/// Leads each jump that SPIR-V lacks out of one loop, switch or breakable block at a time.
class Relay : Rewriter {
public:
    Relay(ir::Module& target, Arena& scratch)
        : Rewriter(target), scratch_(scratch), regions_(scratch.make_array<Region*>(target.value_count())) {}

    void run() {
        for (uint32_t index = 0; index < module.function_count(); ++index) {
            visit_block(module[ir::FunctionId(index)].body, {});
        }
    }

private:
    /// A loop, a switch or a breakable block.
    struct Region {
        uint32_t depth = 0;
        ArenaVector<ValueId> exits;
        ArenaVector<ValueId> passing;  ///< The jumps that go on after it.
    };

    /// The regions that can be left from some place.
    struct Targets {
        Region* loop = nullptr;
        Region* innermost = nullptr;
    };

    /// The jumps to one place, which share a flag and results.
    struct Route {
        Native kind;
        std::vector<ir::Operand> operands;  ///< Of the jump that resumes them.
        ValueId flag;
        size_t first_slot = 0;  ///< The flag's place among the added results. The values follow it.
    };

    void visit_block(BlockId block, const Targets& targets) {
        for (const ValueId id : ir::InstructionsOf(module, block)) {
            const Native opcode = module[id].opcode.as_native();
            if (opcode == Native::If) {
                visit_block(module[id].operands[1].block(), targets);
                visit_block(module[id].operands[2].block(), targets);
            } else if (opcode > Native::If && opcode <= Native::Breakable) {
                visit_region(id, targets);
            } else if (opcode >= Native::Exit && opcode <= Native::NextIf &&
                       module[operand(id, 0)].opcode != Native::If) {
                visit_jump(id, targets);
            }
        }
    }

    void visit_jump(ValueId id, const Targets& targets) {
        Region* target = regions_[operand(id, 0).index()];
        if (targets.innermost == nullptr || target->depth > targets.innermost->depth) {
            return;  // It ends a loop's init.
        }
        if (target != targets.loop && target != targets.innermost) {
            const bool leaves_loop = targets.loop != nullptr && target->depth < targets.loop->depth;
            (leaves_loop ? targets.loop : targets.innermost)->passing.push_back(scratch_, id);
        } else if (module[id].opcode != Native::Next) {
            target->exits.push_back(scratch_, id);
        }
    }

    void visit_region(ValueId id, const Targets& outer) {
        const bool is_loop = module[id].opcode == Native::Loop;
        Region region = {.depth = outer.innermost != nullptr ? outer.innermost->depth + 1 : 0};
        regions_[id.index()] = &region;
        const Targets inner = {is_loop ? &region : outer.loop, &region};
        const ir::Operands parts = module[id].operands;
        for (size_t part = 0; part < parts.size(); ++part) {
            if (parts[part].kind == ir::OperandKind::Block) {
                visit_block(parts[part].block(), is_loop && part == ir::LoopInit ? outer : inner);
            }
        }
        if (!region.passing.empty()) {
            relay(id, region);
        }
        regions_[id.index()] = nullptr;
    }

    /// What a jump passes for a result that nothing will read.
    ValueId unused_value(ValueId region, ir::TypeId type) {
        if (types[type].kind == ir::TypeKind::Scalar || types[type].kind == ir::TypeKind::Vector) {
            return zero(type);
        }
        go_before(region);
        return emit(spirv::Op::Undef, type);
    }

    /// A switch with results needs a default.
    void add_default(ValueId id, Region& region) {
        std::vector<ir::Operand> operands(module[id].operands.begin(), module[id].operands.end());
        if (std::none_of(operands.begin(), operands.end(),
                         [](ir::Operand each) { return each.kind == ir::OperandKind::Literal; })) {
            position = {module.add_block()};
            operands.insert(operands.end(), {ir::literal(0), position.block});
            region.exits.push_back(scratch_, emit(Native::Exit, {}, {id}));
            become(id, Native::Switch, operands);
        }
    }

    Route* find_route(std::vector<Route>& routes, ValueId jump) const {
        const auto found = std::find_if(routes.begin(), routes.end(), [&](const Route& route) {
            return is_jump(module, jump, route.kind, route.operands[0].value());
        });
        return found != routes.end() ? &*found : nullptr;
    }

    /// Adds the results of a route before `after`, and to `idle` what the jumps that do not take it pass for them.
    Route add_route(ValueId region, ValueId after, ValueId jump, std::vector<ir::Operand>& idle) {
        const ValueId target = operand(jump, 0);
        Route route = {module[jump].opcode.as_native(), {target}, {}, idle.size()};
        go_before(after);
        route.flag = emit(Native::Result, types.numeric(ScalarKind::Bool));
        idle.emplace_back(bool_constant(false));
        ValueId model = route.kind == Native::Exit ? module[target].next
                                                   : module[module[target].operands[ir::LoopStep].block()].first;
        for (; is_receiver(module, model); model = module[model].next) {
            go_before(after);
            route.operands.emplace_back(emit(Native::Result, type_of(model)));
            module[route.operands.back().value()].flags = module[model].flags;
            idle.emplace_back(unused_value(region, type_of(model)));
        }
        return route;
    }

    void relay(ValueId id, Region& region) {
        if (module[id].opcode == Native::Switch) {
            add_default(id, region);
        }
        std::vector<ir::Operand> own = {id};
        ValueId after = module[id].next;
        for (; module[after].opcode == Native::Result; after = module[after].next) {
            own.emplace_back(unused_value(id, type_of(after)));
        }
        std::vector<Route> routes;
        std::vector<ir::Operand> idle;
        for (const ValueId jump : region.passing) {
            if (find_route(routes, jump) == nullptr) {
                routes.push_back(add_route(id, after, jump, idle));
            }
        }
        std::vector<ir::Operand> operands;
        for (const ValueId exit : region.exits) {
            operands.assign(module[exit].operands.begin(), module[exit].operands.end());
            operands.insert(operands.end(), idle.begin(), idle.end());
            become(exit, module[exit].opcode, operands);
        }
        for (const ValueId jump : region.passing) {
            operands = own;
            operands.insert(operands.end(), idle.begin(), idle.end());
            const std::span<ir::Operand> slots =
                std::span(operands).subspan(own.size() + find_route(routes, jump)->first_slot);
            std::copy(module[jump].operands.begin(), module[jump].operands.end(), slots.begin());
            slots[0] = bool_constant(true);
            become(jump, Native::Exit, operands);
        }
        for (const Route& route : routes) {
            resume(route, after);
        }
    }

    void resume(const Route& route, ValueId before) {
        go_before(before);
        const ValueId test = emit(Native::If, {}, {route.flag, module.add_block(), module.add_block()});
        position = {module[test].operands[1].block()};
        emit(route.kind, {}, route.operands);
        position = {module[test].operands[2].block()};
        emit(Native::Exit, {}, {test});
    }

    Arena& scratch_;
    std::span<Region*> regions_;  ///< Of those that are being visited.
};

}  // namespace

void legalize_jumps(ir::Module& module, Arena& scratch) {
    if (module.may_have({Native::Loop})) {
        StepMover mover(module, scratch);
        for (uint32_t index = 0; index < module.function_count(); ++index) {
            mover.visit_block(module[ir::FunctionId(index)].body, 0);
        }
    }
    if (module.may_have({Native::If, Native::Switch, Native::Loop, Native::Breakable})) {
        isolate_jumps(module, scratch);
        Relay(module, scratch).run();
    }
}

}  // namespace sheen::passes
