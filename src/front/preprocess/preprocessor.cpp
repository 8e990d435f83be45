#include "front/preprocess/preprocessor.h"

#include <algorithm>

#include "base/encoding.h"
#include "front/preprocess/driver.h"

namespace sheen::front {
namespace {

constexpr diag::Error unknown_stage{"unknown-stage",
                                    "the shader's stage is not known; give the file an ending such as '.vert' or "
                                    "'.frag', pass '-fshader-stage=', or add '#pragma shader_stage(fragment)'"};

static_assert(std::is_trivially_destructible_v<PreprocessorDriver>);

}  // namespace

Preprocessor::Preprocessor(Arena& arena, Interner& names, diag::Sources& sources, diag::Diagnostics& diagnostics,
                           Language& language, const SafetyLimits& limits, const PreprocessorInput& input)
    : driver_(new (arena.allocate(sizeof(PreprocessorDriver)))
                  PreprocessorDriver({arena, names, sources, diagnostics, language, limits}, input)) {}

Token Preprocessor::next() {
    return driver_->next();
}

std::string_view Preprocessor::print() {
    return driver_->print();
}

std::span<const std::string_view> Preprocessor::included_files() const {
    return driver_->included_files();
}

Span Preprocessor::take_hint_pragma() {
    return driver_->take_hint_pragma();
}

PreprocessorDriver::PreprocessorDriver(const PreprocessorContext& context, const PreprocessorInput& input)
    : context_(context),
      input_(input),
      files_(context_, input.includer),
      macros_(context_),
      expander_(context_, macros_, files_) {}

Token PreprocessorDriver::next_outside_code() {
    if (state_ == State::Unopened) {
        open();
    }
    Token token{.location = lexer().location()};
    if (state_ == State::BeforeCode && !context_.diagnostics.is_stopped()) {
        token = expander_.next();
        settle(token);
        start_code(token);
    }
    return context_.diagnostics.is_stopped() ? Token{.location = token.location} : token;
}

void PreprocessorDriver::open() {
    state_ = State::BeforeCode;
    if (!files_.open_main(input_.name, input_.bytes) || !read_version()) {
        context_.diagnostics.stop();
        return;
    }
    for (const MacroOption& option : input_.macros) {
        apply_macro_option(option);
    }
    if (!input_.preamble.empty() && !files_.enter_preamble(input_.preamble)) {
        context_.diagnostics.stop();
    }
}

void PreprocessorDriver::apply_macro_option(const MacroOption& option) {
    const std::span<char> line = allocate_padded(context_.arena, option.name.size() + 1 + option.value.size());
    const auto after_name = std::copy(option.name.begin(), option.name.end(), line.begin());
    *after_name = ' ';
    std::copy(option.value.begin(), option.value.end(), after_name + 1);
    std::replace_if(
        line.begin(), line.end(), [](char character) { return character == '\n' || character == '\r'; }, ' ');
    const std::string_view text(line.data(), line.size());
    Lexer option_lexer(context_, text, context_.sources.add_file(diag::command_line_name, text));
    option_lexer.enter_directive();
    if (!option.undefines) {
        macros_.define(option_lexer, true);
    } else if (macros_.undefine(option_lexer)) {
        expect_end(option_lexer.next());
    }
}

/// Goes on from `token`, through directives and the ends of included files, to one that the parser can take.
void PreprocessorDriver::settle(Token& token) {
    for (; !context_.diagnostics.is_stopped(); token = expander_.next()) {
        if (token.kind == TokenKind::Directive) {
            read_directive();
        } else if (token.kind == TokenKind::End) {
            close_conditionals();
            if (!files_.leave()) {
                state_ = State::Finished;
                return;
            }
        } else {
            const bool is_printable = printer_ != nullptr && token.kind == TokenKind::Stray;
            if (token.kind >= TokenKind::Hash && !is_printable) {
                context_.report_stray(token);
                token.kind = TokenKind::Invalid;
            }
            return;
        }
    }
    token = {.location = token.location};
}

void PreprocessorDriver::start_code(const Token& first) {
    if (state_ == State::BeforeCode) {
        state_ = State::InCode;
    }
    if (printer_ != nullptr) {
        return;
    }
    if (input_.stage_origin == StageOrigin::Unknown && !stage_pragma_) {
        context_.diagnostics.report(unknown_stage, first.span());
        context_.diagnostics.stop();
    } else if (!require_stage(context_.language, context_.diagnostics, version_span_, first.span())) {
        context_.diagnostics.stop();
    }
}

std::string_view PreprocessorDriver::print() {
    printer_ = context_.arena.make(TextPrinter(context_, input_.name));
    for (Token token = next(); token.kind != TokenKind::End; token = next()) {
        // A replacement stays on one line, whatever lines its arguments came from.
        printer_->print(token, expander_.is_in_replacement() ? lexer().location() : token.location);
    }
    return printer_->finish();
}

}  // namespace sheen::front
