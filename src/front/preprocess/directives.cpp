// Tells directives apart, and carries out `#error`, `#line` and `#include`.

#include <iterator>

#include "base/fixed_text.h"
#include "base/optional_number.h"
#include "base/spelling.h"
#include "base/word_index.h"
#include "front/dialects/gate.h"
#include "front/preprocess/directive_expression.h"
#include "front/preprocess/driver.h"

namespace sheen::front {
namespace {

constexpr diag::Error unknown_directive{"unknown-directive", "there is no directive '#{}'"};
constexpr diag::Error error_directive{"error-directive", "#error{}"};
constexpr diag::Error late_version{"late-version", "'#version' must come once, before anything else in the shader"};
constexpr diag::Error line_out_of_range{"line-out-of-range", "'#line' takes numbers from 0 to 2147483647, not {}"};

constexpr Gate named_line = with(Extension::GOOGLE_cpp_style_line_directive);

struct DirectiveRow {
    FixedText<10> name;
    DirectiveKind kind;
};

constexpr DirectiveRow rows[] = {
    {"define", DirectiveKind::Define}, {"undef", DirectiveKind::Undef},         {"if", DirectiveKind::If},
    {"ifdef", DirectiveKind::Ifdef},   {"ifndef", DirectiveKind::Ifndef},       {"elif", DirectiveKind::Elif},
    {"else", DirectiveKind::Else},     {"endif", DirectiveKind::Endif},         {"error", DirectiveKind::Error},
    {"pragma", DirectiveKind::Pragma}, {"extension", DirectiveKind::Extension}, {"version", DirectiveKind::Version},
    {"line", DirectiveKind::Line},     {"include", DirectiveKind::Include},
};

constexpr WordIndex<std::size(rows)> rows_by_name(rows);

std::string_view without_quotes(const Token& string) {
    return string.text().substr(1, string.length - 2);
}

OptionalNumber read_line_operand(DirectiveExpression& expression, diag::Diagnostics& diagnostics) {
    const Span start = expression.token().span();
    const std::optional<int64_t> value = expression.read();
    if (!value) {
        return {};
    }
    if (*value < 0 || *value > INT32_MAX) {
        diagnostics.report(line_out_of_range, start, *value);
        return {};
    }
    return static_cast<uint32_t>(*value);
}

}  // namespace

DirectiveKind PreprocessorDriver::kind_of(const Token& name) {
    if (name.kind != TokenKind::Identifier) {
        return DirectiveKind::Unknown;
    }
    if (directive_kinds_.get(name.name) == DirectiveKind::Unknown) {
        const DirectiveRow* row = rows_by_name.find(rows, name.text(), context_.names.hash(name.name));
        directive_kinds_.set(context_.arena, name.name, row == nullptr ? DirectiveKind::Unknown : row->kind);
    }
    return directive_kinds_.get(name.name);
}

void PreprocessorDriver::read_directive() {
    const Token name = lexer().next();
    if (context_.language.is_sksl() && !admit_sksl_directive(name)) {
        lexer().finish_directive();
        return;
    }
    const DirectiveKind kind = kind_of(name);
    switch (kind) {
        case DirectiveKind::Define:
            return macros_.define(lexer(), false);
        case DirectiveKind::If:
        case DirectiveKind::Ifdef:
        case DirectiveKind::Ifndef:
        case DirectiveKind::Elif:
        case DirectiveKind::Else:
        case DirectiveKind::Endif:
            return read_conditional(kind, name);
        case DirectiveKind::Line:
            return read_line();
        case DirectiveKind::Include:
            return read_include();
        case DirectiveKind::Undef:
            if (macros_.undefine(lexer())) {
                expect_end(lexer().next());
            }
            break;
        case DirectiveKind::Error:
            read_error(name);
            break;
        case DirectiveKind::Pragma:
            read_pragma(name);
            break;
        case DirectiveKind::Extension:
            print_directive(name);
            read_extension();
            break;
        case DirectiveKind::Version:
            context_.diagnostics.report(late_version, name.span());
            break;
        case DirectiveKind::Unknown:
            report_unknown_directive(name);
            break;
    }
    lexer().finish_directive();
}

void PreprocessorDriver::report_unknown_directive(const Token& name) {
    if (name.kind == TokenKind::Identifier) {
        SpellingSuggester suggester(name.text());
        for (const DirectiveRow& row : rows) {
            suggester.consider(row.name.view());
        }
        context_.diagnostics.report(unknown_directive, name.span(), name.text()).suggest(suggester.best());
    } else if (name.kind != TokenKind::Newline) {
        context_.report_expected(name, "a directive's name");
    }
}

void PreprocessorDriver::read_error(const Token& name) {
    ArenaVector<char> message;
    for (Token token = lexer().next(); token.kind != TokenKind::Newline; token = lexer().next()) {
        if (token.follows_space || message.empty()) {
            message.push_back(context_.arena, ' ');
        }
        for (const char character : token.text()) {
            message.push_back(context_.arena, character);
        }
    }
    context_.diagnostics.report(error_directive, name.span(), std::string_view(message.begin(), message.size()));
}

void PreprocessorDriver::read_line() {
    DirectiveExpression expression(context_, macros_, expander_);
    const OptionalNumber line = read_line_operand(expression, context_.diagnostics);
    bool is_valid = static_cast<bool>(line);
    std::string_view name;
    if (is_valid && expression.token().kind == TokenKind::String) {
        if (!context_.language.has_spirv_rules()) {
            require(named_line, context_.language, context_.diagnostics, expression.token().span(),
                    "a file's name in '#line'");
        }
        name = without_quotes(expression.token());
        expression.advance();
    } else if (is_valid && expression.token().kind != TokenKind::Newline) {
        const OptionalNumber string = read_line_operand(expression, context_.diagnostics);
        is_valid = static_cast<bool>(string);
        files_.current().string_number = string.value_or(0);
        name = string.value_or(0) == 0 ? files_.current().file->name : diag::format_text(context_.arena, "{}", *string);
    }
    is_valid = is_valid && expect_end(expression.token());
    expander_.finish_directive();
    if (is_valid && !lexer().is_at_end()) {
        context_.sources.renumber(lexer().location() + 1, *line + line_directive_offset(context_.language), name);
    }
}

void PreprocessorDriver::read_include() {
    const Token opening = expander_.next();
    // A WebGL shader may come from anyone, and so reads no file unless the host allows it.
    if (context_.language.is_webgl() && !require(with(Extension::GOOGLE_include_directive), context_.language,
                                                 context_.diagnostics, opening.span(), "'#include'")) {
        context_.diagnostics.stop();
        return;
    }
    const bool is_system = opening.kind == TokenKind::Less && !expander_.is_in_replacement();
    std::string_view name;
    Span span = opening.span();
    if (opening.kind == TokenKind::String) {
        name = without_quotes(opening);
    } else if (is_system) {
        name = lexer().read_until('>').value_or("");
        span.end = lexer().location();
    }
    if (name.empty()) {
        context_.report_expected(opening, "\"file\" or <file>");
        context_.diagnostics.stop();
        return;
    }
    expect_end(expander_.next());
    expander_.finish_directive();
    SourceFile* file = files_.find_include(name, is_system, span);
    if (file != nullptr && !file->is_once && !(file->guard && macros_.find(file->guard) != nullptr)) {
        files_.enter(*file, span, conditionals_.size());
    }
}

bool PreprocessorDriver::expect_end(const Token& token) {
    if (token.kind != TokenKind::Newline) {
        context_.report_expected(token, "the end of the directive");
    }
    return token.kind == TokenKind::Newline;
}

/// Under `-E`, repeats a directive that the compiler proper needs.
void PreprocessorDriver::print_directive(const Token& name) {
    if (printer_ == nullptr) {
        return;
    }
    printer_->start_directive(name.location, name.text());
    Lexer rest = lexer();
    for (Token token = rest.next(); token.kind != TokenKind::Newline; token = rest.next()) {
        printer_->print(token, token.location);
    }
    printer_->finish_directive();
}

}  // namespace sheen::front
