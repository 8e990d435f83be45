#pragma once

#include <initializer_list>

#include "ir/builder.h"

namespace sheen::passes {

/// A builder that changes instructions where they stand, so that their uses and their names stay.
class Rewriter : public ir::Builder {
public:
    using Builder::Builder;

    void go_before(ir::ValueId id) {
        position = {module[id].block, id};
        span = module.span(id);
    }

    void go_after(ir::ValueId id) {
        position = {module[id].block, module[id].next};
        span = module.span(id);
    }

    void become(ir::ValueId id, ir::Opcode opcode, ir::Operands operands) {
        module[id].operands = module.arena.copy(operands);
        module.change_opcode(id, opcode);
    }

    void become(ir::ValueId id, ir::Opcode opcode, std::initializer_list<ir::Operand> operands) {
        become(id, opcode, ir::Operands(operands.begin(), operands.size()));
    }

    ir::ValueId operand(ir::ValueId id, size_t index) const {
        return module[id].operands[index].value();
    }
};

}  // namespace sheen::passes
