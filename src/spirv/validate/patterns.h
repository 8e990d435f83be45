#pragma once

#include <cstdint>
#include <initializer_list>

#include "base/enum_set.h"
#include "spirv/grammar/generated/enums.h"
#include "spirv/validate/type_facts.h"

namespace sheen::spirv::validate {

/// What two types must share.
enum class Same : uint8_t {
    Type,
    Component,  ///< The scalar type.
    Width,      ///< Of the components.
    Count,      ///< Of the components; a scalar has one. Cooperative matrices share their scope, size and use.
};

/// The result is at position 0 of an instruction, and its operands count from 1.
constexpr uint8_t the_result = 0;

/// What the type of a result or of an operand must be. Start from one in `patterns` and narrow it:
/// `floats.bits(16, 32).same(Same::Count, the_result).pointer_in({StorageClass::Function})`.
struct Pattern {
    enum class Wrapper : uint8_t { None, Pointer, PointerOrUntyped, Array };

    using Forms = EnumSet<Form, uint8_t>;
    using Components = EnumSet<Component, uint8_t>;

    Forms forms = Forms::all();
    Components components = Components::all();
    EnumSet<Same, uint8_t> shared;
    uint8_t relative = the_result;
    uint32_t counts = 0;  ///< Bit N allows N components or columns. Zero allows any.
    uint8_t widths = 0;   ///< The sum of the widths allowed, which are powers of two. Zero allows any.
    uint8_t rows = 0;
    Wrapper wrapper = Wrapper::None;
    uint8_t array_length = 0;
    uint16_t type_opcode = 0;
    uint16_t storage_classes[5] = {};
    uint8_t storage_class_count = 0;  ///< Zero allows any.
    bool is_checked = true;
    bool is_constant = false;
    bool is_repeated = false;

    /// Whether it asks only for forms, components, widths and what is shared with a relative.
    constexpr bool is_plain() const {
        return wrapper == Wrapper::None && type_opcode == 0 && counts == 0 && rows == 0 && !is_constant;
    }

    constexpr Pattern in(Forms allowed) const {
        Pattern pattern = *this;
        pattern.forms = allowed;
        return pattern;
    }

    constexpr Pattern scalar() const {
        return in({Form::Scalar});
    }

    /// A vector, with one of these counts if any are given.
    template <typename... Counts>
    constexpr Pattern vector(Counts... allowed) const {
        return in({Form::Vector}).count(allowed...);
    }

    /// Keeps the forms: `floats.count(1, 2, 3, 4)` allows a scalar too.
    template <typename... Counts>
    constexpr Pattern count(Counts... allowed) const {
        Pattern pattern = *this;
        pattern.counts = (0U | ... | (1U << static_cast<unsigned>(allowed)));
        return pattern;
    }

    constexpr Pattern matrix(unsigned column_count, uint8_t row_count) const {
        Pattern pattern = in({Form::Matrix}).count(column_count);
        pattern.rows = row_count;
        return pattern;
    }

    constexpr Pattern or_cooperative_matrix() const {
        return in(forms | Forms{Form::CooperativeMatrix});
    }

    template <typename... Widths>
    constexpr Pattern bits(Widths... allowed) const {
        Pattern pattern = *this;
        pattern.widths = static_cast<uint8_t>((0 | ... | allowed));
        return pattern;
    }

    /// Relates the type to that at another position, earlier or later. A pattern has one such relative. Where either
    /// pattern is of a pointer or an array, what it points to or holds is compared.
    constexpr Pattern same(Same property, uint8_t position) const {
        Pattern pattern = *this;
        pattern.shared.add(property);
        pattern.relative = position;
        return pattern;
    }

    /// A typed pointer to what has been described so far.
    constexpr Pattern pointer() const {
        Pattern pattern = *this;
        pattern.wrapper = Wrapper::Pointer;
        return pattern;
    }

    constexpr Pattern pointer_in(std::initializer_list<StorageClass> allowed) const {
        Pattern pattern = pointer();
        for (const StorageClass storage : allowed) {
            pattern.storage_classes[pattern.storage_class_count] = static_cast<uint16_t>(storage);
            ++pattern.storage_class_count;
        }
        return pattern;
    }

    /// After `pointer` or `pointer_in`: an untyped pointer will do too.
    constexpr Pattern or_untyped() const {
        Pattern pattern = *this;
        pattern.wrapper = Wrapper::PointerOrUntyped;
        return pattern;
    }

    /// An array of what has been described so far. Zero allows any length.
    constexpr Pattern array(uint8_t length = 0) const {
        Pattern pattern = *this;
        pattern.wrapper = Wrapper::Array;
        pattern.array_length = length;
        return pattern;
    }

    /// The operand must come from a constant instruction, which may be a specialization constant.
    constexpr Pattern constant() const {
        Pattern pattern = *this;
        pattern.is_constant = true;
        return pattern;
    }

    /// Of the last pattern: it holds for all further operands.
    constexpr Pattern repeated() const {
        Pattern pattern = *this;
        pattern.is_repeated = true;
        return pattern;
    }
};

namespace patterns {

constexpr Pattern scalars_or_vectors_of(Pattern::Components components) {
    Pattern pattern;
    pattern.components = components;
    return pattern.in({Form::Scalar, Form::Vector});
}

/// Any type that this instruction declares.
constexpr Pattern declared_by(Op op) {
    Pattern pattern;
    pattern.type_opcode = static_cast<uint16_t>(op);
    return pattern;
}

/// A literal, a missing result, or an operand that another rule checks.
constexpr Pattern unchecked = [] {
    Pattern pattern;
    pattern.is_checked = false;
    return pattern;
}();

constexpr Pattern any_type;

constexpr Pattern same_as(uint8_t position) {
    return any_type.same(Same::Type, position);
}

/// The scalar type of what is at `position`.
constexpr Pattern component_of(uint8_t position) {
    return any_type.scalar().same(Same::Component, position);
}

constexpr Pattern result_type = same_as(the_result);
constexpr Pattern any_pointer = any_type.pointer().or_untyped();

// A plural is a scalar or a vector.
constexpr Pattern bools = scalars_or_vectors_of({Component::Bool});
constexpr Pattern floats = scalars_or_vectors_of({Component::Float});
constexpr Pattern integers = scalars_or_vectors_of({Component::Unsigned, Component::Signed});
constexpr Pattern unsigned_integers = scalars_or_vectors_of({Component::Unsigned});
constexpr Pattern numbers = scalars_or_vectors_of({Component::Unsigned, Component::Signed, Component::Float});
constexpr Pattern numbers_or_bools = scalars_or_vectors_of(numbers.components | bools.components);

constexpr Pattern boolean = bools.scalar();
constexpr Pattern integer = integers.scalar();
constexpr Pattern unsigned_integer = unsigned_integers.scalar();
constexpr Pattern integer32 = integer.bits(32);
constexpr Pattern unsigned32 = unsigned_integer.bits(32);
constexpr Pattern float32 = floats.scalar().bits(32);

}  // namespace patterns
}  // namespace sheen::spirv::validate
