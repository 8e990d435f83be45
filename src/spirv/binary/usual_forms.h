#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <span>

#include "spirv/binary/instruction.h"
#include "spirv/grammar/grammar.h"

namespace sheen::spirv {
namespace shared_places {

/// For operands of one word each. The last kind repeats.
template <size_t Count = 8>
constexpr std::array<OperandPlace, Count> make(std::initializer_list<OperandKind> kinds) {
    std::array<OperandPlace, Count> places;
    for (size_t index = 0; index < Count; ++index) {
        places[index] = {static_cast<uint16_t>(index + 1), 1, kinds.begin()[std::min(index, kinds.size() - 1)]};
    }
    return places;
}

using enum OperandKind;

/// By the number of operands that come before the `IdRef`s.
inline constexpr std::array<OperandPlace, longest_plain_instruction> plain[] = {
    make<longest_plain_instruction>({IdRef}),
    make<longest_plain_instruction>({IdResult, IdRef}),
    make<longest_plain_instruction>({IdResultType, IdResult, IdRef}),
};

inline constexpr auto variable = make<3>({IdResultType, IdResult, StorageClass});
inline constexpr auto constant = make<3>({IdResultType, IdResult, LiteralContextDependentNumber});
inline constexpr auto pointer_type = make<3>({IdResult, StorageClass, IdRef});
inline constexpr auto vector_type = make<3>({IdResult, IdRef, LiteralInteger});
inline constexpr auto extract = make({IdResultType, IdResult, IdRef, LiteralInteger});
inline constexpr auto shuffle = make({IdResultType, IdResult, IdRef, IdRef, LiteralInteger});
inline constexpr auto decoration = make<3>({IdRef, Decoration, LiteralInteger});
inline constexpr auto member_decoration = make<4>({IdRef, LiteralInteger, Decoration, LiteralInteger});

constexpr size_t most_name_words = 8;

/// By the length of the string that follows `kinds`, less one word.
template <size_t Count>
constexpr auto make_named(std::initializer_list<OperandKind> kinds) {
    std::array<std::array<OperandPlace, Count>, most_name_words> lists;
    for (size_t index = 0; index < lists.size(); ++index) {
        lists[index] = make<Count>(kinds);
        lists[index].back() = {Count, static_cast<uint16_t>(index + 1), LiteralString};
    }
    return lists;
}

inline constexpr auto name = make_named<2>({IdRef});
inline constexpr auto member_name = make_named<3>({IdRef, LiteralInteger});

}  // namespace shared_places

/// Nine in ten instructions have one of a few forms. This recognises the sound ones among those, which share their
/// places, and notes their `IdUse`. All others, and all faults, are for the `OperandReader`.
class UsualForms {
public:
    /// `definitions` is by id, and holds those of the earlier instructions. It need not reach to the largest id.
    explicit UsualForms(std::span<const Instruction* const> definitions) : definitions_(definitions) {}

    /// Whether it has set the operands. The result must have been checked.
    bool read(const InstructionInfo& info, Instruction& instruction) const {
        const size_t count = instruction.word_count;
        if (count >= info.fewest_plain_words && count <= info.most_plain_words) {
            return read_plain(info, instruction);
        }
        const uint32_t* words = instruction.words;
        switch (instruction.op) {
            case Op::Name:
                return read_name(instruction, shared_places::name);
            case Op::MemberName:
                return read_name(instruction, shared_places::member_name);
            case Op::Decorate:
                return read_decoration(instruction, 2, shared_places::decoration.data());
            case Op::MemberDecorate:
                return read_decoration(instruction, 3, shared_places::member_decoration.data());
            case Op::TypeVector:
            case Op::TypeMatrix:
                return count == 4 && is_type(words[2]) && accept(instruction, shared_places::vector_type);
            case Op::TypePointer:
                return count == 4 && is_type(words[3]) && read_storage_class(instruction, words[2]) &&
                       accept(instruction, shared_places::pointer_type);
            case Op::Variable:
                return count == 4 && is_type(words[1]) && read_storage_class(instruction, words[3]) &&
                       accept(instruction, shared_places::variable);
            case Op::Constant:
                return count == 4 && is_32_bit_number(words[1]) && accept(instruction, shared_places::constant);
            case Op::CompositeExtract:
                return count >= 4 && is_type(words[1]) && is_value(words[3]) &&
                       accept(instruction, shared_places::extract);
            case Op::VectorShuffle:
            case Op::CompositeInsert:
                return count >= 5 && is_type(words[1]) && is_value(words[3]) && is_value(words[4]) &&
                       accept(instruction, shared_places::shuffle);
            default:
                return false;
        }
    }

private:
    bool has_sort(ResultId id, ResultSort sort) const {
        return id < definitions_.size() && definitions_[id]->sort == sort;
    }

