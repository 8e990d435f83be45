#include <algorithm>

#include "passes/analysis/counted_loops.h"
#include "write/text/planning.h"

namespace sheen::write::text {
namespace {

using ir::Native;
using ir::ValueId;
using spirv::Op;
using spirv::StorageClass;

/// An index of more operations than this is not written twice.
constexpr unsigned heaviest_index = 32;

bool is_volatile(const ir::Declaration& declaration) {
    return std::any_of(declaration.decorations.begin(), declaration.decorations.end(), [](const ir::Decoration& each) {
        return each.kind == spirv::Decoration::Volatile ||
               (each.kind == spirv::Decoration::BuiltIn &&
                each.value == static_cast<uint32_t>(spirv::BuiltIn::HelperInvocation));
    });
}

bool is_volatile(const ir::Module& module, ValueId root) {
    if (const ir::Declaration* declaration = module.declaration(root); declaration && is_volatile(*declaration)) {
        return true;
    }
    const ir::Struct* block = module.types[module.types.innermost_element(module.type_of(root).element)].structure;
    return block != nullptr && std::any_of(block->members.begin(), block->members.end(),
                                           [](const ir::Member& member) { return is_volatile(member.declaration); });
}

Memory classify(const ir::Module& module, ValueId root) {
    switch (module.type_of(root).storage) {
        case StorageClass::Function:
            return Memory::Local;
        case StorageClass::Private:
        case StorageClass::Output:
            return module[root].opcode == Native::Variable ? Memory::Global : Memory::Shared;
        case StorageClass::Uniform:
        case StorageClass::UniformConstant:
        case StorageClass::PushConstant:
            return Memory::ReadOnly;
        case StorageClass::Input:
            return is_volatile(module, root) ? Memory::Shared : Memory::ReadOnly;
        default:
            return is_volatile(module, root) ? Memory::Volatile : Memory::Shared;
    }
}

class Surveyor {
public:
    Surveyor(Planning& planning, ir::FunctionId function)
        : planning_(planning),
          module_(planning.module),
          plan_(planning.plan),
          function_(module_[function]),
          summary_(plan_[function]) {}

    void run() {
        visit_block(function_.body);
        for (const ValueId variable : ir::InstructionsOf(module_, function_.variables)) {
            finish_variable(variable);
        }
    }

private:
    Facts& facts(ValueId id) {
        return planning_.facts[id.index()];
    }

    /// Leaves the block in `open_`.
    void visit_block(ir::BlockId block) {
        open_.push_back(planning_.arena, block);
        for (const ValueId id : ir::InstructionsOf(module_, block)) {
            facts(id).position = ++planning_.last_position;
            note_operands(id);
            const Native opcode = module_[id].opcode.as_native();
            if (opcode >= Native::If && opcode <= Native::Breakable) {
                visit_region(id);
            } else if (opcode == Native::Next) {
                note_next(id);
            } else {
                note_effects(id);
            }
        }
    }

    void visit_region(ValueId id) {
        const bool is_loop = module_[id].opcode == Native::Loop;
        if (is_loop && planning_.grammar.counts_loops) {
            if (const passes::CountedLoop loop = passes::find_counted_loop(module_, id)) {
                facts(loop.counter).is_counter = true;
            }
        }
        const uint32_t outer = open_.size();
        const ir::Operands parts = module_[id].operands;
        for (size_t part = 0; part < parts.size(); ++part) {
            if (parts[part].kind == ir::OperandKind::Block) {
                visit_block(parts[part].block());
                open_.truncate(open_.size() - (is_loop && part < ir::LoopBody ? 0 : 1));
            }
        }
        open_.truncate(outer);
    }

    void note_next(ValueId jump) {
        const ValueId region = module_[jump].operands[0].value();
        const ir::Operands parts = module_[region].operands;
        if (module_[region].opcode == Native::Loop &&
            std::find(parts.begin(), parts.end(), ir::Operand(module_[jump].block)) == parts.end()) {
            facts(region).has_continue = true;
        }
    }

    void note_operands(ValueId id) {
        for (const ir::Operand& operand : module_[id].operands) {
            if (operand.is_value() && module_[operand.value()].block == function_.variables) {
                note_reference(operand.value(), id);
            }
        }
        if (planning_.grammar.counts_loops) {
            weigh(id);
        }
    }

    /// A variable can be declared where it is first set as a whole, if all that follows is in the scope of that.
    void note_reference(ValueId variable, ValueId user) {
        ValueId& home = plan_[variable].home;
        const ir::Opcode opcode = module_[user].opcode;
        const uint32_t earlier = facts(variable).reference_count++;
        plan_[variable].is_used = plan_[variable].is_used || opcode != Native::Declare;
        if (earlier == 0) {
            const bool sets = opcode == Native::Declare || opcode == Op::Store;
            home = sets && module_[variable].operands.empty() ? user : ValueId();
        } else if (home && std::find(open_.begin(), open_.end(), module_[home].block) == open_.end()) {
            home = {};
        } else if (home && earlier == 1 && opcode == Op::Store && module_[home].opcode == Native::Declare &&
                   module_[home].block == module_[user].block) {
            home = user;
        }
    }

