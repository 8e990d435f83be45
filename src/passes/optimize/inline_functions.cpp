// Puts the code of functions in the place of their calls. Callers go first, so each instruction is put just once where
// it ends up, however long the chain of calls. The last call of a function takes its code, and the others take copies.

#include <algorithm>

#include "passes/analysis/pointers.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/clone.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/rewriter.h"
#include "passes/optimize/inline_plan.h"
#include "passes/optimize/phis.h"

namespace sheen::passes {
namespace {

using ir::BlockId;
using ir::Flag;
using ir::FunctionId;
using ir::Native;
using ir::ValueId;
using spirv::Op;

/// Inlining nests regions no deeper than this, which is well within what the compilers of every target take.
constexpr uint32_t deepest_nesting = 48;

/// Where code stands.
struct Surroundings {
    FunctionId function;
    uint32_t depth = 0;
    bool is_in_loop = false;
    bool is_in_step = false;
};

struct CallSite {
    ValueId call;
    Surroundings surroundings;
};

/// A function's blocks, or copies of them.
struct Code {
    BlockId variables;
    BlockId body;
};

class Inliner : Rewriter {
public:
    Inliner(ir::Module& target, OptimizeContext& context)
        : Rewriter(target),
          options_(context.options),
          arena_(context.scratch),
          plan_(plan_inlining(target, context)),
          cloner_(target, arena_),
          sites_(arena_.make_array<ArenaVector<CallSite>>(target.function_count())) {}

    bool run() {
        bool has_changed = false;
        for (const FunctionId id : plan_.order) {
            has_changed = inline_calls_of(id) || has_changed;
        }
        return has_changed;
    }

private:
    bool inline_calls_of(FunctionId callee) {
        const FunctionPlan& plan = plan_.functions[callee.index()];
        ArenaVector<CallSite>& sites = sites_[callee.index()];
        const CallSite* end =
            std::remove_if(sites.begin(), sites.end(), [&](const CallSite& site) { return !can_inline(callee, site); });
        const bool stays = plan.is_pinned || sites.empty() || end != sites.end();
        sites.truncate(static_cast<size_t>(end - sites.begin()));
        for (const CallSite& site : sites) {
            inline_call(site, plan, stays || &site != &sites.back() ? copy_code(callee) : take_code(callee));
        }
        if (stays && !plan.callees.empty()) {
            visit_block(module[callee].body, {.function = callee}, {});
        }
        return !sites.empty();
    }

    bool can_inline(FunctionId callee, const CallSite& site) const {
        const FunctionPlan& plan = plan_.functions[callee.index()];
        const uint32_t added_depth = plan.depth + (plan.returns_only_at_end ? 0 : 1);
        const bool is_too_deep = added_depth != 0 && site.surroundings.depth + added_depth > deepest_nesting;
        // Every way through a continue construct must reach its end (SPIR-V 1.6, section 2.11.3).
        if (is_too_deep || (site.surroundings.is_in_step && plan.may_stop)) {
            return false;
        }
        ValueId parameter = module[module[callee].body].first;
        for (const ir::Operand& argument : module[site.call].operands.subspan(1)) {
            if (is_pointer(module, argument) && promises_more(parameter, root_of(module, argument.value()))) {
                return false;
            }
            parameter = module[parameter].next;
        }
        return true;
    }

    /// Whether a parameter has a qualifier that matters, and that the variable it points to lacks. In ESSL a look-up
    /// has the precision of its sampler.
    bool promises_more(ValueId parameter, ValueId variable) const {
        const auto adds = [&](spirv::Decoration kind) {
            return is_decorated(module, parameter, kind) && !is_decorated(module, variable, kind);
        };
        const bool adds_precision =
            options_.is_for_text && module.type_of(parameter).storage == spirv::StorageClass::UniformConstant &&
            module[variable].flags.has(Flag::Relaxed) && !module[parameter].flags.has(Flag::Relaxed);
        return adds_precision || adds(spirv::Decoration::Volatile) || adds(spirv::Decoration::Coherent);
    }

    Code copy_code(FunctionId callee) {
        cloner_.reset();
        const BlockId variables = cloner_.clone_block(module[callee].variables);
        return {variables, cloner_.clone_block(module[callee].body)};
    }

    /// Leaves an empty function that nothing calls.
    Code take_code(FunctionId callee) {
        const Code code = {module[callee].variables, module[callee].body};
        module[callee].variables = module.add_block();
        module[callee].body = module.add_block();
        position = {module[callee].body};
        emit(Op::Unreachable, {});
        return code;
    }

    void inline_call(const CallSite& site, const FunctionPlan& plan, Code code) {
        pass_arguments(site.call, code.body);
        adopt_variables(site, code);
        const ValueId result =
            plan.returns_only_at_end ? splice(site, code.body) : enclose_in_breakable(site, code.body);
        if (result) {
            hand_over(site.call, result);
        } else {
            module.remove(site.call);
        }
    }

