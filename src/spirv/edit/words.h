#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "spirv/binary/instruction.h"

namespace sheen::spirv {

constexpr size_t most_instruction_words = UINT16_MAX;

/// Appends an instruction whose operands are `first` and then `rest`.
inline void append_instruction(std::vector<uint32_t>& words, Op op, std::initializer_list<uint32_t> first,
                               std::span<const uint32_t> rest = {}) {
    words.push_back(static_cast<uint32_t>(1 + first.size() + rest.size()) << 16U | static_cast<uint32_t>(op));
    words.insert(words.end(), first);
    words.insert(words.end(), rest.begin(), rest.end());
}

inline void append_copy(std::vector<uint32_t>& words, const Instruction& instruction) {
    words.insert(words.end(), instruction.words, instruction.words + instruction.word_count);
}

}  // namespace sheen::spirv
