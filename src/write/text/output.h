#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sheen::write::text {

/// Appends indented lines to a string, whose memory the caller keeps between modules.
class Output {
public:
    explicit Output(std::string& text) : text_(&text) {}

    Output& operator<<(std::string_view piece) {
        text_->append(piece);
        return *this;
    }

    Output& operator<<(char character) {
        text_->push_back(character);
        return *this;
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
    Output& begin_line() {
        text_->append(size_t{4} * depth_, ' ');
        return *this;
    }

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
        return text_->size();
    }

private:
    std::string* text_;
    uint32_t depth_ = 0;
};

}  // namespace sheen::write::text
