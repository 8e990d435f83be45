#pragma once

#include <span>

#include "ir/builder.h"

// The bodies of the functions that `emulate_functions` adds.

namespace sheen::passes {

/// A value with the builder that made it, so that formulas can be written with operators. The operators and
/// functions choose their opcodes by the type.
struct Term {
    ir::Builder* builder = nullptr;
    ir::ValueId value;

    ir::TypeId type() const {
        return builder->type_of(value);
    }

    Term with(ir::ValueId other) const {
        return {builder, other};
    }

    /// A constant of this type.
    Term number(double amount) const;

    /// A component or a column.
    Term operator[](uint32_t index) const {
        return with(builder->extract(value, index));
    }

    Term apply(ir::Opcode opcode) const {
        return with(builder->emit(opcode, type(), {value}));
    }

    Term apply(ir::Opcode opcode, Term right) const {
        return with(builder->emit(opcode, type(), {value, right.value}));
    }

    /// The same for a comparison.
    Term test(ir::Opcode opcode, Term right) const;

    /// Gives the value a name in text.
    Term named(std::string_view name) const;
};

/// `arguments` are the function's parameters, and `result` is its type.
Term number_formula(ir::Opcode opcode, std::span<const Term> arguments);
Term matrix_formula(ir::Opcode opcode, ir::TypeId result, std::span<const Term> arguments);
Term bit_formula(ir::Opcode opcode, std::span<const Term> arguments);

Term operator+(Term left, Term right);
Term operator-(Term left, Term right);
Term operator*(Term left, Term right);
Term operator/(Term left, Term right);

/// `condition ? if_true : if_false`, for each component.
Term choose(Term condition, Term if_true, Term if_false);

}  // namespace sheen::passes