    void weigh(ValueId id) {
        const ir::Instruction& instruction = module_[id];
        if (instruction.opcode == Op::Load) {
            facts(id).index_weight = facts(instruction.operands[0].value()).is_counter ? 1 : 0;
            return;
        }
        const bool is_pure = (ir::effects_of(instruction.opcode) - ir::Effects{ir::Effect::Contracts}).empty();
        if (!is_pure || instruction.operands.empty()) {
            return;
        }
        unsigned weight = 1;
        for (const ir::Operand& operand : instruction.operands) {
            if (operand.is_value() && !module_.is_constant(operand.value())) {
                const unsigned part = facts(operand.value()).index_weight;
                weight += part == 0 ? heaviest_index : part;
            }
        }
        facts(id).index_weight = weight <= heaviest_index ? static_cast<uint8_t>(weight) : 0;
    }

    void note_effects(ValueId id) {
        const Behavior behavior = behavior_of(planning_, id);
        summary_.reads_globals = summary_.reads_globals || behavior.reads_globals;
        summary_.writes_globals = summary_.writes_globals || behavior.writes_globals;
        summary_.is_convergent = summary_.is_convergent || behavior.is_convergent;
        summary_.returns_value = summary_.returns_value || module_[id].opcode == Op::ReturnValue;
        if (module_[id].flags.has(ir::Flag::Out)) {
            plan_[id].is_written = true;
        }
        visit_accesses(planning_, id, [this](ValueId root, Memory memory, bool is_read, bool is_written) {
            summary_.reads_globals = summary_.reads_globals || (is_read && memory != Memory::Local);
            summary_.writes_globals = summary_.writes_globals || (is_written && memory != Memory::Local);
            plan_[root].is_written = plan_[root].is_written || is_written;
            facts(root).write_count += is_written ? 1 : 0;
        });
    }

    /// A parameter can be assigned and indexed in text, so it needs no copy for that.
    void finish_variable(ValueId variable) {
        const ValueId store = plan_[variable].home;
        if (!store || module_[store].opcode != Op::Store) {
            return;
        }
        ValueId source = module_[store].operands[1].value();
        bool is_only_use = planning_.uses[source.index()] == 1;
        if (module_[source].opcode == Op::Load) {
            source = module_[source].operands[0].value();
            is_only_use = is_only_use && planning_.uses[source.index()] == 1;
            if (module_.type_of(source).storage != StorageClass::UniformConstant) {
                return;
            }
        }
        if (module_[source].opcode != Native::Parameter) {
            return;
        }
        const ir::Declaration* own = module_.declaration(variable);
        const ir::Declaration* other = module_.declaration(source);
        const bool takes_over = is_only_use && module_[store].block == function_.body &&
                                module_[variable].flags == module_[source].flags &&
                                (own == nullptr || other == nullptr || own->name == other->name);
        const bool is_constant = facts(variable).write_count == 1;
        if ((takes_over && (is_constant || !planning_.grammar.is_like_wgsl)) || (own == nullptr && is_constant)) {
            plan_[variable].home = source;
            facts(store).is_needless = true;
        }
    }

    Planning& planning_;
    const ir::Module& module_;
    Plan& plan_;
    const ir::Function& function_;
    FunctionPlan& summary_;
    ArenaVector<ir::BlockId> open_;  ///< The blocks whose declarations are in scope.
};

}  // namespace

void survey(Planning& planning, ir::FunctionId function) {
    Surveyor(planning, function).run();
}

Memory memory_of(Planning& planning, ValueId root) {
    Memory& memory = planning.facts[root.index()].memory;
    if (memory == Memory::Unknown) {
        memory = classify(planning.module, root);
    }
    return memory;
}

Behavior behavior_of(const Planning& planning, ValueId id) {
    const ir::Instruction& instruction = planning.module[id];
    const ir::Opcode opcode = instruction.opcode;
    if (opcode == Native::Call) {
        const FunctionPlan& callee = planning.plan[instruction.operands[0].function()];
        return {callee.reads_globals, callee.writes_globals, callee.is_convergent};
    }
    if (opcode == Op::Load || opcode == Op::Store || opcode == Native::StoreSwizzle || opcode == Native::Declare) {
        return {};
    }
    const ir::Effects effects = ir::effects_of(opcode);
    if (opcode.is_glsl()) {
        return {.is_convergent = effects.has(ir::Effect::Convergent)};
    }
    const bool ends_invocation = effects.has(ir::Effect::Terminates) && opcode.is_spirv() && opcode != Op::Return &&
                                 opcode != Op::ReturnValue && opcode != Op::Unreachable;
    return {effects.has(ir::Effect::Reads), effects.has(ir::Effect::Writes) || ends_invocation,
            effects.has(ir::Effect::Convergent)};
}

}  // namespace sheen::write::text
