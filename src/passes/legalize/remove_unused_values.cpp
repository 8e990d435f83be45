#include "passes/legalize/remove_unused_values.h"

#include <optional>

#include "base/arena_vector.h"
#include "passes/analysis/find_instructions.h"
#include "passes/analysis/pointers.h"
#include "passes/analysis/uses.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::ValueId;

bool is_removable(const ir::Module& module, ValueId id) {
    const ir::Instruction& instruction = module[id];
    const Native native = instruction.opcode.as_native();
    if (!instruction.block || instruction.block == module.globals ||
        (native != Native::None && native < Native::Construct)) {
        return false;
    }
    return instruction.opcode == spirv::Op::Load ||
           (ir::effects_of(instruction.opcode) - ir::Effects{ir::Effect::Contracts}).empty();
}

bool loads_shared_memory(const ir::Module& module, ValueId id) {
    if (module[id].opcode != spirv::Op::Load) {
        return false;
    }
    const spirv::StorageClass storage = module.type_of(module[id].operands[0].value()).storage;
    return storage != spirv::StorageClass::Function && storage != spirv::StorageClass::Input;
}

}  // namespace

std::span<const uint32_t> remove_unused_values(ir::Module& module, Arena& scratch, bool keeps_ordered_loads) {
    const std::span<uint32_t> uses = count_uses(module, scratch);
    ArenaVector<ValueId> unused;
    // Stores are most of what has no use.
    const auto is_candidate = [&](ValueId id) {
        const bool is_store = module[id].opcode == spirv::Op::Store;
        return (uses[id.index()] | static_cast<uint32_t>(is_store)) == 0;
    };
    for (const ValueId id : select_values(module.value_count(), scratch, is_candidate)) {
        if (is_removable(module, id)) {
            unused.push_back(scratch, id);
        }
    }
    std::optional<PointerAnalysis> pointers;
    while (!unused.empty()) {
        const ValueId id = unused.back();
        unused.pop_back();
        if (keeps_ordered_loads && loads_shared_memory(module, id)) {
            if (!pointers) {
                pointers.emplace(module, scratch);
            }
            if (pointers->is_ordered(id)) {
                continue;
            }
        }
        module.remove(id);
        for (const ir::Operand& operand : module[id].operands) {
            if (operand.is_value() && --uses[operand.word] == 0 && is_removable(module, operand.value())) {
                unused.push_back(scratch, operand.value());
            }
        }
    }
    return uses;
}

}  // namespace sheen::passes
