#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "base/arena.h"
#include "spirv/binary/form_table.h"
#include "spirv/binary/instruction.h"
#include "spirv/grammar/grammar.h"

namespace sheen::spirv {

/// Nine in ten instructions have one of a few forms, and are in every shader. This recognises the sound ones among
/// those, which share their places, and notes what their ids are. All others, and all faults, are for the
/// `OperandReader`.
///
/// No processor can foresee the next opcode or its length, so tables and masks stand in for branches on those.
class UsualForms {
public:
    /// An instruction whose result is not below `id_count` is not usual.
    UsualForms(Arena& arena, size_t id_count)
        : table_(FormTable::get()), traits_(arena.make_array<IdTraits>(id_count + 1).data()), id_count_(id_count) {}

    /// Whether it has made the instruction that starts at `words`. `glsl_import` may be zero. Call this for each of a
    /// module's instructions in turn.
    [[gnu::always_inline]] bool read(const uint32_t* words, Instruction& instruction, ResultId glsl_import) {
        const Op op = op_of(words);
        const Form* form = &table_.form_of(op);
        if (!form->has_room_for(length_of(words))) {
            if (op != Op::ExtInst) {
                return read_remark(words, instruction);
            }
            if (!is_glsl_instruction(words, glsl_import)) {
                return false;
            }
            form = &table_.glsl_instruction;
        }
        return read_form(*form, words, instruction);
    }

    /// For an instruction that `read` has refused, once it has been read by the grammar.
    void remember(const Instruction& instruction) {
        if (instruction.result != 0 && instruction.result < id_count_) {
            const IdTraits inherited = traits_of(instruction.type) & id_traits::no_pointer;
            traits_[instruction.result] = static_cast<IdTraits>(instruction.sort) | id_traits::at_hand | inherited |
                                          table_.form_of(instruction.op).gives;
        }
        if (table_.form_of(instruction.op).has_more_effect) {
            take_effect(instruction);
        }
    }

private:
    static Op op_of(const uint32_t* words) {
        return static_cast<Op>(*words & 0xFFFFU);
    }

    static size_t length_of(const uint32_t* words) {
        return *words >> 16U;
    }

    static unsigned all_if(bool condition) {
        return 0U - static_cast<unsigned>(condition);
    }

    static bool has_all(unsigned traits, unsigned wanted) {
        return (traits & wanted) == wanted;
    }

    /// Zero and the ids that are too large have none.
    IdTraits& traits_of(ResultId id) const {
        return traits_[std::min<size_t>(id, id_count_)];
    }

    void take_effect(const Instruction& instruction) {
        if (instruction.op == Op::Function || instruction.op == Op::Label) {
            for (const Instruction* local = scope_start_; local != nullptr && local != &instruction; ++local) {
                traits_of(local->result) &= static_cast<IdTraits>(~id_traits::at_hand);
            }
            scope_start_ = &instruction;
        } else if (instruction.word(2) == 32 && instruction.result < id_count_) {
            traits_[instruction.result] |= id_traits::type_of_32_bits;
        }
    }

    /// Those that all the ids in the words from `first` to `last` have. There may be none.
    [[gnu::always_inline]] unsigned common_traits(const uint32_t* words, size_t first, size_t last) const {
        // Up to three ids are covered by the first, the middle and the last.
        const size_t start = std::min(first, last);
        unsigned common = traits_of(words[start]) & traits_of(words[(start + last) / 2]) & traits_of(words[last]);
        if (last - start > 2) [[unlikely]] {
            for (size_t at = start + 1; at < last; ++at) {
                common &= traits_of(words[at]);
            }
        }
        return common | all_if(first > last);
    }

