#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "spirv/grammar/generated/enums.h"

namespace sheen::write {

/// One section of a module's logical layout. It keeps its memory when it is cleared.
class Section {
public:
    static constexpr size_t longest_instruction = 0xFFFF;

    void clear() {
        words_.clear();
    }

    void truncate(size_t size) {
        words_.resize(size);
    }

    /// Opens an instruction, which `end` closes.
    void begin(spirv::Op op) {
        open_ = words_.size();
        words_.push_back(static_cast<uint32_t>(op));
    }

    /// A number or an enumerant.
    template <typename Word>
    void add(Word word) {
        words_.push_back(static_cast<uint32_t>(word));
    }

    void add_text(std::string_view text) {
        const size_t first = words_.size();
        words_.resize(first + text.size() / 4 + 1);
        for (size_t index = 0; index < text.size(); ++index) {
            words_[first + index / 4] |= uint32_t{static_cast<unsigned char>(text[index])} << (8 * (index % 4));
        }
    }

    /// Returns the number of words, which the caller checks where the source can make it too large.
    size_t end() {
        const size_t count = words_.size() - open_;
        words_[open_] |= static_cast<uint32_t>(count) << 16U;
        return count;
    }

    /// A whole instruction.
    template <typename... Words>
    void emit(spirv::Op op, Words... words) {
        add(((1 + sizeof...(words)) << 16U) | static_cast<uint32_t>(op));
        (add(words), ...);
    }

    size_t size() const {
        return words_.size();
    }

    uint32_t& operator[](size_t index) {
        return words_[index];
    }

    std::span<const uint32_t> words() const {
        return words_;
    }

private:
    std::vector<uint32_t> words_;
    size_t open_ = 0;
};

}  // namespace sheen::write
