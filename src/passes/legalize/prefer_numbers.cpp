#include "passes/legalize/prefer_numbers.h"

namespace sheen::passes {

void prefer_numbers(ir::Module& module) {
    using enum spirv::GlslStd450;
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        ir::Opcode& opcode = module[ir::ValueId(index)].opcode;
        if (opcode == FMin) {
            opcode = NMin;
        } else if (opcode == FMax) {
            opcode = NMax;
        } else if (opcode == FClamp) {
            opcode = NClamp;
        }
    }
}

}  // namespace sheen::passes
