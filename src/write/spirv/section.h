#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "spirv/grammar/generated/enums.h"

namespace sheen::write {

/// One section of a module's logical layout. It keeps its memory when it is cleared.
class Section {
public:
    static constexpr size_t longest_instruction = 0xFFFF;

    Section() = default;
    Section(const Section&) = delete;
    Section& operator=(const Section&) = delete;

    void clear() {
        next_ = words_.data();
    }

    void truncate(size_t size) {
        next_ = words_.data() + size;
    }

    /// Opens an instruction, which `end` closes.
    void begin(spirv::Op op) {
        open_ = size();
        add(op);
    }

    /// A number or an enumerant.
    template <typename Word>
    void add(Word word) {
        *extend(1) = static_cast<uint32_t>(word);
    }

    void add_text(std::string_view text) {
        static_assert(std::endian::native == std::endian::little, "a string's first byte is its word's lowest");
        char* const bytes = reinterpret_cast<char*>(extend(text.size() / 4 + 1));
        std::memset(bytes + text.size() / 4 * 4, 0, 4);
        text.copy(bytes, text.size());
    }

    /// Returns the number of words, which the caller checks where the source can make it too large.
    size_t end() {
        const size_t count = size() - open_;
        words_[open_] |= static_cast<uint32_t>(count) << 16U;
        return count;
    }

    /// A whole instruction.
    template <typename... Words>
    void emit(spirv::Op op, Words... words) {
        constexpr uint32_t count = 1 + sizeof...(words);
        const uint32_t all[] = {(count << 16U) | static_cast<uint32_t>(op), static_cast<uint32_t>(words)...};
        std::memcpy(extend(count), all, sizeof all);
    }

    size_t size() const {
        return static_cast<size_t>(next_ - words_.data());
    }

    uint32_t& operator[](size_t index) {
        return words_[index];
    }

    std::span<const uint32_t> words() const {
        return {words_.data(), size()};
    }

private:
    /// Room for more words at the end, with any contents.
    uint32_t* extend(size_t count) {
        if (count > static_cast<size_t>(end_ - next_)) [[unlikely]] {
            grow(count);
        }
        uint32_t* const first = next_;
        next_ += count;
        return first;
    }

    void grow(size_t count);

    std::vector<uint32_t> words_;  ///< Those before `next_` are in use.
    uint32_t* next_ = nullptr;
    uint32_t* end_ = nullptr;
    size_t open_ = 0;
};

}  // namespace sheen::write
