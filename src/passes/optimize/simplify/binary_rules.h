#pragma once

#include "passes/optimize/simplify/simplifier.h"

namespace sheen::passes::simplification {

/// What the rules for floats and those for integers know of one operation. A unary one has the same value on both
/// sides.
class BinaryRules {
public:
    BinaryRules(Simplifier& simplifier, ir::ValueId id)
        : simplifier_(simplifier),
          module_(simplifier.module),
          id_(id),
          op_(module_[id].opcode.as_spirv()),
          left_(module_[id].operands.front().value()),
          right_(module_[id].operands.back().value()) {}

protected:
    bool is(ir::ValueId value, spirv::Op op) const {
        return simplifier_.is_mergeable(value, op, id_);
    }

    ir::ValueId first_of(ir::ValueId value) const {
        return simplifier_.operand(value, 0);
    }

    ir::ValueId second_of(ir::ValueId value) const {
        return simplifier_.operand(value, 1);
    }

    Simplifier& simplifier_;
    ir::Module& module_;
    ir::ValueId id_;
    spirv::Op op_;
    ir::ValueId left_;
    ir::ValueId right_;
};

}  // namespace sheen::passes::simplification
