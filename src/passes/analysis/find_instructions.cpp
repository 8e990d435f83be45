#include "passes/analysis/find_instructions.h"

#include <algorithm>

namespace sheen::passes {

std::span<const ir::ValueId> find_instructions(const ir::Module& module, std::initializer_list<ir::Opcode> opcodes,
                                               Arena& arena) {
    // Outside the extensions, opcodes differ in their low ten bits.
    constexpr unsigned row_count = 1024;
    uint16_t wanted[row_count] = {};
    bool may_have_any = false;
    for (const ir::Opcode opcode : opcodes) {
        assert(ir::OpcodePlace(opcode).index() < ir::OpcodePlace::unshared_count);
        wanted[opcode.code() % row_count] = opcode.code();
        may_have_any |= module.may_have({opcode});
    }
    if (!may_have_any) {
        return {};
    }
    const std::span<ir::ValueId> found = select_values(module.value_count(), arena, [&](ir::ValueId id) {
        const uint16_t code = module[id].opcode.code();
        return wanted[code % row_count] == code;
    });
    const auto is_left_out = [&](ir::ValueId id) {
        return !module[id].block || module[id].opcode == spirv::Op::Nop;
    };
    return {found.begin(), std::remove_if(found.begin(), found.end(), is_left_out)};
}

bool has_code_from(const ir::Module& module, size_t first) {
    for (auto index = static_cast<uint32_t>(first); index < module.value_count(); ++index) {
        const ir::Instruction& instruction = module[ir::ValueId(index)];
        if (instruction.block && instruction.opcode != ir::Native::Variable) {
            return true;
        }
    }
    return false;
}

}  // namespace sheen::passes
