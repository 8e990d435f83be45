#include "front/preprocess/number.h"

#include <cmath>
#include <optional>

#include "base/fixed_text.h"
#include "base/numbers.h"
#include "base/scan.h"
#include "eval/convert.h"
#include "front/dialects/gate.h"
#include "front/dialects/sized_types.h"

namespace sheen::front {
namespace {

constexpr diag::Error malformed_number{"malformed-number", "'{}' is not a number: {}"};
constexpr diag::Error unknown_suffix{"unknown-number-suffix", "'{}' is not a suffix that {} literal can have"};
constexpr diag::Error integer_too_large{"integer-too-large", "'{}' does not fit in {} bits"};
constexpr diag::Error suffix_in_sksl{"number-suffix-in-sksl", "a number cannot have the suffix '{}' in SkSL"};
constexpr diag::Error unfit_float{"float-does-not-fit", "'{}' is too {} for a 'float'"};
constexpr diag::Lint float_out_of_range{"float-out-of-range", "'{}' is too {} for its type, and becomes {}"};

struct Suffix {
    FixedText<3> lower;
    FixedText<3> upper;
    ScalarKind kind;
    Gate gate;
    FixedText<31> subject;
};

constexpr Gate unsigned_gate = since(130, 300);

constexpr Suffix suffixes[] = {
    {"f", "F", ScalarKind::Float32, since(120, 300), "the suffix 'f'"},
    {"u", "U", ScalarKind::Uint32, unsigned_gate, "an unsigned literal"},
    {"lf", "LF", ScalarKind::Float64, arithmetic_gate(ScalarKind::Float64), "a 'double' literal"},
    {"hf", "HF", ScalarKind::Float16, arithmetic_gate(ScalarKind::Float16), "a 'float16_t' literal"},
    {"l", "L", ScalarKind::Int64, arithmetic_gate(ScalarKind::Int64), "a 64-bit literal"},
    {"ul", "UL", ScalarKind::Uint64, arithmetic_gate(ScalarKind::Uint64), "a 64-bit literal"},
    {"s", "S", ScalarKind::Int16, arithmetic_gate(ScalarKind::Int16), "a 16-bit literal"},
    {"us", "US", ScalarKind::Uint16, arithmetic_gate(ScalarKind::Uint16), "a 16-bit literal"},
};

/// Reads one literal (GLSL 4.60, sections 4.1.3 and 4.1.4).
class NumberReader {
public:
    NumberReader(const Token& token, const Language& language, diag::Diagnostics& diagnostics)
        : text_(token.text()), span_(token.span()), language_(language), diagnostics_(diagnostics) {}

    Number read() const {
        if (text_[0] == '0' && (at(1) == 'x' || at(1) == 'X')) {
            return read_integer(2, 16);
        }
        const size_t digits_end = skip_digits(0);
        if (at(digits_end) == '.' || is_exponent_at(digits_end)) {
            return read_float(digits_end);
        }
        return read_integer(0, text_[0] == '0' ? 8 : 10);
    }

private:
    char at(size_t index) const {
        return index < text_.size() ? text_[index] : '\0';
    }

    bool is_exponent_at(size_t index) const {
        return at(index) == 'e' || at(index) == 'E';
    }

    size_t skip_digits(size_t index) const {
        while (is_digit(at(index))) {
            ++index;
        }
        return index;
    }

    Number refuse(std::string_view reason) const {
        diagnostics_.report(malformed_number, span_, text_, reason);
        return {};
    }

    /// Two letters may differ in case, but the core language's `lf` may not.
    bool is_spelling_of(const Suffix& suffix, std::string_view spelling) const {
        const std::string_view lower = suffix.lower.view();
        const std::string_view upper = suffix.upper.view();
        if (spelling[0] != lower[0] && spelling[0] != upper[0]) {
            return false;
        }
        if (spelling.size() != lower.size()) {
            return false;
        }
        if (spelling.size() == 1 || spelling == lower || spelling == upper) {
            return true;
        }
        return (is_integer(suffix.kind) || has_explicit_arithmetic(language_) || language_.has_spirv_rules()) &&
               (spelling[1] == lower[1] || spelling[1] == upper[1]);
    }

    /// An integer may end in `u`, which changes nothing: a literal takes its type from where it is used.
    [[gnu::noinline]] Number read_sksl_suffix(size_t start, ScalarKind plain) const {
        const std::string_view spelling = text_.substr(start);
        if (is_integer(plain) && (spelling == "u" || spelling == "U")) {
            return {true, plain};
        }
        diagnostics_.report(suffix_in_sksl, span_, spelling)
            .note({}, "write '{}': a literal takes its type from where it is used", text_.substr(0, start));
        return {};
    }

    /// A number of the type that the suffix at `start` gives, or of the type `plain` where there is none.
    Number read_suffix(size_t start, ScalarKind plain) const {
        const std::string_view spelling = text_.substr(start);
        if (spelling.empty()) {
            return {true, plain};
        }
        if (language_.is_sksl()) {
            return read_sksl_suffix(start, plain);
        }
        if (spelling == "u" && is_integer(plain) && unsigned_gate.is_core_in(language_)) {
            return {true, ScalarKind::Uint32};
        }
        return look_up_suffix(start, plain);
    }