    /// Takes out a parameter or a call, for which `value` stands from now on.
    void hand_over(ValueId id, ValueId value) {
        const ValueId original = follow_aliases(module, value);
        const BlockId block = module[original].block;
        if (module[id].flags.has(Flag::NonUniform) && block && block != module.globals) {
            module[original].flags.add(Flag::NonUniform);
        }
        if (options_.is_for_text && !module[original].declaration && block && block != module.globals) {
            module[original].declaration = module[id].declaration;
        }
        module.replace(id, original);
        module.remove(id);
    }

    void pass_arguments(ValueId call, BlockId body) {
        for (const ir::Operand& argument : module[call].operands.subspan(1)) {
            hand_over(module[body].first, argument.value());
        }
    }

    /// In a loop each call must find the variables fresh: set to their initializers, or else undefined.
    void adopt_variables(const CallSite& site, Code code) {
        if (!module[code.variables].first) {
            return;
        }
        if (site.surroundings.is_in_loop) {
            walk(module, code.body, [&](ValueId id) {
                if (module[id].opcode == Native::Declare && module[operand(id, 0)].block == code.variables) {
                    move_variable(operand(id, 0), site);
                }
            });
        }
        go_before(module[code.body].first);
        while (const ValueId variable = module[code.variables].first) {
            move_variable(variable, site);
            if (site.surroundings.is_in_loop) {
                refresh(variable);
            }
        }
    }

    void move_variable(ValueId variable, const CallSite& site) {
        module.remove(variable);
        module.insert(variable, module[site.surroundings.function].variables);
    }

    void refresh(ValueId variable) {
        emit(Native::Declare, {}, {variable});
        if (!module[variable].operands.empty()) {
            store(variable, operand(variable, 0));
            module[variable].operands = {};
        }
    }

    /// These return the value of the call, if it has one.
    ValueId splice(const CallSite& site, BlockId body) {
        visit_block(body, site.surroundings, {});
        const ValueId last = module[body].last;
        module.remove(last);
        while (const ValueId id = module[body].first) {
            module.remove(id);
            module.insert(id, module[site.call].block, site.call);
        }
        return module[last].opcode == Op::ReturnValue ? operand(last, 0) : ValueId();
    }

    ValueId enclose_in_breakable(const CallSite& site, BlockId body) {
        go_before(site.call);
        const ValueId region = emit(Native::Breakable, {}, {body});
        ValueId result;
        if (module.type_of(site.call).kind != ir::TypeKind::Void) {
            result = emit(Native::Result, type_of(site.call));
            module[result].flags = module[module[site.call].operands[0].function()].flags;
        }
        Surroundings inside = site.surroundings;
        ++inside.depth;
        visit_block(body, inside, region);
        return result;
    }

    /// Finds the calls in code that is where it will stay. If there is a `breakable`, returns become exits of it.
    void visit_block(BlockId block, const Surroundings& surroundings, ValueId breakable) {
        for (const ValueId id : ir::InstructionsOf(module, block)) {
            visit_operands(id, surroundings, breakable);
            if (module[id].opcode == Native::Call) {
                const uint32_t callee = module[id].operands[0].word;
                if (plan_.functions[callee].is_inlined) {
                    sites_[callee].push_back(arena_, {id, surroundings});
                }
            }
        }
        const ValueId last = module[block].last;
        if (breakable && is_return(module[last].opcode)) {
            go_before(last);
            if (module[last].opcode == Op::Return) {
                emit(Native::Exit, {}, {breakable});
            } else {
                emit(Native::Exit, {}, {breakable, operand(last, 0)});
            }
            module.remove(last);
        }
    }

    void visit_operands(ValueId id, const Surroundings& surroundings, ValueId breakable) {
        const std::span<ir::Operand> operands = module[id].operands;
        const bool is_loop = module[id].opcode == Native::Loop;
        for (size_t index = 0; index < operands.size(); ++index) {
            if (operands[index].is_value()) {
                operands[index] = follow_aliases(module, operands[index].value());
                inherit_non_uniform(id, operands[index].value());
            } else if (operands[index].kind == ir::OperandKind::Block) {
                const Surroundings inside = {surroundings.function, surroundings.depth + 1,
                                             surroundings.is_in_loop || is_loop,
                                             surroundings.is_in_step || (is_loop && index == ir::LoopStep)};
                visit_block(operands[index].block(), inside, breakable);
            }
        }
    }

    /// Vulkan wants the mark on the very handle that an access takes, and a callee could not know of its argument's.
    void inherit_non_uniform(ValueId id, ValueId source) {
        if (!module[source].flags.has(Flag::NonUniform) || !module[id].type) {
            return;
        }
        const ir::Type& type = module.type_of(id);
        const bool points_to_descriptor =
            type.kind == ir::TypeKind::Pointer &&
            (type.storage == spirv::StorageClass::UniformConstant || type.storage == spirv::StorageClass::Image);
        if (is_handle(type) || points_to_descriptor) {
            module[id].flags.add(Flag::NonUniform);
        }
    }

    const OptimizeOptions& options_;
    Arena& arena_;
    InlinePlan plan_;
    Cloner cloner_;
    std::span<ArenaVector<CallSite>> sites_;  ///< By callee.
};

}  // namespace

bool inline_functions(ir::Module& module, OptimizeContext& context) {
    return !context.options.keeps_variables && module.may_have({Native::Call}) && Inliner(module, context).run();
}

}  // namespace sheen::passes
