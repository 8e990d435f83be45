#include "passes/analysis/effects.h"

#include <algorithm>

#include "base/arena_vector.h"
#include "passes/analysis/declarations.h"
#include "passes/analysis/variable_accesses.h"
#include "passes/analysis/walk.h"

namespace sheen::passes {
namespace {

using ir::Effect;
using ir::Effects;
using ir::Native;
using ir::ValueId;
using spirv::Op;
using spirv::StorageClass;

constexpr Effects unknown_effects = {Effect::Reads, Effect::Writes, Effect::Convergent};

bool is_cooperative(const ir::Module& module, ir::TypeId type) {
    return type && module.types[type].kind == ir::TypeKind::CooperativeMatrix;
}

bool takes_ray_query(const ir::Module& module, const ir::Instruction& instruction) {
    return !instruction.operands.empty() && is_pointer(module, instruction.operands[0]) &&
           module.types[pointee_of(module, instruction.operands[0].value())].kind == ir::TypeKind::RayQuery;
}

bool takes_function(const ir::Instruction& instruction) {
    return std::any_of(instruction.operands.begin(), instruction.operands.end(),
                       [](const ir::Operand& operand) { return operand.kind == ir::OperandKind::Function; });
}

/// What an instruction that is no call can touch beside its operands.
Spaces reach_of(const ir::Module& module, const ir::Instruction& instruction) {
    const ir::Opcode opcode = instruction.opcode;
    if (is_plain_access(opcode) || opcode.is_glsl() || opcode == Op::CopyMemory) {
        return {};
    }
    if (opcode == Op::ImageRead || opcode == Op::ImageSparseRead || opcode == Op::ImageWrite) {
        return {Space::Buffer};
    }
    if (!opcode.is_spirv() || takes_function(instruction)) {
        return shared_spaces | Spaces{Space::Private};
    }
    return takes_ray_query(module, instruction) ? Spaces() : shared_spaces;
}

bool ends_invocation(ir::Opcode opcode) {
    return opcode.is_spirv() && ir::effects_of(opcode).has(Effect::Terminates) && opcode != Op::Return &&
           opcode != Op::ReturnValue && opcode != Op::Unreachable;
}

/// Division by 0 is undefined behaviour, and so is that of the lowest integer by -1.
bool is_safe_divisor(const ir::Module& module, ValueId divisor) {
    const ir::Instruction& constant = module[divisor];
    if (constant.opcode == Native::ConstantComposite) {
        return std::all_of(constant.operands.begin(), constant.operands.end(),
                           [&](const ir::Operand& part) { return is_safe_divisor(module, part.value()); });
    }
    if (constant.opcode != Native::Constant) {
        return false;
    }
    // At every width, -1 ends in these bits.
    constexpr uint64_t low_byte = 0xFF;
    const uint64_t bits = module.scalar(divisor).bits;
    return bits != 0 && (bits & low_byte) != low_byte;
}

/// A descriptor need only be valid where it is used.
bool takes_handle(const ir::Module& module, const ir::Instruction& instruction) {
    return std::any_of(instruction.operands.begin(), instruction.operands.end(), [&](const ir::Operand& operand) {
        return operand.is_value() && is_handle(module.type_of(operand.value()));
    });
}

}  // namespace

Effects EffectAnalysis::effects_of(ValueId id) {
    const ir::Instruction& instruction = module_[id];
    if (instruction.opcode == Native::Call) {
        return summary_of(instruction.operands[0].function()).effects;
    }
    Effects effects = ir::effects_of(instruction.opcode);
    if (effects.has(Effect::Reads)) {
        // No one can see that a built-in is read.
        const bool reads_input = instruction.opcode == Op::Load &&
                                 module_.type_of(instruction.operands[0].value()).storage == StorageClass::Input;
        if (!reads_input && pointers.is_ordered(id)) {
            effects.add(Effect::Writes);
        }
    } else if (instruction.opcode.is_spirv() && is_cooperative(module_, instruction.type)) {
        effects.add(Effect::Convergent);
    }
    return effects;
}

Footprint EffectAnalysis::footprint_of(ValueId id) {
    const ir::Instruction& instruction = module_[id];
    if (instruction.opcode == Native::Call) {
        const Summary summary = summary_of(instruction.operands[0].function());
        return {summary.reads, summary.writes, summary.reads_arguments, summary.writes_arguments};
    }
    const Effects effects = ir::effects_of(instruction.opcode);
    const bool reads = effects.has(Effect::Reads);
    const bool writes = effects.has(Effect::Writes);
    if (!reads && !writes) {
        // Shaders that pass data between the invocations of a subgroup often have no barrier but such an operation.
        const Spaces exchanged = effects.has(Effect::Convergent) ? Spaces{Space::Workgroup} : Spaces();
        return {exchanged, exchanged};
    }
    const Spaces reach = reach_of(module_, instruction);
    return {reads ? reach : Spaces(), writes ? reach : Spaces(), reads, writes};
}

bool EffectAnalysis::is_removable(ValueId id) {
    const ir::Opcode opcode = module_[id].opcode;
    return opcode != Native::Parameter && opcode != Native::Result &&
           !effects_of(id).has_any({Effect::Writes, Effect::Terminates, Effect::Region});
}

bool EffectAnalysis::can_speculate(ValueId id) {
    const ir::Instruction& instruction = module_[id];
    const ir::Operands operands = instruction.operands;
    if (instruction.opcode == Op::Load) {
        return can_speculate_load(id);
    }
    // A call may never return.
    if (instruction.opcode == Native::Call || instruction.opcode == Native::Parameter ||
        instruction.opcode == Native::Result || !(effects_of(id) - Effects{Effect::Contracts}).empty()) {
        return false;
    }
    switch (instruction.opcode.as_spirv()) {
        case Op::UDiv:
        case Op::SDiv:
        case Op::UMod:
        case Op::SRem:
        case Op::SMod:
            return is_safe_divisor(module_, operands[1].value());
        case Op::VectorExtractDynamic:
        case Op::VectorInsertDynamic:
            return static_cast<bool>(fixed_index(module_, module_[operands[0].value()].type, operands.back().value()));
        case Op::ArrayLength:
        case Op::ImageTexelPointer:
        case Op::PtrDiff:
            return false;
        default:
            return !takes_handle(module_, instruction);
    }
}

/// A buffer may be unbound or short, so only memory that is always there will do.
bool EffectAnalysis::can_speculate_load(ValueId id) const {
    ValueId pointer = module_[id].operands[0].value();
    const Origin origin = pointers.origin_of(pointer);
    const StorageClass storage = module_.type_of(pointer).storage;
    const bool is_present = storage == StorageClass::Function || storage == StorageClass::Private ||
                            storage == StorageClass::Input || storage == StorageClass::PushConstant;
    if (!is_present || module_[origin.root].opcode != Native::Variable || pointers.is_ordered(id) ||
        is_cooperative(module_, module_[id].type)) {
        return false;
    }
    while (pointer != origin.root) {
        const ir::Operands operands = module_[pointer].operands;
        pointer = operands[0].value();
        ir::TypeId type = pointee_of(module_, pointer);
        for (const ir::Operand& index : operands.subspan(1)) {
            const OptionalNumber part = fixed_index(module_, type, index.value());
            if (!part) {
                return false;
            }
            type = module_.types.part(type, *part);
        }
    }
    return true;
}

EffectAnalysis::Summary EffectAnalysis::summary_of(ir::FunctionId function) {
    if (summaries_.empty()) {
        summarize_functions();
    }
    return function.index() < summaries_.size() ? summaries_[function.index()]
                                                : Summary{unknown_effects, writable_spaces, writable_spaces};
}

/// Callees come first. Until its turn, a function is taken to do anything.
void EffectAnalysis::summarize_functions() {
    enum class State : uint8_t { Unseen, Open, Done };
    summaries_ = arena_.make_array<Summary>(module_.function_count());
    std::fill(summaries_.begin(), summaries_.end(), Summary{unknown_effects, writable_spaces, writable_spaces});
    const std::span<State> states = arena_.make_array<State>(module_.function_count());
    ArenaVector<ir::FunctionId> pending;
    for (uint32_t index = module_.function_count(); index-- > 0;) {
        pending.push_back(arena_, ir::FunctionId(index));
    }
    while (!pending.empty()) {
        const ir::FunctionId function = pending.back();
        State& state = states[function.index()];
        if (state == State::Unseen) {
            state = State::Open;
            walk(module_, module_[function].body, [&](ValueId id) {
                if (module_[id].opcode == Native::Call && states[module_[id].operands[0].word] == State::Unseen) {
                    pending.push_back(arena_, module_[id].operands[0].function());
                }
            });
            continue;
        }
        if (state == State::Open) {
            Summary summary;
            walk(module_, module_[function].body, [&](ValueId id) { add_to_summary(id, summary); });
            summaries_[function.index()] = summary;
        }
        state = State::Done;
        pending.pop_back();
    }
}

void EffectAnalysis::add_to_summary(ValueId id, Summary& summary) {
    if (ends_invocation(module_[id].opcode)) {
        summary.effects |= unknown_effects;
        summary.reads |= shared_spaces;
        return;
    }
    const Effects effects = effects_of(id) & unknown_effects;
    if (effects.empty()) {
        return;
    }
    const Footprint footprint = footprint_of(id);
    summary.reads |= footprint.reads;
    summary.writes |= footprint.writes;
    const bool is_ordered = pointers.is_ordered(id);
    if (is_ordered) {
        // Whatever memory it touches, the callers' callers must learn of it too.
        summary.reads.add(Space::Other);
    }
    bool is_visible = is_ordered || !footprint.reads.empty() || !footprint.writes.empty();
    visit_pointer_operands(module_, id, [&](ValueId pointer) {
        const Origin origin = pointers.origin_of(pointer);
        if (origin.space == Space::Local || origin.space == Space::ReadOnly) {
            return;
        }
        is_visible = true;
        if (origin.space == Space::Argument) {
            summary.reads_arguments = summary.reads_arguments || footprint.reads_operands;
            summary.writes_arguments = summary.writes_arguments || footprint.writes_operands;
            return;
        }
        const Spaces spaces = origin.is_traced ? Spaces{origin.space} : writable_spaces;
        summary.reads |= footprint.reads_operands ? spaces : Spaces();
        summary.writes |= footprint.writes_operands ? spaces : Spaces();
    });
    summary.effects |= is_visible ? effects : effects & Effects{Effect::Convergent};
}

}  // namespace sheen::passes