    /// Kept out of line, so that tables of thousands of plain numbers do not pay for it.
    [[gnu::noinline]] Number look_up_suffix(size_t start, ScalarKind plain) const {
        const std::string_view spelling = text_.substr(start);
        for (const Suffix& suffix : suffixes) {
            if (!is_spelling_of(suffix, spelling)) {
                continue;
            }
            if (is_float(suffix.kind) == is_float(plain)) {
                return {require(suffix.gate, language_, diagnostics_, span_, suffix.subject.view()), suffix.kind};
            }
            if (is_float(suffix.kind)) {
                return refuse("a floating-point literal needs a '.' or an exponent");
            }
        }
        diagnostics_.report(unknown_suffix, span_, spelling, is_float(plain) ? "a floating-point" : "an integer");
        return {};
    }

    Number read_integer(size_t start, unsigned base) const {
        const ParsedInteger parsed = parse_integer(text_.substr(start), base);
        if (parsed.length == 0) {
            return refuse("'0x' needs hexadecimal digits");
        }
        if (is_digit(at(start + parsed.length))) {
            return refuse("a leading '0' makes it octal, which has no digits 8 and 9");
        }
        Number number = read_suffix(start + parsed.length, ScalarKind::Int32);
        if (!number.is_valid) {
            return {};
        }
        // The bit pattern must fit; a signed literal whose top bit is set is negative.
        const unsigned unused_bits = 64 - bit_width(number.kind);
        if (parsed.overflows || parsed.value > UINT64_MAX >> unused_bits) {
            diagnostics_.report(integer_too_large, span_, text_, bit_width(number.kind));
            return {};
        }
        const int64_t extended = static_cast<int64_t>(parsed.value << unused_bits) >> unused_bits;
        number.value = is_signed_integer(number.kind) ? Scalar::from_signed(extended) : Scalar{parsed.value};
        return number;
    }

    Number read_float(size_t digits_end) const {
        size_t end = at(digits_end) == '.' ? skip_digits(digits_end + 1) : digits_end;
        if (is_exponent_at(end)) {
            const size_t exponent = end + (at(end + 1) == '+' || at(end + 1) == '-' ? 2 : 1);
            end = skip_digits(exponent);
            if (end == exponent) {
                return refuse("its exponent has no digits");
            }
        }
        Number number = read_suffix(end, ScalarKind::Float32);
        if (!number.is_valid) {
            return {};
        }
        if (language_.is_sksl()) {
            return read_sksl_float(end);
        }
        if (number.kind == ScalarKind::Float32) {
            number.value = Scalar::from_float(convert<float>(end));
        } else {
            const double value = convert<double>(end);
            number.value = number.kind == ScalarKind::Float64 ? Scalar::from_double(value) : round_to_half(value);
        }
        return number;
    }

    /// Skia refuses a literal that overflows or underflows.
    Number read_sksl_float(size_t length) const {
        const ParsedFloat<float> parsed = parse_float<float>(text_.substr(0, length));
        const bool is_large = parsed.range == FloatRange::TooLarge;
        if (is_large || parsed.range == FloatRange::TooSmall || std::fpclassify(parsed.value) == FP_SUBNORMAL) {
            diagnostics_.report(unfit_float, span_, text_, is_large ? "large" : "small");
            return {};
        }
        return {true, ScalarKind::Float32, Scalar::from_float(parsed.value)};
    }

    Scalar round_to_half(double value) const {
        const Scalar half = eval::round_float(ScalarKind::Float16, value);
        const double rounded = eval::to_double(ScalarKind::Float16, half);
        if (std::isinf(rounded) && !std::isinf(value)) {
            diagnostics_.report(float_out_of_range, span_, text_, "large", "infinity");
        } else if (rounded == 0 && value != 0) {
            diagnostics_.report(float_out_of_range, span_, text_, "small", "zero");
        }
        return half;
    }

    template <typename Float>
    Float convert(size_t length) const {
        const ParsedFloat<Float> parsed = parse_float<Float>(text_.substr(0, length));
        if (parsed.range == FloatRange::TooLarge) {
            diagnostics_.report(float_out_of_range, span_, text_, "large", "infinity");
        } else if (parsed.range == FloatRange::TooSmall) {
            diagnostics_.report(float_out_of_range, span_, text_, "small", "zero");
        }
        return parsed.value;
    }

    std::string_view text_;
    Span span_;
    const Language& language_;
    diag::Diagnostics& diagnostics_;
};

/// Most literals are a few decimal digits, which mean the same in every dialect.
std::optional<uint32_t> read_short_decimal(std::string_view text) {
    constexpr size_t most_digits = 9;
    if (text.size() > most_digits || (text[0] == '0' && text.size() > 1)) {
        return std::nullopt;
    }
    uint32_t value = 0;
    for (const char character : text) {
        if (!is_digit(character)) {
            return std::nullopt;
        }
        value = 10 * value + (character - '0');
    }
    return value;
}

[[gnu::noinline]] Number read_any_number(const Token& token, const Language& language, diag::Diagnostics& diagnostics) {
    return NumberReader(token, language, diagnostics).read();
}

}  // namespace

Number read_number(const Token& token, const Language& language, diag::Diagnostics& diagnostics) {
    if (const std::optional<uint32_t> value = read_short_decimal(token.text())) {
        return {true, ScalarKind::Int32, Scalar{*value}};
    }
    return read_any_number(token, language, diagnostics);
}

}  // namespace sheen::front
