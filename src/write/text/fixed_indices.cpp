#include "write/text/fixed_indices.h"

#include "passes/legalize/global_variables.h"

namespace sheen::write::text {

void hold_fixed_indices(Speller& speller, ir::ValueId id) {
    ir::Module& module = speller.module;
    const ir::Type& base = module.type_of(speller.operand(id, 0));
    ir::TypeId type = base.kind == ir::TypeKind::Pointer ? base.element : speller.type_of(speller.operand(id, 0));
    for (ir::Operand& step : module[id].operands.subspan(1)) {
        const ir::Type& whole = module.types[type];
        const bool is_known = module[step.value()].opcode == ir::Native::Constant;
        const uint64_t number = is_known ? module.scalar(step.value()).bits : 0;
        const uint32_t length =
            whole.kind == ir::TypeKind::Array ? passes::known_length(module, type).value_or(INT32_MAX) : whole.count;
        if (whole.kind != ir::TypeKind::Struct && (is_known ? number >= length : speller.are_fixed({&step, 1}))) {
            step = speller.hold(step.value());
        }
        type = module.types.part(type, static_cast<uint32_t>(number));
    }
}

}  // namespace sheen::write::text
