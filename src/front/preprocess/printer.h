#pragma once

#include <cstdint>
#include <string_view>

#include "front/preprocess/context.h"

namespace sheen::front {

/// Builds the text of `-E`. Tokens keep their file and line, through blank lines and `#line`.
class TextPrinter {
public:
    TextPrinter(PreprocessorContext& context, std::string_view file)
        : context_(context), main_file_(file), file_(file) {}

    /// `place` is the location in a file on whose line the token belongs.
    void print(const Token& token, Location place);

    /// Starts a line that holds a directive, whose tokens come through `print`.
    void start_directive(Location place, std::string_view name);
    void finish_directive();

    std::string_view finish();

private:
    void move_to(Location place);
    std::string_view spell_change_to(std::string_view file) const;
    void end_line();
    void append(std::string_view text);

    PreprocessorContext& context_;
    ArenaVector<char> text_;
    std::string_view main_file_;
    std::string_view file_;
    uint32_t line_ = 1;
    Token last_token_;
    bool is_in_directive_ = false;
};

}  // namespace sheen::front
