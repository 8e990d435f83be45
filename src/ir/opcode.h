#pragma once

#include <cstdint>
#include <string_view>

#include "base/enum_set.h"
#include "spirv/grammar/generated/enums.h"

namespace sheen::ir {

/// The IR's own operations. Each comment starts with the operands.
enum class Native : uint16_t {
    None,

    /// `low, high`: a scalar, as the halves of `Scalar::bits`. Constants are unique, and stand in no block.
    Constant,
    /// `parts...`: a composite of constants.
    ConstantComposite,
    /// `default`: a scalar that the host may change. Its declaration has its SpecId.
    SpecializationConstant,
    /// `[initializer]`: a pointer to new storage, in `Module::globals` or `Function::variables`.
    Variable,
    /// `variable`: the source declares a local variable here, so its content is undefined until the next store.
    Declare,
    /// Leads a function's body, or a loop's condition, body or step. The nth of them is the nth value that the call
    /// or the jump passes.
    Parameter,
    /// Follows a region. The nth of them is the nth value that leaving the region passes.
    Result,
    /// `value`: the same value. An instruction is replaced by becoming one of these, which needs no list of its uses.
    Alias,
    /// `function, arguments...`
    Call,
    /// `opcode, operands...`: an instruction of SPIR-V that the source spells out. Nothing is known of it.
    Inline,
    /// `set, number, operands...`: the same of an extended set, whose name is a text. It always has a type.
    InlineExtended,

    /// `condition, then block, else block`
    If,
    /// `selector, (labels..., block)...`: a label is a constant, or a literal for `default`. A switch with results has
    /// a default.
    Switch,
    /// `init block, condition block, body block, step block`: they run in turn, and the condition follows the step.
    /// What the first two define is visible in those after them.
    Loop,
    /// `block`: runs once, and is there to be left early.
    Breakable,

    /// `region, values...`: goes on after the region.
    Exit,
    /// `region, values...`: goes on to the next block of a loop or a switch. In a loop's body, that is `continue`.
    /// From a loop's init or condition it is that block's own terminator, so that none of their values is skipped.
    Next,
    /// `loop, condition, values for the next block..., values for the results...`: `Next` if the condition holds, and
    /// `Exit` if not. It ends a loop's condition or step.
    NextIf,

    /// `arguments...`: a constructor of GLSL that makes a matrix, or takes one apart. It converts components.
    Construct,
    /// `opcode, values...`: a SPIR-V operation on each column of matrices. A scalar stands for a column of itself.
    PerColumn,
    /// `left, right`: whether two matrices, arrays or structs of one type are equal in every component.
    Equal,
    /// `pointer, value, components...`: writes those components of a vector and no other.
    StoreSwizzle,
    /// `value`: the same array or struct in a type of another layout. A bool is a uint where it is laid out.
    Relayout,
    /// `values..., pattern`: an operation without effects whose text a writer has chosen.
    Spelled,
};

/// What an instruction does: a leaf operation of SPIR-V, an instruction of GLSL.std.450, or a `Native` one. The first
/// two take the operands that their specifications list, without the result and its type.
class Opcode {
public:
    // NOLINTBEGIN(google-explicit-constructor): each of the three is an opcode.
    constexpr Opcode(spirv::Op op) : code_(static_cast<uint16_t>(op)) {}
    constexpr Opcode(spirv::GlslStd450 op) : code_(static_cast<uint16_t>(first_glsl + static_cast<unsigned>(op))) {}
    constexpr Opcode(Native op) : code_(static_cast<uint16_t>(first_native + static_cast<unsigned>(op))) {}
    // NOLINTEND(google-explicit-constructor)

    constexpr bool is_spirv() const {
        return code_ < first_glsl;
    }

    constexpr bool is_glsl() const {
        return code_ >= first_glsl && code_ < first_native;
    }

    /// `Nop` for an opcode of another family.
    constexpr spirv::Op as_spirv() const {
        return is_spirv() ? static_cast<spirv::Op>(code_) : spirv::Op::Nop;
    }

    /// The opcode must be one of GLSL.std.450.
    constexpr spirv::GlslStd450 as_glsl() const {
        return static_cast<spirv::GlslStd450>(code_ - first_glsl);
    }

    /// `None` for an opcode of another family.
    [[gnu::always_inline]] constexpr Native as_native() const {
        return code_ >= first_native ? static_cast<Native>(code_ - first_native) : Native::None;
    }

    /// Only these hold blocks.
    constexpr bool is_region() const {
        return code_ >= Opcode(Native::If).code_ && code_ <= Opcode(Native::Breakable).code_;
    }

    constexpr uint16_t code() const {
        return code_;
    }

    constexpr bool operator==(const Opcode&) const = default;

private:
    friend class OpcodePlace;

    // In their low ten bits, these two families follow the core of SPIR-V.
    static constexpr unsigned first_glsl = 0xFE00;
    static constexpr unsigned first_native = 0xFE80;
    uint16_t code_;
};

/// Where an opcode stands in a table of them all. Those of SPIR-V's extensions come last, and several share a place.
class OpcodePlace {
public:
    static constexpr unsigned core_count = 512;
    static constexpr unsigned family_count = 128;  ///< For each of GLSL.std.450, `Native` and the extensions.
    static constexpr unsigned unshared_count = core_count + 2 * family_count;
    static constexpr unsigned count = unshared_count + family_count;

    // NOLINTBEGIN(google-explicit-constructor): the places of a list of opcodes are worked out by the compiler.
    constexpr OpcodePlace(Opcode opcode) : index_(static_cast<uint16_t>(index_of(opcode.code()))) {}
    constexpr OpcodePlace(spirv::Op op) : OpcodePlace(Opcode(op)) {}
    constexpr OpcodePlace(spirv::GlslStd450 op) : OpcodePlace(Opcode(op)) {}
    constexpr OpcodePlace(Native op) : OpcodePlace(Opcode(op)) {}
    // NOLINTEND(google-explicit-constructor)

    constexpr unsigned index() const {
        return index_;
    }

private:
    static constexpr unsigned index_of(unsigned code) {
        const bool is_of_extension = code >= core_count && code < Opcode::first_glsl;
        return is_of_extension ? unshared_count + code % family_count : code % 1024;
    }

    uint16_t index_;
};

/// Exact but for the opcodes of SPIR-V's extensions.
class OpcodeSet {
public:
    constexpr void add(OpcodePlace opcode) {
        is_member_[opcode.index()] = true;
    }

    /// Not for the opcode of an extension.
    void remove(OpcodePlace opcode) {
        is_member_[opcode.index()] = false;
    }

    bool may_have(OpcodePlace opcode) const {
        return is_member_[opcode.index()];
    }

private:
    bool is_member_[OpcodePlace::count] = {};
};

enum class Effect : uint8_t {
    Reads,       ///< Its result depends on memory.
    Writes,      ///< It changes memory, or anything else that can be seen.
    Convergent,  ///< It depends on which invocations reach it together, so it must stay under the same conditions.
    Terminates,  ///< It ends its block.
    Region,      ///< It holds blocks, and does what they do.
    Contracts,   ///< Floating-point arithmetic that a driver may fuse or reorder unless it is `Flag::Precise`.
};

using Effects = EnumSet<Effect, uint8_t>;

/// An opcode that the table does not list reads, writes and is convergent, which is always safe to assume.
Effects effects_of(Opcode opcode);

std::string_view name_of(Opcode opcode);

}  // namespace sheen::ir
