#include "passes/legalize/localize_sampled_images.h"

#include "base/arena_vector.h"
#include "passes/analysis/walk.h"

namespace sheen::passes {
namespace {

using ir::ValueId;

class Localizer {
public:
    Localizer(ir::Module& module, Arena& scratch)
        : module_(module), scratch_(scratch), combinations_(scratch.make_array<Combination>(module.value_count())) {}

    void run() {
        for (uint32_t index = 0; index < module_.function_count(); ++index) {
            walk(module_, module_[ir::FunctionId(index)].body, [&](ValueId id) { visit(id); });
        }
        for (const ValueId id : originals_) {
            if (!combinations_[id.index()].is_used) {
                module_.remove(id);
            }
        }
    }

private:
    struct Combination {
        ValueId latest;        ///< The instruction itself, or its last copy.
        uint32_t stretch = 0;  ///< In which that stands.
        bool is_used = false;  ///< The instruction itself.
    };

    void visit(ValueId id) {
        for (ir::Operand& operand : module_[id].operands) {
            if (operand.is_value() && module_[operand.value()].opcode == spirv::Op::SampledImage) {
                operand = localize(operand.value(), id);
            }
        }
        const ir::Opcode opcode = module_[id].opcode;
        if (opcode == spirv::Op::SampledImage) {
            combinations_[id.index()] = {id, stretch_};
            originals_.push_back(scratch_, id);
        } else if (ir::effects_of(opcode).has_any({ir::Effect::Region, ir::Effect::Terminates})) {
            ++stretch_;
        }
    }

    ValueId localize(ValueId original, ValueId user) {
        Combination& combination = combinations_[original.index()];
        if (combination.stretch != stretch_) {
            const ir::Instruction model = module_[original];
            combination.latest = module_.add(model.opcode, model.type, model.operands, module_.span(original));
            combination.stretch = stretch_;
            module_[combination.latest].flags = model.flags;
            module_.insert(combination.latest, module_[user].block, user);
        }
        combination.is_used = combination.is_used || combination.latest == original;
        return combination.latest;
    }

    ir::Module& module_;
    Arena& scratch_;
    std::span<Combination> combinations_;
    ArenaVector<ValueId> originals_;
    uint32_t stretch_ = 0;  ///< Counts the runs of instructions that become one block.
};

}  // namespace

void localize_sampled_images(ir::Module& module, Arena& scratch) {
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        if (module[ValueId(index)].opcode == spirv::Op::SampledImage) {
            Localizer(module, scratch).run();
            return;
        }
    }
}

}  // namespace sheen::passes
