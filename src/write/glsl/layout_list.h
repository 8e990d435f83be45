#pragma once

#include <string_view>

#include "base/optional_number.h"
#include "write/text/output.h"

namespace sheen::write::glsl {

/// Writes `layout(a, b = 1) `, or nothing if it gets no items.
class LayoutList {
public:
    explicit LayoutList(text::Output& out) : out_(out) {}

    /// More of the item may be written to the result.
    text::Output& add(std::string_view word) {
        (is_open_ ? out_ << ", " : out_ << "layout(") << word;
        is_open_ = true;
        return out_;
    }

    void add(std::string_view word, OptionalNumber value) {
        if (value) {
            add(word) << " = " << *value;
        }
    }

    /// A literal, whose length need not be measured.
    template <size_t Size>
    [[gnu::always_inline]] void add(const char (&word)[Size], OptionalNumber value) {
        add(std::string_view(word, Size - 1), value);
    }

    /// Returns whether there was an item.
    bool close() {
        if (is_open_) {
            out_ << ") ";
        }
        return is_open_;
    }

private:
    text::Output& out_;
    bool is_open_ = false;
};

}  // namespace sheen::write::glsl
