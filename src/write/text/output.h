#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "base/fixed_text.h"

namespace sheen::write::text {

/// Appends indented lines to a string, whose memory the caller keeps between modules. The string has spare characters
/// at its end until `finish` or the destructor takes them off.
class Output {
public:
    /// Throws `Arena::Full` rather than make more room for a text that is past the `limit`.
    explicit Output(std::string& text, size_t limit = SIZE_MAX) : text_(&text), limit_(limit) {}

    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;

    ~Output() {
        finish();
    }

    void finish();

    [[gnu::always_inline]] Output& operator<<(std::string_view piece) {
        return append(piece.data(), piece.size());
    }

    Output& operator<<(char character);

    /// A literal, whose length need not be measured.
    template <size_t Size>
    [[gnu::always_inline]] Output& operator<<(const char (&literal)[Size]) {
        if constexpr (Size >= 2 && Size <= 5) {
            return append_fixed<Size - 1>(literal);
        } else {
            return append(literal, Size - 1);
        }
    }

    /// One of several literals. It is a template so that a single literal does not come here.
    template <std::same_as<const char*> Pointer>
    [[gnu::always_inline]] Output& operator<<(const Pointer& literal) {
        return append_terminated(literal);
    }

    template <size_t Capacity>
    Output& operator<<(const FixedText<Capacity>& text) {
        return append_padded<Capacity>(text.view().data(), text.view().size());
    }

    /// The first `count` of some characters.
    template <size_t Size>
    Output& append_start(const char (&characters)[Size], size_t count) {
        return append_padded<Size>(characters, count);
    }

    Output& operator<<(uint32_t number) {
        return *this << uint64_t{number};
    }

    Output& operator<<(int32_t number) {
        return *this << int64_t{number};
    }

    Output& operator<<(uint64_t number);
    Output& operator<<(int64_t number);

    /// Writes the indentation. The caller ends the line.
    Output& begin_line();

    /// Leaves one empty line, unless there is one already or nothing at all.
    void separate();

    void indent() {
        ++depth_;
    }

    void outdent() {
        --depth_;
    }

    /// Ends the line with `{`, and indents.
    void open_brace() {
        *this << " {\n";
        indent();
    }

    /// Begins a line with `}`. The caller ends it.
    Output& close_brace() {
        outdent();
        return begin_line() << '}';
    }

    size_t size() const {
        return text_->size() - room();
    }

private:
    size_t room() const {
        return static_cast<size_t>(end_ - next_);
    }

    template <size_t Size>
    Output& append_fixed(const char* characters);

    /// Copies `Capacity` characters, which is quicker than a decision on `count`.
    template <size_t Capacity>
    [[gnu::noinline]] Output& append_padded(const char* characters, size_t count) {
        if (room() < Capacity) [[unlikely]] {
            return append_slowly(characters, count);
        }
        char* const start = next_;
        next_ = start + count;
        std::memcpy(start, characters, Capacity);
        return *this;
    }

    Output& append(const char* characters, size_t count);
    Output& append_terminated(const char* characters);
    Output& append_slowly(const char* characters, size_t count);
    void grow(size_t count);

    std::string* text_;
    char* next_ = nullptr;  ///< The spare characters, up to `end_`.
    char* end_ = nullptr;
    uint32_t depth_ = 0;
    size_t limit_;
};

}  // namespace sheen::write::text
