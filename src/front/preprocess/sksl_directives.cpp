// SkSL has no preprocessor. Its only directives are `#version` and, in pipeline programs, `#extension`.

#include "front/preprocess/driver.h"

namespace sheen::front {
namespace {

constexpr diag::Error no_preprocessor{"no-preprocessor", "{} has no preprocessor, so there is no '#{}'"};
constexpr diag::Error unknown_version{"unknown-sksl-version", "{} has no '#version{}'"};
constexpr diag::Error version_in_agsl{"version-300-in-agsl", "AGSL has no '#version 300': Android stays at ES2"};
constexpr diag::Error extension_in_effect{"extension-in-effect", "a runtime effect cannot have '#extension'"};
constexpr diag::Error space_in_directive{"space-in-directive", "SkSL allows nothing between '#' and '{}'"};
constexpr diag::Error comment_after_directive{"comment-after-directive",
                                              "SkSL allows no comment after a directive; give it a line of its own"};

std::string_view name_of(const Language& language) {
    return language.is_agsl ? "AGSL" : "SkSL";
}

std::string_view advice_on(DirectiveKind kind, const Language& language) {
    switch (kind) {
        case DirectiveKind::Define:
            return "write a constant, such as 'const float PI = 3.14159;', or a function";
        case DirectiveKind::If:
        case DirectiveKind::Ifdef:
        case DirectiveKind::Ifndef:
            return language.is_runtime_effect()
                       ? "write 'if' with a constant condition: the branch that is not taken disappears"
                       : "write 'if (sk_Caps.NAME)' and pass '--cap NAME=true': the branch that is not taken "
                         "disappears";
        case DirectiveKind::Include:
            return "a program is one text; join the files before it is compiled";
        default:
            return "";
    }
}

}  // namespace

/// Settles the level, from the top of the file.
void PreprocessorDriver::read_sksl_version() {
    context_.has_version = true;
    const Lexer top = lexer();
    const Token first = lexer().next();
    const Token name = first.kind == TokenKind::Directive ? lexer().next() : Token();
    if (kind_of(name) != DirectiveKind::Version) {
        lexer() = top;
        return;
    }
    Lexer rest = lexer();
    const std::string_view version = lexer().next().text();
    const bool is_alone = Lexer(lexer()).next().kind == TokenKind::Newline;
    Language& language = context_.language;
    if (!is_alone || (version != "100" && version != "300")) {
        const std::string_view written = rest.finish_directive();
        context_.diagnostics.report(unknown_version, {first.location, rest.location()}, name_of(language), written)
            .note({}, language.is_agsl ? "remove the line" : "remove the line, or write '#version 300' for ES3");
    } else if (version == "300" && language.is_agsl) {
        context_.diagnostics.report(version_in_agsl, {first.location, lexer().location()});
    } else {
        check_sksl_directive(name);
    }
    // After an error too, so that what the line was meant to allow is not refused as well.
    if (version != "100" && language.is_runtime_effect()) {
        language.sksl_level = SkslLevel::Es3;
    }
    lexer().finish_directive();
}

/// To Skia, `#version` is one token, and only spaces may follow a directive's last one. The lexer is after that.
void PreprocessorDriver::check_sksl_directive(const Token& name) {
    if (name.follows_space) {
        context_.diagnostics.report(space_in_directive, name.span(), name.text());
    }
    Lexer end = lexer();
    const std::string_view rest = end.finish_directive();
    if (const size_t comment = rest.find('/'); comment != std::string_view::npos) {
        const Location start = lexer().location() + static_cast<uint32_t>(comment);
        context_.diagnostics.report(comment_after_directive, {start, start + 2});
    }
}

/// Skia only hands the line on to a GL driver. No part of SkSL depends on it.
void PreprocessorDriver::read_sksl_extension(const Token& name) {
    if (context_.language.is_runtime_effect()) {
        context_.diagnostics.report(extension_in_effect, name.span());
        return;
    }
    if (read_extension_line() && expect_end(Lexer(lexer()).next())) {
        check_sksl_directive(name);
    }
}

/// Returns whether the directive is to be carried out as in GLSL. After its error, that keeps a macro's uses and a
/// group's other lines from being errors too.
bool PreprocessorDriver::admit_sksl_directive(const Token& name) {
    const DirectiveKind kind = kind_of(name);
    if (kind == DirectiveKind::Version || (continues_conditional(kind) && !conditionals_.empty())) {
        return true;
    }
    if (kind == DirectiveKind::Extension) {
        read_sksl_extension(name);
        return false;
    }
    // The lines that this one is continued on are a part of the same mistake.
    context_.has_reported_continuation = true;
    const diag::Report report =
        context_.diagnostics.report(no_preprocessor, name.span(), name_of(context_.language), name.text());
    const std::string_view advice = advice_on(kind, context_.language);
    if (!advice.empty()) {
        report.note({}, "{}", advice);
    }
    if (kind == DirectiveKind::Include) {
        // Each use of what the file declares would be one more error.
        context_.diagnostics.stop();
        return false;
    }
    return !advice.empty() || kind == DirectiveKind::Undef;
}

}  // namespace sheen::front
