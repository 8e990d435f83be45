#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "spirv/validate/patterns.h"
#include "spirv/validate/queries.h"

// Tables of the types that instructions take and give:
//
//     constexpr Signature rows[] = {
//         {{Op::FAdd, Op::FSub}, floats, {result_type, result_type}},
//         {{Op::IsNan}, bools, {floats.same(Same::Count, the_result)}},
//     };
//     ... check_signature(validator, instruction, *find_signature<rows>(instruction.op)) ...

namespace sheen::spirv::validate {

/// A core opcode, or the number of an instruction in an extended set.
struct Opcode {
    uint32_t value;

    template <typename Enum>
    constexpr Opcode(Enum opcode) : value(static_cast<uint32_t>(opcode)) {}
};

/// One row of a table: the instructions that share a signature. A row that is too long fails to compile.
struct Signature {
    /// Each operand is one word. Those of `OpExtInst` start after the instruction's number. An optional operand that
    /// is absent passes, and so does an operand that has no pattern.
    constexpr Signature(std::initializer_list<Opcode> sharers, const Pattern& result,
                        std::initializer_list<Pattern> operands, ModelSet allowed_models = ModelSet::all())
        : models(allowed_models) {
        for (const Opcode opcode : sharers) {
            opcodes[opcode_count] = static_cast<uint16_t>(opcode.value);
            ++opcode_count;
        }
        positions[the_result] = result;
        for (const Pattern& operand : operands) {
            positions[position_count] = operand;
            ++position_count;
        }
    }

    ModelSet models;
    uint8_t opcode_count = 0;
    uint8_t position_count = 1;
    uint16_t opcodes[64] = {};
    Pattern positions[16] = {};
};

/// A row as the rules see it.
struct SignatureView {
    ModelSet models;
    bool is_plain = false;  ///< All its patterns are, and it allows every model.
    std::span<const Pattern> positions;
};

/// The rows without their spare room, which is most of them. Only this reaches the program.
template <size_t RowCount, size_t PatternCount>
class PackedSignatures {
public:
    constexpr explicit PackedSignatures(std::span<const Signature> rows) {
        for (size_t row = 0; row < RowCount; ++row) {
            models_[row] = rows[row].models;
            starts_[row + 1] = starts_[row] + rows[row].position_count;
            std::copy_n(rows[row].positions, rows[row].position_count, patterns_ + starts_[row]);
            is_plain_[row] = rows[row].models == ModelSet::all() &&
                             std::all_of(patterns_ + starts_[row], patterns_ + starts_[row + 1],
                                         [](const Pattern& pattern) { return pattern.is_plain(); });
        }
    }

    SignatureView operator[](size_t row) const {
        return {models_[row], is_plain_[row], {patterns_ + starts_[row], patterns_ + starts_[row + 1]}};
    }

private:
    ModelSet models_[RowCount] = {};
    bool is_plain_[RowCount] = {};
    uint16_t starts_[RowCount + 1] = {};
    Pattern patterns_[PatternCount] = {};
};

constexpr size_t count_patterns(std::span<const Signature> rows) {
    size_t count = 0;
    for (const Signature& row : rows) {
        count += row.position_count;
    }
    return count;
}

/// A hash table from opcodes to rows, which is built during compilation.
template <size_t Size>
class SignatureIndex {
public:
    struct Slot {
        uint16_t opcode = 0;
        uint16_t row_number = 0;  ///< From 1. Zero in a free slot.
    };

    constexpr explicit SignatureIndex(std::span<const Signature> rows) {
        uint16_t row_number = 0;
        for (const Signature& row : rows) {
            ++row_number;
            for (const uint16_t opcode : std::span(row.opcodes, row.opcode_count)) {
                slots_[place_of(opcode)] = {opcode, row_number};
            }
        }
    }

    constexpr size_t row_number(uint32_t opcode) const {
        return slots_[place_of(opcode)].row_number;
    }

private:
    constexpr size_t place_of(uint32_t opcode) const {
        size_t place = opcode % Size;
        while (slots_[place].row_number != 0 && slots_[place].opcode != opcode) {
            place = (place + 1) % Size;
        }
        return place;
    }

    std::array<Slot, Size> slots_ = {};
};

constexpr size_t signature_index_size(std::span<const Signature> rows) {
    size_t opcode_count = 0;
    for (const Signature& row : rows) {
        opcode_count += row.opcode_count;
    }
    return std::bit_ceil(2 * opcode_count);
}

/// The row of the array `Rows` that has the opcode.
template <const auto& Rows>
std::optional<SignatureView> find_signature(Opcode opcode) {
    static constexpr SignatureIndex<signature_index_size(Rows)> index(Rows);
    static constexpr PackedSignatures<std::size(Rows), count_patterns(Rows)> packed(Rows);
    const size_t row_number = index.row_number(opcode.value);
    return row_number != 0 ? std::optional(packed[row_number - 1]) : std::nullopt;
}

/// Reports each position whose type is wrong in itself, or if there is none, each that differs from its relative.
bool check_signature(Validator& validator, const Instruction& instruction, const SignatureView& signature);

/// The same for one position, where the pattern depends on more than the opcode.
bool check_position(Validator& validator, const Instruction& instruction, size_t position, const Pattern& pattern,
                    Vuid vuid = {});

/// Whether the type fits the pattern in itself: relatives and constness are not looked at.
bool matches(const Validator& validator, const TypeFacts& type, const Pattern& pattern);

/// The id at a position, or zero if the instruction is too short.
ResultId id_at(const Instruction& instruction, size_t position);

const TypeFacts& type_at(const Validator& validator, const Instruction& instruction, size_t position);

/// Of a scalar or of any vector; a matrix's columns. Zero if it is not known before specialization.
uint32_t component_count(const Validator& validator, const TypeFacts& type);

/// For messages: "OpFAdd", or for an extended instruction "Sqrt".
std::string_view instruction_name(const Validator& validator, const Instruction& instruction);

/// For messages: "the result", "the operand 'Base'".
std::string_view position_name(Validator& validator, const Instruction& instruction, size_t position);

/// For messages: "a vector of 3 32-bit floats".
std::string_view describe(Arena& arena, const Pattern& pattern);

/// What two cooperative matrices differ in for certain ("scope", "number of rows"...), or nothing.
std::string_view cooperative_difference(const Validator& validator, const TypeFacts& first, const TypeFacts& second);

/// Whether two ids are integer constants, known before specialization, with different values.
bool constants_differ(const Validator& validator, ResultId first, ResultId second);

}  // namespace sheen::spirv::validate
