#include "passes/legalize/prefer_numbers.h"

namespace sheen::passes {

void prefer_numbers(ir::Module& module) {
    using enum spirv::GlslStd450;
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        const ir::ValueId id(index);
        const ir::Opcode opcode = module[id].opcode;
        if (opcode == FMin) {
            module.change_opcode(id, NMin);
        } else if (opcode == FMax) {
            module.change_opcode(id, NMax);
        } else if (opcode == FClamp) {
            module.change_opcode(id, NClamp);
        }
    }
}

}  // namespace sheen::passes
