#include "cli/default_values.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "cli/flags.h"

namespace sheen::cli {
namespace {

using reflection::ScalarType;

bool is_hexadecimal(std::string_view text) {
    return text.starts_with("0x") || text.starts_with("0X");
}

bool is_octal(std::string_view text) {
    return text.size() > 1 && text.front() == '0' && !is_hexadecimal(text);
}

/// As in C, and without a sign.
std::optional<uint64_t> parse_unsigned(std::string_view text) {
    const int base = is_octal(text) ? 8 : (is_hexadecimal(text) ? 16 : 10);
    text.remove_prefix(base == 16 ? 2 : 0);
    uint64_t number = 0;
    const char* const end = text.data() + text.size();
    const std::from_chars_result parsed = std::from_chars(text.data(), end, number, base);
    return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(number) : std::nullopt;
}

bool is_signed(ScalarType type) {
    return type == ScalarType::Int8 || type == ScalarType::Int16 || type == ScalarType::Int32 ||
           type == ScalarType::Int64;
}

bool is_unsigned(ScalarType type) {
    return type == ScalarType::Uint8 || type == ScalarType::Uint16 || type == ScalarType::Uint32 ||
           type == ScalarType::Uint64;
}

Problem respell_integer(const reflection::SpecializationConstant& constant, std::string& text) {
    const bool is_negative = text.starts_with('-');
    const std::string_view digits = std::string_view(text).substr(is_negative || text.starts_with('+') ? 1 : 0);
    const std::optional<uint64_t> number = parse_unsigned(digits);
    if (!number) {
        return is_octal(digits) ? concat({"'", text, "' starts with 0, but is no octal number"}) : Problem();
    }
    // A hexadecimal number gives the bits, that of the sign among them.
    const uint64_t all_bits = UINT64_MAX >> (64 - 8 * constant.size);
    const bool sets_sign = *number > all_bits / 2 && *number <= all_bits;
    if (is_hexadecimal(digits) && !is_negative && is_signed(constant.type) && sets_sign) {
        text = "-" + std::to_string(all_bits - *number + 1);
    } else if (is_octal(digits)) {
        text = concat({is_negative ? "-" : "", std::to_string(*number)});
    }
    return std::nullopt;
}

}  // namespace

Problem add_default_values(std::vector<SpecializationValue>& values, std::string_view text) {
    for (std::string_view pair = take_word(text); !pair.empty(); pair = take_word(text)) {
        const size_t colon = pair.find(':');
        if (colon == std::string_view::npos || colon == 0 || colon + 1 == pair.size()) {
            return "write 'ID:VALUE ID:VALUE'";
        }
        const std::string_view constant = pair.substr(0, colon);
        const std::optional<uint64_t> id = parse_unsigned(constant);
        if (!id && is_octal(constant)) {
            return concat({"'", constant, "' starts with 0, but is no octal number"});
        }
        values.emplace_back(id ? std::to_string(*id) : std::string(constant), pair.substr(colon + 1));
    }
    return std::nullopt;
}

Problem respell_default_values(const Binary& module, std::vector<SpecializationValue>& values) {
    if (values.empty()) {
        return std::nullopt;
    }
    const ReflectResult reflected = Reflector().reflect(module);
    const auto constants = reflected.module.specialization_constants;
    for (SpecializationValue& given : values) {
        const auto constant = std::ranges::find_if(constants, [&](const reflection::SpecializationConstant& each) {
            return given.constant == each.name || given.constant == std::to_string(each.constant_id);
        });
        if (constant == constants.end() || (!is_signed(constant->type) && !is_unsigned(constant->type))) {
            continue;
        }
        if (Problem problem = respell_integer(*constant, given.value)) {
            return problem;
        }
    }
    return std::nullopt;
}

}  // namespace sheen::cli
