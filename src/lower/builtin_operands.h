#pragma once

#include <cassert>
#include <cstddef>

#include "lower/context.h"

namespace sheen::lower {

/// The operands of one instruction of a built-in function.
class OperandList {
public:
    void add(ir::Operand operand) {
        assert(count_ < capacity);
        operands_[count_++] = operand;
    }

    /// Evaluates `arguments` in order.
    void add_values(Context& context, front::Expressions arguments) {
        for (const front::Expression* argument : arguments) {
            add(lower_value(context, *argument));
        }
    }

    ir::Operand& operator[](size_t index) {
        assert(index < count_);
        return operands_[index];
    }

    ir::Operands all() const {
        return {operands_, count_};
    }

private:
    static constexpr size_t capacity = 12;
    ir::Operand operands_[capacity];
    size_t count_ = 0;
};

/// The value of an argument that is a constant integer.
inline uint32_t constant_word(const front::Expression* argument) {
    return static_cast<uint32_t>(argument->as<front::ConstantExpression>().value.components[0].bits);
}

/// None if the call has no value.
inline ir::TypeId result_type(Context& context, const front::BuiltinCallExpression& call) {
    return call.type->is_void() ? ir::TypeId() : lower_type(context, call.type);
}

}  // namespace sheen::lower
