#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>

#include "passes/legalize/rewriter.h"
#include "passes/optimize/context.h"

namespace sheen::passes::simplification {

/// What the rules ask of a module, and how they change it.
class Simplifier : public Rewriter {
public:
    Simplifier(ir::Module& target, const OptimizeOptions& settings, Arena& arena);

    /// The value that an `Alias` stands for.
    ir::ValueId resolve(ir::ValueId value) const {
        while (module[value].opcode == ir::Native::Alias) {
            value = module[value].operands[0].value();
        }
        return value;
    }

    void resolve_operands(ir::ValueId id);

    /// Whether an instruction must stay as it is, and its uses too: it is precise or non-uniform, it has a decoration,
    /// or it is among the globals and so may be specialized.
    bool is_fixed(ir::ValueId id) const;

    /// Whether `value` is an instruction with this opcode that a rule may look into.
    bool is(ir::ValueId value, ir::Opcode opcode) const {
        return module[value].opcode == opcode && !is_fixed(value);
    }

    /// The same for arithmetic that is to be merged with that of `user`, and so needs its precision.
    bool is_mergeable(ir::ValueId value, ir::Opcode opcode, ir::ValueId user) const {
        return is(value, opcode) && module[value].flags == module[user].flags;
    }

    bool is_undefined(ir::ValueId value) const {
        return module[value].opcode == spirv::Op::Undef;
    }

    /// The constant that a scalar is, or that every component of a vector is.
    std::optional<Scalar> uniform_constant(ir::ValueId value) const;

    /// Whether every component is this integer, wrapped to the value's width. A bool is 0 or 1.
    bool equals(ir::ValueId value, int64_t number) const;

    /// The same for floats, where the two zeros differ.
    bool equals_float(ir::ValueId value, double number) const;

    /// The parts of a composite. None for another type, or where only the device or the host knows them.
    std::optional<uint32_t> part_count(ir::TypeId type) const;

    /// Rewrites an instruction where it stands, and returns it.
    ir::ValueId turn_into(ir::ValueId id, ir::Opcode opcode, std::initializer_list<ir::Operand> operands) {
        become(id, opcode, operands);
        return id;
    }

    /// The same, but none if the instruction is that already.
    ir::ValueId change_to(ir::ValueId id, ir::Opcode opcode, ir::Operands operands);

    /// Swaps the two operands if only the first is constant, and returns whether it has.
    bool move_constant_right(ir::ValueId id);

    /// False for a float whose execution modes round it otherwise than to nearest, or flush it to zero.
    bool has_default_arithmetic(ScalarKind kind) const {
        return !controlled_.has(kind);
    }

    bool may_reassociate() const {
        return may_reassociate_;
    }

    /// False for an 8-bit or 16-bit kind that the module only loads, stores and converts. A constant of it would need a
    /// capability that the device may lack.
    bool may_have_constants(ScalarKind kind);

    const OptimizeOptions& options;
    Arena& scratch;

private:
    using ScalarKinds = EnumSet<ScalarKind, uint16_t>;

    void read_mode(const ir::ExecutionMode& mode);

    std::span<bool> is_decorated_inline_;  ///< By value. Empty if none is.
    ScalarKinds controlled_;
    std::optional<ScalarKinds> computed_;
    bool may_reassociate_;
};

}  // namespace sheen::passes::simplification
