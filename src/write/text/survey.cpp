#include <algorithm>

#include "passes/analysis/counted_loops.h"
#include "passes/analysis/walk.h"
#include "write/text/operators.h"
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

/// Of an instruction of SPIR-V or GLSL.std.450, or an inline one.
Behavior behavior_of(ir::Opcode opcode, ir::Effects effects) {
    Behavior behavior;
    if (effects.has(ir::Effect::Convergent)) {
        behavior.add(Trait::Convergent);
    }
    if (opcode.is_glsl()) {
        return behavior;
    }
    if (effects.has(ir::Effect::Reads)) {
        behavior.add(Trait::ReadsGlobals);
    }
    const bool ends_invocation = effects.has(ir::Effect::Terminates) && opcode.is_spirv() &&
                                 !passes::is_return(opcode) && opcode != Op::Unreachable;
    if (effects.has(ir::Effect::Writes) || ends_invocation) {
        behavior.add(Trait::WritesGlobals);
    }
    return behavior;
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
        for (const ValueId variable : ir::InstructionsOf(module_, function_.variables)) {
            facts(variable).memory = Memory::Local;
        }
        visit_block(function_.body);
        for (const ValueId variable : ir::InstructionsOf(module_, function_.variables)) {
            finish_variable(variable);
        }
    }

