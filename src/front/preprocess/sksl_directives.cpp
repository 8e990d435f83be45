// SkSL has no preprocessor. Its only directives are `#version` and, in pipeline programs, `#extension`.

#include "base/numbers.h"
#include "front/preprocess/driver.h"

namespace sheen::front {
namespace {

constexpr diag::Error no_preprocessor{"no-preprocessor", "{} has no preprocessor, so there is no '#{}'"};
constexpr diag::Error unknown_version{"unknown-sksl-version", "SkSL has only '#version 100' and '#version 300'"};
constexpr diag::Error version_in_agsl{"version-300-in-agsl", "AGSL has no '#version 300': Android stays at ES2"};

}  // namespace

/// Settles the level, from the top of the file.
bool PreprocessorDriver::read_sksl_version() {
    context_.has_version = true;
    const Lexer top = lexer();
    const Token first = lexer().next();
    if (first.kind != TokenKind::Directive || kind_of(lexer().next()) != DirectiveKind::Version) {
        lexer() = top;
        return true;
    }
    const Token number = lexer().next();
    const bool is_es3 = number.text() == "300";
    if (!is_es3 && number.text() != "100") {
        context_.diagnostics.report(unknown_version, number.span());
        return false;
    }
    Language& language = context_.language;
    if (is_es3 && language.is_agsl) {
        context_.diagnostics.report(version_in_agsl, number.span());
        return false;
    }
    if (is_es3 && language.is_runtime_effect()) {
        language.sksl_level = SkslLevel::Es3;
    }
    expect_end(lexer().next());
    lexer().finish_directive();
    return true;
}

void PreprocessorDriver::read_sksl_directive() {
    const Token name = lexer().next();
    context_.diagnostics.report(no_preprocessor, name.span(), "SkSL", name.text());
    lexer().finish_directive();
}

}  // namespace sheen::front
