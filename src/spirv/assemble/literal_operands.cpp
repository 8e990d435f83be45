#include "spirv/assemble/assembler.h"

namespace sheen::spirv::assembly {
namespace {

constexpr diag::Error constant_type{"constant-type",
                                    "'{}' must be an integer or floating-point type that is defined before '{}'"};
constexpr diag::Error literal_width{"literal-width",
                                    "a literal cannot have the width of '{}'; write its words as '!<integer>'"};
constexpr diag::Error malformed_literal{"malformed-literal", "'{}' is not a valid {}"};
constexpr diag::Error literal_out_of_range{"literal-out-of-range", "'{}' is out of range for the type, {}"};
constexpr diag::Warning exponent_clamped{"exponent-clamped",
                                         "'{}' is too large for the type, {}; it gets the highest exponent instead"};
constexpr diag::Error unclosed_string{"unclosed-string", "this string has no closing quote"};
constexpr diag::Error text_after_string{"text-after-string", "expected a space after the string's closing quote"};
constexpr diag::Error zero_in_string{"zero-in-string", "a string cannot hold a zero byte, which would end it"};
constexpr diag::Error malformed_id{"malformed-id",
                                   "'{}' is not an id; write '%' and then letters, digits or underscores"};

std::string_view describe(Arena& arena, NumberType type) {
    switch (type.kind) {
        case NumberKind::Unsigned:
            return diag::format_text(arena, "{}-bit unsigned integer", type.width);
        case NumberKind::Signed:
            return diag::format_text(arena, "{}-bit signed integer", type.width);
        case NumberKind::BFloat16:
            return "bfloat16";
        case NumberKind::Float8E4M3:
            return "E4M3 float";
        case NumberKind::Float8E5M2:
            return "E5M2 float";
        default:
            return diag::format_text(arena, "{}-bit float", type.width);
    }
}

/// Appends a literal string as section 2.2.1 lays it out, without the backslashes that escape.
void append_string(std::vector<uint32_t>& words, std::string_view text) {
    uint32_t word = 0;
    unsigned shift = 0;
    bool is_escaped = false;
    for (const char character : text) {
        is_escaped = character == '\\' && !is_escaped;
        if (is_escaped) {
            continue;
        }
        word |= uint32_t{static_cast<uint8_t>(character)} << shift;
        shift += 8;
        if (shift == 32) {
            words.push_back(word);
            word = 0;
            shift = 0;
        }
    }
    words.push_back(word);
}

std::string_view unpack_string(Arena& arena, std::span<const uint32_t> words) {
    const std::span<char> characters = arena.make_array<char>(4 * words.size());
    for (size_t index = 0; index < characters.size(); ++index) {
        characters[index] = static_cast<char>(words[index / 4] >> (8 * (index % 4)));
    }
    return characters.data();
}

}  // namespace

bool Assembler::read_constant() {
    const IdRecord& type = ids_[current_.type];
    if (type.is_broken) {
        return false;
    }
    if (type.number_type.kind == NumberKind::None) {
        return fail(constant_type, span_of(current_.type_name), current_.type_name, current_.name);
    }
    if (type.number_type.kind == NumberKind::Unsupported) {
        return fail(literal_width, span_of(token().text()), current_.type_name);
    }
    return read_number(type.number_type);
}

bool Assembler::read_number(NumberType type) {
    const Literal literal = parse_literal(token().text(), type);
    switch (literal.status) {
        case LiteralStatus::Malformed:
            return fail(malformed_literal, span_of(token().text()), quoted_token(), describe(arena_, type));
        case LiteralStatus::OutOfRange:
            return fail(literal_out_of_range, span_of(token().text()), quoted_token(), describe(arena_, type));
        case LiteralStatus::ExponentClamped:
            diagnostics_.report(exponent_clamped, span_of(token().text()), quoted_token(), describe(arena_, type));
            break;
        case LiteralStatus::Fits:
            break;
    }
    write_and_advance(static_cast<uint32_t>(literal.bits));
    if (type.width > 32) {
        words_.push_back(static_cast<uint32_t>(literal.bits >> 32U));
    }
    return true;
}

bool Assembler::read_string() {
    const std::string_view text = token().text();
    if (!text.ends_with('"')) {
        return fail(text_after_string, span_of(text.substr(text.rfind('"') + 1)));
    }
    if (const size_t zero = text.find('\0'); zero != std::string_view::npos) {
        return fail(zero_in_string, span_of(text.substr(zero, 1)));
    }
    const size_t start = words_.size();
    append_string(words_, text.substr(1, text.size() - 2));
    lexer_.advance();
    const bool names_set = current_.info != nullptr && static_cast<Op>(current_.info->opcode) == Op::ExtInstImport &&
                           !current_.is_complete;
    return !names_set || record_import(unpack_string(arena_, std::span(words_).subspan(start)), span_of(text));
}

bool Assembler::check_token() {
    const std::string_view text = token().text();
    if (token().kind == TokenKind::UnclosedString) {
        return fail(unclosed_string, span_of(text.substr(text.find('"'), 1)));
    }
    return token().kind != TokenKind::MalformedId || fail(malformed_id, span_of(text), quoted_token());
}

}  // namespace sheen::spirv::assembly
