#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "base/arena_vector.h"
#include "ir/module.h"

namespace sheen::ir {

/// Where new instructions go: before `before`, or at the end of the block if that is none.
struct Position {
    BlockId block;
    ValueId before;
};

/// Adds instructions to a module. In `Module::globals` they are operations on specialization constants, and the
/// helpers keep to the opcodes that SPIR-V allows for those.
class Builder {
public:
    explicit Builder(Module& target) : module(target), types(target.types) {}

    /// An operation without a result has no `type`.
    ValueId emit(Opcode opcode, TypeId type, Operands operands);

    ValueId emit(Opcode opcode, TypeId type, std::initializer_list<Operand> operands = {}) {
        return emit(opcode, type, Operands(operands.begin(), operands.size()));
    }

    bool is_global() const {
        return position.block == module.globals;
    }

    /// Whether the current block ends in a terminator.
    bool is_terminated() const;

    TypeId type_of(ValueId value) const {
        return module[value].type;
    }

    ValueId constant(ScalarKind kind, Scalar value);
    ValueId bool_constant(bool value);
    ValueId int_constant(int32_t value);
    ValueId uint_constant(uint32_t value);
    ValueId float_constant(float value);

    /// A scalar or a vector of any kind whose components are all 0, or all 1.
    ValueId zero(TypeId type);
    ValueId one(TypeId type);

    /// A vector, a matrix, an array or a struct from its parts; a constant if they all are. Outside the globals, the
    /// parts of a vector may be vectors.
    ValueId composite(TypeId type, Operands parts);

    /// A vector of `count` copies of a scalar. A value that is that large already is returned as it is.
    ValueId splat(ValueId value, unsigned count);

    /// A part of a composite.
    ValueId extract(ValueId value, uint32_t index);

    /// Components of a vector or a scalar.
    ValueId swizzle(ValueId value, std::span<const uint8_t> components);

    /// A scalar or a vector with components of another kind, as GLSL's constructors convert them.
    ValueId convert(ValueId value, ScalarKind to);

    /// Chooses between scalars or vectors, by one bool or by a bool for each component.
    ValueId select(ValueId condition, ValueId if_true, ValueId if_false);

    /// Whether two values of one type are equal in every component, as one bool.
    ValueId equal(ValueId left, ValueId right);
    ValueId not_equal(ValueId left, ValueId right);

    /// A new variable of the current function.
    ValueId local_variable(TypeId type, std::string_view name = {});

    /// A pointer to a part of what `pointer` points to. An index into a struct is a constant.
    ValueId access(ValueId pointer, ValueId index);

    ValueId load(ValueId pointer);
    void store(ValueId pointer, ValueId value);

    /// A struct that no source declares, for the operations that return two values.
    TypeId pair_type(TypeId first, TypeId second);

    Module& module;
    Types& types;
    FunctionId function;
    Position position;
    Span span;  ///< Given to new instructions.

private:
    ValueId convert_constant(ValueId value, ScalarKind to);
    ValueId convert_integer(ValueId value, ScalarKind to);
    ValueId reduce(ValueId bools, spirv::Op whole, spirv::Op pairwise);

    ArenaVector<TypeId> pairs_;
};

}  // namespace sheen::ir
