// Carries out the directives that say what language the shader is in: `#version`, `#extension` and `#pragma`.

#include <initializer_list>

#include "base/fixed_text.h"
#include "base/numbers.h"
#include "front/preprocess/driver.h"

namespace sheen::front {
namespace {

constexpr diag::Error es_version_not_first{"es-version-not-first",
                                           "in ESSL, '#version' must be on the first line, above any comment"};
constexpr diag::Lint es_version_below_comment{
    "es-version-below-comment", "ESSL wants '#version' on the first line; some drivers refuse anything above it"};
constexpr diag::Error late_extension{"late-extension", "'#extension{}' must come before any code"};
constexpr diag::Error invariant_fragment{"invariant-pragma-in-fragment",
                                         "this version allows 'invariant(all)' in no fragment shader"};
constexpr diag::Error invalid_hint{"invalid-pragma-value", "'#pragma {}' takes '(on)' or '(off)'"};
constexpr diag::Warning version_overridden{"version-overridden", "'-std=' overrides this line with version {}"};
constexpr diag::Error extension_required{"extension-not-supported", "extension not supported: {}{}"};
constexpr diag::Warning extension_ignored{"extension-ignored", "extension not supported: {}{}"};
constexpr diag::Error behavior_of_all{"extension-all", "'#extension all' can only be 'warn' or 'disable', not '{}'"};
constexpr diag::Error late_stage_pragma{"late-stage-pragma", "'#pragma shader_stage' must come before any code"};
constexpr diag::Error memory_model_target{
    "memory-model-target", "the Vulkan memory model needs SPIR-V 1.3; compile with '--target-env=vulkan1.1' or later"};
constexpr diag::Error conflicting_stages{"conflicting-stages", "this shader is already a {} shader"};

/// Indexed by `ExtensionBehavior`.
constexpr FixedText<7> behavior_words[] = {"disable", "warn", "enable", "require"};

/// Indexed by `ShaderStage`.
constexpr FixedText<11> stage_words[] = {
    "vertex", "tesscontrol", "tesseval",  "geometry", "fragment", "compute", "task",
    "mesh",   "raygen",      "intersect", "anyhit",   "closest",  "miss",    "callable",
};

/// The enumerator whose word `token` is.
template <typename Enum, typename Words>
std::optional<Enum> find_word(const Words& words, const Token& token) {
    for (size_t index = 0; index < std::size(words); ++index) {
        if (words[index].view() == token.text()) {
            return static_cast<Enum>(index);
        }
    }
    return std::nullopt;
}

/// GLSL 1.10 has no invariance. GLSL 1.20 to 4.40, and ESSL 3.00, keep the pragma out of fragment shaders.
void make_all_invariant(Language& language, diag::Diagnostics& diagnostics, Span span) {
    language.invariant_all = language.version != 110;
    const bool is_restricted = language.is_es() ? language.version == 300 : language.version < 450;
    if (language.invariant_all && is_restricted && language.stage == ShaderStage::Fragment &&
        !language.has_spirv_rules()) {
        diagnostics.report(invariant_fragment, span);
    }
}

/// What follows the name of an extension that `language` cannot enable.
std::string_view explain_absence(Extension extension, Language language) {
    if (extension == Extension::None) {
        return "";
    }
    language.available.add(extension);
    if (is_available(extension, language)) {
        return " (under the WebGL rules, '--ext' must make it available)";
    }
    return " (in this version of the language)";
}

bool rest_of_line_is(Lexer& lexer, std::initializer_list<std::string_view> words) {
    for (const std::string_view word : words) {
        if (lexer.next().text() != word) {
            return false;
        }
    }
    return lexer.next().kind == TokenKind::Newline;
}

}  // namespace

/// Settles the version, from the top of the main file. Returns whether the source can be read on.
bool PreprocessorDriver::read_version() {
    if (context_.language.is_sksl()) {
        read_sksl_version();
        return true;
    }
    const Lexer top = lexer();
    const Token first = lexer().next();
    const Token name = first.kind == TokenKind::Directive ? lexer().next() : Token();
    Version version;
    if (kind_of(name) == DirectiveKind::Version) {
        print_directive(name);
        const std::optional<Version> written = read_version_line();
        if (!written) {
            return false;
        }
        version = *written;
        version_span_ = {first.location, lexer().location()};
        lexer().finish_directive();
    } else if (first.kind == TokenKind::Stray && printer_ == nullptr) {
        context_.report_stray(first);
        return false;
    } else {
        lexer() = top;
    }
    if (const Version forced = input_.forced_version; forced.number != 0) {
        if (version_span_ && (version.number != forced.number ||
                              version.profile.value_or(Profile::Core) != forced.profile.value_or(Profile::Core))) {
            context_.diagnostics.report(version_overridden, version_span_, forced.number);
        }
        version = forced;
    } else if (version.profile == Profile::Es && !is_on_first_line(first)) {
        report_version_not_first();
    }
    version = version.number != 0 ? version : input_.default_version;
    if (version.number == 0 && printer_ != nullptr && context_.language.has_spirv_rules()) {
        return true;  // `-E` also takes a header by itself.
    }
    context_.has_version = true;
    return set_version(context_.language, version, context_.diagnostics, version_span_ ? version_span_ : first.span());
}

void PreprocessorDriver::report_version_not_first() {
    if (context_.language.rules == Rules::OpenGl) {
        context_.diagnostics.report(es_version_below_comment, version_span_);
    } else {
        context_.diagnostics.report(es_version_not_first, version_span_);
    }
}

bool PreprocessorDriver::is_on_first_line(const Token& token) {
    const std::string_view text = files_.current().file->text;
    return text.data() + text.find_first_not_of(" \t") == token.characters;
}

std::optional<Version> PreprocessorDriver::read_version_line() {
    const Token number = lexer().next();
    const ParsedInteger parsed = parse_integer(number.text(), 10);
    if (number.kind != TokenKind::Number || parsed.length != number.length || number.length > 9 ||
        number.text().starts_with('0')) {
        context_.report_expected(number, "a version such as '450'");
        return std::nullopt;
    }
    const Token word = lexer().next();
    const Version version{static_cast<uint32_t>(parsed.value), find_profile(word.text())};
    if (word.kind != TokenKind::Newline && !version.profile) {
        context_.report_expected(word, "'core', 'compatibility' or 'es'");
        return std::nullopt;
    }
    return expect_end(lexer().next()) ? std::optional(version) : std::nullopt;
}

/// Up to its last word.
std::optional<PreprocessorDriver::ExtensionLine> PreprocessorDriver::read_extension_line() {
    const Token name = lexer().next();
    if (name.kind != TokenKind::Identifier) {
        context_.report_expected(name, "an extension's name");
        return std::nullopt;
    }
    if (const Token colon = lexer().next(); colon.kind != TokenKind::Colon) {
        context_.report_expected(colon, "':' after the extension's name");
        return std::nullopt;
    }
    const Token word = lexer().next();
    const std::optional<ExtensionBehavior> behavior = find_word<ExtensionBehavior>(behavior_words, word);
    if (!behavior) {
        context_.report_expected(word, "'require', 'enable', 'warn' or 'disable'");
        return std::nullopt;
    }
    return ExtensionLine{name, word, *behavior};
}

void PreprocessorDriver::read_extension() {
    const std::optional<ExtensionLine> line = read_extension_line();
    if (!line) {
        return;
    }
    const auto& [name, word, behavior] = *line;
    expect_end(lexer().next());
    if (state_ == State::InCode && printer_ == nullptr) {
        check_late_extension(name, behavior);
    }
    if (name.text() != "all") {
        apply_extension(name, behavior);
    } else if (behavior == ExtensionBehavior::Warn || behavior == ExtensionBehavior::Disable) {
        set_behavior_of_all(context_.language, behavior);
    } else {
        context_.diagnostics.report(behavior_of_all, word.span(), word.text());
    }
}

/// GLSL 4.60, section 3.3. WebGL relaxes the rule for ESSL 1.00, and shaders for SPIR-V have never kept it.
void PreprocessorDriver::check_late_extension(const Token& name, ExtensionBehavior behavior) {
    const Language& language = context_.language;
    if (language.is_webgl() && language.version == 100) {
        if (behavior == ExtensionBehavior::Disable) {
            context_.diagnostics.report(late_extension, name.span(), " ... : disable");
        }
    } else if (!language.has_spirv_rules()) {
        context_.diagnostics.report(late_extension, name.span(), "");
    }
}

void PreprocessorDriver::apply_extension(const Token& name, ExtensionBehavior behavior) {
    const Extension extension = find_extension(name.text(), context_.names.hash(name.name));
    if (is_available(extension, context_.language)) {
        return set_behavior(context_.language, extension, behavior);
    }
    const std::string_view remark = explain_absence(extension, context_.language);
    if (behavior != ExtensionBehavior::Require) {
        context_.diagnostics.report(extension_ignored, name.span(), name.text(), remark);
        return;
    }
    context_.diagnostics.report(extension_required, name.span(), name.text(), remark);
    // Each use of the extension would be one more error.
    context_.diagnostics.stop();
}

/// A pragma that is not understood is ignored. `optimize` and `debug` are only hints.
void PreprocessorDriver::read_pragma(const Token& name) {
    Lexer rest = lexer();
    const Token pragma = rest.next();
    if (pragma.text() == "once" && rest_of_line_is(rest, {})) {
        files_.current().file->is_once = true;
        return;
    }
    print_directive(name);
    lexer() = rest;
    if (pragma.text() == "STDGL" && rest_of_line_is(lexer(), {"invariant", "(", "all", ")"})) {
        make_all_invariant(context_.language, context_.diagnostics, pragma.span());
    } else if (!context_.language.has_spirv_rules() && (pragma.text() == "optimize" || pragma.text() == "debug")) {
        check_hint_pragma(pragma);
    } else if (pragma.text() == "use_vulkan_memory_model" && context_.language.has_spirv_rules()) {
        context_.language.asks_for_vulkan_memory_model = true;
        if (context_.language.spirv_version < 0x10300) {
            context_.diagnostics.report(memory_model_target, pragma.span());
        }
    } else if (pragma.text() == "shader_stage" && input_.stage_origin != StageOrigin::Forced) {
        read_stage_pragma(pragma);
    }
}

/// Drivers mind where the line stands. Browsers ignore any other shape of it, and refuse this one with a wrong value.
void PreprocessorDriver::check_hint_pragma(const Token& pragma) {
    if (!context_.language.is_webgl()) {
        hint_pragma_ = pragma.span();
        return;
    }
    if (lexer().next().kind != TokenKind::LeftParenthesis) {
        return;
    }
    const Token value = lexer().next();
    const bool is_wrong = value.kind == TokenKind::Identifier && value.text() != "on" && value.text() != "off";
    if (is_wrong && rest_of_line_is(lexer(), {")"})) {
        context_.diagnostics.report(invalid_hint, value.span(), pragma.text());
    }
}

void PreprocessorDriver::read_stage_pragma(const Token& pragma) {
    if (const Token opening = lexer().next(); opening.kind != TokenKind::LeftParenthesis) {
        return context_.report_expected(opening, "'('");
    }
    const Token word = lexer().next();
    const std::optional<ShaderStage> stage = find_word<ShaderStage>(stage_words, word);
    if (!stage) {
        context_.report_expected(word, "a stage such as 'vertex', 'fragment', 'compute', 'mesh' or 'raygen'");
        return context_.diagnostics.stop();
    }
    if (const Token closing = lexer().next(); closing.kind != TokenKind::RightParenthesis) {
        context_.report_expected(closing, "')'");
    } else {
        expect_end(lexer().next());
    }
    if (stage_pragma_ && *stage != context_.language.stage) {
        context_.diagnostics.report(conflicting_stages, word.span(), describe(context_.language.stage))
            .note(stage_pragma_, "its stage is given here");
    } else if (!stage_pragma_ && state_ == State::InCode) {
        context_.diagnostics.report(late_stage_pragma, pragma.span());
    } else if (!stage_pragma_) {
        context_.language.stage = *stage;
        stage_pragma_ = word.span();
    }
}

}  // namespace sheen::front