private:
    Facts& facts(ValueId id) {
        return planning_.facts[id.index()];
    }

    /// Leaves the block open.
    void visit_block(ir::BlockId block) {
        planning_.is_open[block.index()] = true;
        for (const ValueId id : ir::InstructionsOf(module_, block)) {
            const ir::Instruction& instruction = module_[id];
            Facts& own = facts(id);
            own.position = ++planning_.last_position;
            own.first_access = planning_.accesses.size();
            if (planning_.grammar.counts_loops) {
                weigh(id);
            }
            own.kind = plain_kind_of(instruction);
            switch (own.kind) {
                case InstructionKind::Load:
                    visit_load(instruction, own);
                    break;
                case InstructionKind::Store:
                    visit_store(id, instruction, own);
                    break;
                case InstructionKind::Chain:
                    note_reading(instruction.operands[0].value());
                    count_uses(instruction.operands.subspan(1));
                    own.root = planning_.root_of(instruction.operands[0].value());
                    break;
                case InstructionKind::Arithmetic:
                case InstructionKind::Part:
                    assert((ir::effects_of(instruction.opcode) - ir::Effects{ir::Effect::Contracts}).empty());
                    count_uses(instruction.operands);
                    break;
                case InstructionKind::Other:
                    visit_other(id, instruction, own);
                    break;
            }
        }
    }

    static InstructionKind plain_kind_of(const ir::Instruction& instruction) {
        if (instruction.flags.has(ir::Flag::Precise) || has_pattern(instruction)) [[unlikely]] {
            return InstructionKind::Other;
        }
        return kind_of(instruction.opcode);
    }

    /// For operands that are no pointers.
    void count_uses(ir::Operands operands) {
        for (const ir::Operand& operand : operands) {
            if (operand.is_value()) {
                ++facts(operand.value()).use_count;
            }
        }
    }

    /// What `note_reference` does for a use that sets nothing. It means nothing for a pointer that is no local
    /// variable.
    void note_reading(ValueId pointer) {
        ValuePlan& plan = plan_[pointer];
        ++facts(pointer).use_count;
        plan.is_used = true;
        plan.home = planning_.is_open[facts(pointer).home_block] ? plan.home : ValueId();
    }

    void visit_load(const ir::Instruction& load, Facts& own) {
        const ValueId pointer = load.operands[0].value();
        note_reading(pointer);
        if (note_access(own, pointer, true, false) == Memory::Volatile) {
            own.kind = InstructionKind::Other;
        }
    }

    void visit_store(ValueId id, const ir::Instruction& store, Facts& own) {
        const ValueId pointer = store.operands[0].value();
        const uint32_t earlier = facts(pointer).use_count++;
        ++facts(store.operands[1].value()).use_count;
        if (module_[pointer].block == function_.variables) {
            note_reference(pointer, id, earlier);
        }
        note_access(own, pointer, false, true);
    }

    [[gnu::noinline]] void visit_other(ValueId id, const ir::Instruction& instruction, Facts& own) {
        const bool has_pointers = note_operands(id, instruction);
        if (instruction.opcode == Op::Load || instruction.opcode == Op::Store) {
            note_other_access(own, instruction.operands[0].value(), instruction.opcode == Op::Load,
                              instruction.opcode == Op::Store);
        } else if (instruction.opcode.as_native() != Native::None) {
            visit_native(id);
        } else if (passes::is_access_chain(instruction.opcode)) {
            own.root = planning_.root_of(instruction.operands[0].value());
        } else {
            note_operation(instruction, own, has_pointers);
        }
    }

    void visit_native(ValueId id) {
        const ir::Instruction& instruction = module_[id];
        switch (instruction.opcode.as_native()) {
            case Native::If:
            case Native::Switch:
            case Native::Loop:
            case Native::Breakable:
                return visit_region(id);
            case Native::Next:
                return note_next(id);
            case Native::Call:
                return note_call(instruction, facts(id));
            case Native::StoreSwizzle:
                return note_other_access(facts(id), instruction.operands[0].value(), false, true);
            case Native::Inline:
            case Native::InlineExtended:
                return note_operation(instruction, facts(id), true);
            case Native::Parameter:
                plan_[id].is_written = instruction.flags.has(ir::Flag::Out);
                return;
            default:
                return;
        }
    }

    void visit_region(ValueId id) {
        const bool is_loop = module_[id].opcode == Native::Loop;
        if (is_loop && planning_.grammar.counts_loops) {
            if (const passes::CountedLoop loop = passes::find_counted_loop(module_, id)) {
                facts(loop.counter).is_counter = true;
            }
        }
        const ir::Operands parts = module_[id].operands;
        for (size_t part = 0; part < parts.size(); ++part) {
            if (parts[part].kind == ir::OperandKind::Block) {
                visit_block(parts[part].block());
                planning_.is_open[parts[part].word] = is_loop && part < ir::LoopBody;
            }
        }
        if (is_loop) {
            planning_.is_open[parts[ir::LoopInit].word] = false;
            planning_.is_open[parts[ir::LoopCondition].word] = false;
        }
    }

    void note_next(ValueId jump) {
        const ValueId region = module_[jump].operands[0].value();
        const ir::Operands parts = module_[region].operands;
        if (module_[region].opcode == Native::Loop &&
            std::find(parts.begin(), parts.end(), ir::Operand(module_[jump].block)) == parts.end()) {
            facts(region).has_continue = true;
        }
    }

    /// Returns whether any is a pointer.
    bool note_operands(ValueId id, const ir::Instruction& instruction) {
        bool has_pointers = false;
        for (const ir::Operand& operand : instruction.operands) {
            if (!operand.is_value()) {
                continue;
            }
            const uint32_t earlier = facts(operand.value()).use_count++;
            const ir::Instruction& source = module_[operand.value()];
            has_pointers |= is_pointer(source);
            if (source.block == function_.variables) {
                note_reference(operand.value(), id, earlier);
            }
        }
        return has_pointers;
    }

    bool is_pointer(const ir::Instruction& value) const {
        return value.type && module_.types[value.type].kind == ir::TypeKind::Pointer;
    }

    /// A variable can be declared where it is first set as a whole, if all that follows is in the scope of that.
    void note_reference(ValueId variable, ValueId user, uint32_t earlier) {
        ValueId& home = plan_[variable].home;
        const ir::Opcode opcode = module_[user].opcode;
        plan_[variable].is_used |= opcode != Native::Declare;
        if (earlier == 0) {
            const bool sets = opcode == Native::Declare || opcode == Op::Store;
            home = sets && module_[variable].operands.empty() ? user : ValueId();
            facts(variable).home_block = module_[user].block.index();
        } else if (home && !planning_.is_open[facts(variable).home_block]) {
            home = {};
        } else if (home && earlier == 1 && opcode == Op::Store && module_[home].opcode == Native::Declare &&
                   module_[home].block == module_[user].block) {
            home = user;
        }
    }

    [[gnu::noinline]] void weigh(ValueId id) {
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
        facts(id).index_weight = weight <= heaviest_index ? static_cast<uint16_t>(weight) : 0;
    }

    void note_call(const ir::Instruction& call, Facts& own) {
        const ir::FunctionId callee = call.operands[0].function();
        own.behavior = plan_[callee].behavior;
        summary_.behavior |= own.behavior;
        ValueId parameter = module_[module_[callee].body].first;
        for (const ir::Operand& argument : call.operands.subspan(1)) {
            note_if_pointer(own, argument, true, plan_[parameter].is_written);
            parameter = module_[parameter].next;
        }
    }

    void note_operation(const ir::Instruction& instruction, Facts& own, bool has_pointers) {
        const ir::Opcode opcode = instruction.opcode;
        const ir::Effects effects = ir::effects_of(opcode);
        if (!(effects - ir::Effects{ir::Effect::Contracts}).empty()) {
            own.behavior = behavior_of(opcode, effects);
            summary_.behavior |= own.behavior;
            summary_.returns_value |= opcode == Op::ReturnValue;
        }
        if (!has_pointers || opcode == Op::ArrayLength || opcode == Op::ImageTexelPointer) {
            return;
        }
        for (const ir::Operand& operand : instruction.operands) {
            note_if_pointer(own, operand, true, effects.has(ir::Effect::Writes) || !effects.has(ir::Effect::Reads));
        }
    }

    void note_if_pointer(Facts& own, ir::Operand pointer, bool is_read, bool is_written) {
        if (pointer.is_value() && is_pointer(module_[pointer.value()])) {
            note_other_access(own, pointer.value(), is_read, is_written);
        }
    }

    [[gnu::noinline]] void note_other_access(Facts& own, ValueId pointer, bool is_read, bool is_written) {
        note_access(own, pointer, is_read, is_written);
    }

    /// The kind of memory cannot be foreseen, so it decides no branch here.
    [[gnu::always_inline]] Memory note_access(Facts& own, ValueId pointer, bool is_read, bool is_written) {
        const ValueId root = planning_.root_of(pointer);
        const Memory memory = memory_of(planning_, root);
        const bool can_change = memory != Memory::ReadOnly;
        is_written = is_written ? can_change : memory == Memory::Volatile;
        planning_.accesses.push_back(planning_.arena, {root, memory, is_read, is_written});
        own.access_count += can_change ? 1 : 0;
        planning_.accesses.truncate(own.first_access + own.access_count);
        if (is_written) {
            plan_[root].is_written = true;
            facts(root).write_count = facts(root).write_count == 0 ? 1 : 2;
        }
        const Behavior behavior = (is_read ? Behavior{Trait::ReadsGlobals} : Behavior()) |
                                  (is_written ? Behavior{Trait::WritesGlobals} : Behavior());
        const Behavior by_reach[] = {{}, behavior};
        summary_.behavior |= by_reach[memory > Memory::Local ? 1 : 0];
        return memory;
    }

    /// A parameter can be assigned and indexed in text, so it needs no copy for that.
    void finish_variable(ValueId variable) {
        const ValueId store = plan_[variable].home;
        if (!store || module_[store].opcode != Op::Store) {
            return;
        }
        ValueId source = module_[store].operands[1].value();
        bool is_only_use = facts(source).use_count == 1;
        if (module_[source].opcode == Op::Load) {
            source = module_[source].operands[0].value();
            is_only_use = is_only_use && facts(source).use_count == 1;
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
};

}  // namespace

void survey(Planning& planning, ir::FunctionId function) {
    Surveyor(planning, function).run();
}

[[gnu::noinline]] Memory classify_memory(const ir::Module& module, ValueId root) {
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

}  // namespace sheen::write::text