    bool is_type(ResultId id) const {
        return has_sort(id, ResultSort::Type);
    }

    bool is_value(ResultId id) const {
        return has_sort(id, ResultSort::Value);
    }

    bool is_32_bit_number(ResultId type) const {
        return is_type(type) && (definitions_[type]->op == Op::TypeInt || definitions_[type]->op == Op::TypeFloat) &&
               definitions_[type]->word(2) == 32;
    }

    static void share(Instruction& instruction, const OperandPlace* places, size_t count, IdUse id_use) {
        instruction.places = places;
        instruction.operand_count = static_cast<uint16_t>(count);
        instruction.id_use = id_use;
    }

    /// For one whose operands take a word each, and whose ids are `Earlier`.
    static bool accept(Instruction& instruction, std::span<const OperandPlace> places) {
        const size_t count = instruction.word_count - 1U;
        if (count > places.size()) {
            return false;
        }
        share(instruction, places.data(), count, IdUse::Earlier);
        return true;
    }

    /// It has only ids.
    bool read_plain(const InstructionInfo& info, Instruction& instruction) const {
        const size_t leading = (info.has_type ? 1 : 0) + (info.has_result ? 1 : 0);
        const ResultSort wanted = info.result_sort == ResultSort::Type ? ResultSort::Type : ResultSort::Value;
        const uint32_t* const end = instruction.words + instruction.word_count;
        const uint32_t* word = instruction.words + 1 + leading;
        while (word != end && has_sort(*word, wanted)) {
            ++word;
        }
        const bool are_earlier = word == end && (!info.has_type || is_type(instruction.type));
        for (word = instruction.words + 1; !are_earlier && word != end; ++word) {
            if (*word == 0) {
                return false;
            }
        }
        share(instruction, shared_places::plain[leading].data(), instruction.word_count - 1U,
              are_earlier ? IdUse::Earlier : IdUse::Unknown);
        instruction.has_only_ids = true;
        return true;
    }

    static bool read_storage_class(Instruction& instruction, uint32_t value) {
        const EnumerantInfo* storage = find_enumerant(OperandKind::StorageClass, value);
        if (storage == nullptr || !storage->parameters.empty()) {
            return false;
        }
        instruction.is_in_every_shader = instruction.is_in_every_shader && storage->is_in_every_shader();
        return true;
    }

    /// One without a parameter, or with a number.
    static bool read_decoration(Instruction& instruction, size_t at, const OperandPlace* places) {
        const EnumerantInfo* decoration = find_enumerant(OperandKind::Decoration, instruction.word(at));
        if (decoration == nullptr || instruction.word_count != at + 1 + decoration->parameters.size()) {
            return false;
        }
        const OperandList parameters = decoration->parameters;
        const bool has_number = parameters.size() == 1 && parameters[0].kind == OperandKind::LiteralInteger;
        if (instruction.words[1] == 0 || !(parameters.empty() || has_number)) {
            return false;
        }
        instruction.is_in_every_shader = instruction.is_in_every_shader && decoration->is_in_every_shader();
        share(instruction, places, instruction.word_count - 1U, IdUse::Target);
        return true;
    }

    static bool has_zero_byte(uint32_t word) {
        return ((word - 0x01010101U) & ~word & 0x80808080U) != 0;
    }

    /// The string is the last of `Count` operands, so it starts at that word, and must end in the last.
    template <size_t Count>
    static bool read_name(Instruction& instruction,
                          const std::array<std::array<OperandPlace, Count>, shared_places::most_name_words>& places) {
        const size_t last = instruction.word_count - 1U;
        if (last < Count || last - Count >= places.size() || instruction.words[1] == 0) {
            return false;
        }
        size_t at = Count;
        while (at < last && !has_zero_byte(instruction.words[at])) {
            ++at;
        }
        if (at != last || !has_zero_byte(instruction.words[last])) {
            return false;
        }
        share(instruction, places[last - Count].data(), Count, IdUse::Target);
        return true;
    }

    std::span<const Instruction* const> definitions_;
};

}  // namespace sheen::spirv
