#include "lower/precise.h"

#include "base/arena_vector.h"

namespace sheen::lower {
namespace {

using ir::Native;
using ir::ValueId;

/// An instruction that gives a variable its content, or a region its results.
struct Source {
    ValueId instruction;
    const Source* next = nullptr;
};

class Propagation {
public:
    Propagation(ir::Module& module, Arena& arena)
        : module_(module),
          arena_(arena),
          sources_(arena.make_array<const Source*>(module.value_count())),
          is_reached_(arena.make_array<bool>(module.value_count())) {}

    void run(std::span<const ValueId> roots) {
        for (uint32_t index = 0; index < module_.value_count(); ++index) {
            record_sources(ValueId(index));
        }
        for (const ValueId root : roots) {
            reach(root);
        }
        while (!pending_.empty()) {
            const ValueId id = pending_.back();
            pending_.pop_back();
            visit(id);
        }
    }

private:
    void add_source(ValueId target, ValueId source) {
        sources_[target.index()] = arena_.make(Source{source, sources_[target.index()]});
    }

    ValueId variable_of(ValueId pointer) const {
        while (module_[pointer].opcode == spirv::Op::AccessChain) {
            pointer = module_[pointer].operands[0].value();
        }
        return pointer;
    }

    bool is_pointer(ir::Operand operand) const {
        return operand.is_value() && module_.type_of(operand.value()).kind == ir::TypeKind::Pointer;
    }

    void record_sources(ValueId id) {
        const ir::Instruction& instruction = module_[id];
        if (instruction.opcode == Native::Exit) {
            add_source(instruction.operands[0].value(), id);
        } else if (ir::effects_of(instruction.opcode).has(ir::Effect::Writes)) {
            for (const ir::Operand& operand : instruction.operands) {
                if (is_pointer(operand)) {
                    add_source(variable_of(operand.value()), id);
                }
            }
        }
    }

    void reach(ValueId id) {
        if (!is_reached_[id.index()]) {
            is_reached_[id.index()] = true;
            pending_.push_back(arena_, id);
        }
    }

    /// The operation, also where the source spells it out.
    ir::Opcode operation_of(const ir::Instruction& instruction) const {
        const ir::Operands operands = instruction.operands;
        if (instruction.opcode == Native::Inline && operands[0].word <= UINT16_MAX) {
            const ir::Opcode spelled = static_cast<spirv::Op>(operands[0].word);
            return spelled.is_spirv() && instruction.type ? spelled : instruction.opcode;
        }
        const bool is_fma = instruction.opcode == Native::InlineExtended &&
                            module_.texts[operands[0].word] == "GLSL.std.450" &&
                            operands[1] == ir::literal(spirv::GlslStd450::Fma);
        return is_fma ? spirv::GlslStd450::Fma : instruction.opcode;
    }

    void visit(ValueId id) {
        ir::Instruction& instruction = module_[id];
        if (ir::effects_of(operation_of(instruction)).has(ir::Effect::Contracts)) {
            instruction.flags.add(ir::Flag::Precise);
        }
        if (instruction.opcode == Native::Result) {
            reach(instruction.previous);
        }
        for (const ir::Operand& operand : instruction.operands) {
            if (operand.is_value()) {
                reach(operand.value());
            }
        }
        for (const Source* source = sources_[id.index()]; source != nullptr; source = source->next) {
            reach(source->instruction);
        }
    }

    ir::Module& module_;
    Arena& arena_;
    std::span<const Source*> sources_;
    std::span<bool> is_reached_;
    ArenaVector<ValueId> pending_;
};

}  // namespace

void propagate_precise(ir::Module& module, Arena& scratch, std::span<const ValueId> roots) {
    if (!roots.empty()) {
        Propagation(module, scratch).run(roots);
    }
}

}  // namespace sheen::lower
