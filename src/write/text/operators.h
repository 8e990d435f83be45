#pragma once

#include <string_view>

#include "base/fixed_text.h"
#include "ir/module.h"
#include "write/text/output.h"
#include "write/text/precedence.h"

// The operators that the languages of C's family spell alike.

namespace sheen::write::text {

struct BinaryOperator {
    FixedText<4> spaced;  ///< With a space on either side. Empty if the opcode is no operator.
    Precedence precedence = Precedence::Assignment;

    explicit operator bool() const {
        return precedence != Precedence::Assignment;
    }

    std::string_view sign() const {
        return spaced.view().substr(1, spaced.view().size() - 2);
    }

    bool compares() const {
        return precedence == Precedence::Equality || precedence == Precedence::Relation;
    }
};

inline bool is_shift(ir::Opcode opcode) {
    return opcode.as_spirv() >= spirv::Op::ShiftRightLogical && opcode.as_spirv() <= spirv::Op::ShiftLeftLogical;
}

/// Signs must have been matched, and operators expanded.
BinaryOperator binary_operator(spirv::Op opcode);

/// The comparison that holds exactly when `opcode` does not, if that is an operator too. Otherwise `Nop`.
spirv::Op opposite_comparison(spirv::Op opcode);

/// The SPIR-V operation of an instruction and its operands, which sees through `Native::PerColumn`.
struct Operation {
    spirv::Op opcode;
    ir::Operands operands;
};

Operation operation_of(const ir::Instruction& instruction);

/// Whether a `Speller` has chosen the instruction's text.
inline bool has_pattern(const ir::Instruction& instruction) {
    return !instruction.operands.empty() && instruction.operands.back().kind == ir::OperandKind::Text;
}

/// Whether `x = x op y` can be written `x op= y`.
bool has_compound_form(const ir::Module& module, ir::ValueId operation);

/// Whether a constant is 0, or 1, in every component.
bool is_zero(const ir::Module& module, ir::ValueId value);
bool is_one(const ir::Module& module, ir::ValueId value);

/// The next tighter level, which the right operand of a binary operator needs.
constexpr Precedence tighter(Precedence precedence) {
    return static_cast<Precedence>(static_cast<unsigned>(precedence) + 1);
}

/// Encloses what is written until `close`, if that binds less tightly than is needed.
class Parentheses {
public:
    Parentheses(Output& out, Precedence own, Precedence needed) : out_(own < needed ? &out : nullptr) {
        if (out_ != nullptr) {
            *out_ << '(';
        }
    }

    void close() const {
        if (out_ != nullptr) {
            *out_ << ')';
        }
    }

private:
    Output* out_;
};

}  // namespace sheen::write::text