    [[gnu::always_inline]] bool read_form(const Form& form, const uint32_t* words, Instruction& instruction) {
        // Each of these is zero if the form has none. A product takes no branch.
        const ResultId type = words[form.type_count] * form.type_count;
        const ResultId result = words[form.result_word] * form.result_count;
        const uint32_t enumerant = words[form.enumerant_word] * form.enumerant_count;
        const unsigned type_traits = traits_of(type);
        if (result < form.result_count || result >= id_count_ || !form.enumerants.has(enumerant) ||
            !has_all(type_traits, form.type_needs)) {
            return false;
        }
        const size_t last_id = std::min<size_t>(form.last_id, length_of(words) - 1);
        unsigned common = common_traits(words, form.first_id, last_id);
        IdUse id_use = IdUse::Earlier;
        if (!has_all(common, form.id_needs)) [[unlikely]] {
            if (std::count(words + form.first_id, words + last_id + 1, 0U) != 0) {
                return false;
            }
            id_use = IdUse::Unknown;
            common = 0;
        }
        new (&instruction) Instruction{
            .words = words,
            .places = form.places,
            .type = type,
            .result = result,
            .op = op_of(words),
            .word_count = static_cast<uint16_t>(length_of(words)),
            .operand_count = static_cast<uint16_t>(length_of(words) - 1),
            .sort = form.sort,
            .id_use = id_use,
            .has_only_ids = form.has_only_ids,
            .is_in_every_shader = true,
            .takes_no_pointer = has_all(common, id_traits::no_pointer),
            .has_ids_at_hand = has_all(common, id_traits::at_hand),
        };
        traits_[result] = static_cast<IdTraits>(form.gives | (type_traits & id_traits::no_pointer));
        if (form.has_more_effect) {
            take_effect(instruction);
        }
        return true;
    }

    /// The operands of that set are all ids, and none is optional.
    bool is_glsl_instruction(const uint32_t* words, ResultId glsl_import) const {
        const Form& form = table_.glsl_instruction;
        if (!form.has_room_for(length_of(words)) || glsl_import == 0 || words[3] != glsl_import) {
            return false;
        }
        const InstructionInfo* info = find_extended_instruction(ExtendedSet::GlslStd450, words[4]);
        return info != nullptr && length_of(words) == form.first_id + info->operands.size();
    }

    /// A name or a decoration.
    [[gnu::always_inline]] bool read_remark(const uint32_t* words, Instruction& instruction) const {
        const Op op = op_of(words);
        std::span<const OperandPlace> places;
        if (op == Op::Name) {
            places = name_places(words, shared_places::name);
        } else if (op == Op::MemberName) {
            places = name_places(words, shared_places::member_name);
        } else if (op == Op::Decorate || op == Op::MemberDecorate) {
            places = decoration_places(words);
        }
        if (places.empty() || words[1] == 0) {
            return false;
        }
        new (&instruction) Instruction{
            .words = words,
            .places = places.data(),
            .op = op,
            .word_count = static_cast<uint16_t>(length_of(words)),
            .operand_count = static_cast<uint16_t>(places.size()),
            .id_use = IdUse::Target,
            .is_in_every_shader = true,
        };
        return true;
    }

    /// Empty unless the decoration has no parameter, or one number.
    std::span<const OperandPlace> decoration_places(const uint32_t* words) const {
        const bool is_for_member = op_of(words) == Op::MemberDecorate;
        const size_t at = is_for_member ? 3 : 2;
        const size_t parameter_count = length_of(words) - (at + 1);
        if (parameter_count > 1 || !table_.decorations[parameter_count].has(words[at])) {
            return {};
        }
        return {is_for_member ? shared_places::member_decoration.data() : shared_places::decoration.data(),
                at + parameter_count};
    }

    /// Not zero if a byte of the word is.
    static uint32_t zero_bytes(uint32_t word) {
        return (word - 0x01010101U) & ~word & 0x80808080U;
    }

    /// The string is the last of `Count` operands, so it starts at that word. Empty unless it ends in the last.
    template <size_t Count>
    static std::span<const OperandPlace> name_places(
        const uint32_t* words,
        const std::array<std::array<OperandPlace, Count>, shared_places::most_name_words>& places) {
        const size_t last = length_of(words) - 1;
        if (last - Count >= places.size()) {
            return {};
        }
        // Most names have no more than two words before the last.
        uint32_t early_ends = (zero_bytes(words[Count]) | zero_bytes(words[last - 1])) & all_if(last != Count);
        for (size_t at = Count + 1; at + 1 < last; ++at) {
            early_ends |= zero_bytes(words[at]);
        }
        return early_ends == 0 && zero_bytes(words[last]) != 0 ? places[last - Count] : std::span<const OperandPlace>();
    }

    const FormTable& table_;
    IdTraits* traits_;  ///< By id, and one more.
    size_t id_count_;
    const Instruction* scope_start_ = nullptr;  ///< The latest function or label.
};

}  // namespace sheen::spirv
