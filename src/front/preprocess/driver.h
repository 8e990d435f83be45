#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "front/preprocess/context.h"
#include "front/preprocess/expander.h"
#include "front/preprocess/files.h"
#include "front/preprocess/input.h"
#include "front/preprocess/macro.h"
#include "front/preprocess/printer.h"

namespace sheen::front {

enum class DirectiveKind : uint8_t {
    Unknown,
    Define,
    Undef,
    If,
    Ifdef,
    Ifndef,
    Elif,
    Else,
    Endif,
    Error,
    Pragma,
    Extension,
    Version,
    Line,
    Include,
};

constexpr bool continues_conditional(DirectiveKind kind) {
    return kind == DirectiveKind::Elif || kind == DirectiveKind::Else || kind == DirectiveKind::Endif;
}

/// The preprocessor's top layer: takes tokens from the expander, carries out the directives among them, and hands on
/// the rest. A directive's `read_` function starts after its name.
class PreprocessorDriver {
public:
    PreprocessorDriver(const PreprocessorContext& context, const PreprocessorInput& input);

    Token next() {
        return state_ == State::InCode && !context_.diagnostics.is_stopped() ? next_in_code() : next_outside_code();
    }

    std::string_view print();

    std::span<const std::string_view> included_files() const {
        return files_.included_names();
    }

    Span take_hint_pragma() {
        return std::exchange(hint_pragma_, {});
    }

private:
    enum class State : uint8_t { Unopened, BeforeCode, InCode, Finished };

    struct Conditional {
        Span opening;
        Span else_branch;
        bool has_taken_branch = false;
    };

    struct ExtensionLine {
        Token name;
        Token word;
        ExtensionBehavior behavior;
    };

    Token next_in_code() {
        Token token = expander_.next();
        if (token.kind == TokenKind::End || token.kind >= TokenKind::Hash) [[unlikely]] {
            settle(token);
        }
        return token;
    }

    // preprocessor.cpp
    Token next_outside_code();
    void open();
    void apply_macro_option(const MacroOption& option);
    void settle(Token& token);
    void start_code(const Token& first);

    // directives.cpp
    DirectiveKind kind_of(const Token& name);
    void read_directive();
    void report_unknown_directive(const Token& name);
    void read_error(const Token& name);
    void read_line();
    void read_include();
    bool expect_end(const Token& token);
    void print_directive(const Token& name);

    // conditionals.cpp
    void read_conditional(DirectiveKind kind, const Token& name);
    bool read_branch(DirectiveKind kind, const Token& name);
    bool read_condition(DirectiveKind kind);
    void check_branch_order(Conditional& conditional, DirectiveKind kind, const Token& name);
    void skip_inactive_groups();
    void close_conditionals();

    // language_directives.cpp
    bool read_version();
    void report_version_not_first();
    bool is_on_first_line(const Token& token);
    std::optional<Version> read_version_line();
    std::optional<ExtensionLine> read_extension_line();
    void read_extension();
    void check_late_extension(const Token& name, ExtensionBehavior behavior);
    void apply_extension(const Token& name, ExtensionBehavior behavior);
    void read_pragma(const Token& name);
    void check_hint_pragma(const Token& pragma);
    void read_stage_pragma(const Token& pragma);

    // sksl_directives.cpp
    void read_sksl_version();
    void check_sksl_directive(const Token& name);
    void read_sksl_extension(const Token& name);
    bool admit_sksl_directive(const Token& name);

    Lexer& lexer() {
        return files_.lexer();
    }

    PreprocessorContext context_;
    PreprocessorInput input_;
    State state_ = State::Unopened;
    FileStack files_;
    MacroTable macros_;
    Expander expander_;
    ArenaVector<Conditional> conditionals_;
    NameMap<DirectiveKind> directive_kinds_;  ///< Of the names that have been met as directives.
    Span version_span_;
    Span stage_pragma_;
    Span hint_pragma_;
    TextPrinter* printer_ = nullptr;  ///< Under `-E`.
};

}  // namespace sheen::front
