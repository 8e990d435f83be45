#include "report/identifiers.h"

#include <algorithm>

namespace sheen::report {
namespace {

/// Keywords, and then names that compilers and common system headers define. Each has a space on both sides.
constexpr std::string_view taken_words =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue"
    " contract_assert decltype default delete do double dynamic_cast else enum explicit export extern false float for"
    " friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private"
    " protected public register reinterpret_cast requires return short signed sizeof static static_assert static_cast"
    " struct switch template this thread_local throw true try typedef typeid typename typeof union unsigned using"
    " virtual void volatile wchar_t while xor xor_eq"
    " EOF INFINITY NAN NULL errno far i386 linux main near offsetof std stderr stdin stdout unix ";

/// <cstdint> has many macros such as INT8_MAX and SIZE_WIDTH.
bool is_limit_macro(std::string_view name) {
    constexpr char prefixes[][12] = {"INT", "UINT", "SIZE_", "PTRDIFF_", "SIG_ATOMIC_", "WCHAR_", "WINT_"};
    const bool is_limit = name.ends_with("_MIN") || name.ends_with("_MAX") || name.ends_with("_WIDTH");
    return is_limit && std::ranges::any_of(prefixes, [&](const char* prefix) { return name.starts_with(prefix); });
}

bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

bool is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

}  // namespace

std::string make_identifier(std::string_view name, std::string_view fallback) {
    std::string identifier;
    for (const char byte : name) {
        if (is_letter(byte) || is_digit(byte)) {
            identifier += byte;
        } else if (!identifier.empty() && identifier.back() != '_') {
            identifier += '_';
        }
    }
    if (identifier.empty()) {
        return std::string(fallback);
    }
    if (is_digit(identifier.front())) {
        return "n" + identifier;
    }
    const bool is_taken = taken_words.find(" " + identifier + " ") != std::string_view::npos;
    return is_taken || is_limit_macro(identifier) ? identifier + "_" : identifier;
}

std::string Scope::declare(std::string_view name, std::string_view fallback) {
    const std::string stem = make_identifier(name, fallback);
    std::string identifier = stem;
    while (!last_numbers_.emplace(identifier, 1).second) {
        identifier = stem + (stem.ends_with('_') ? "" : "_") + std::to_string(++last_numbers_[stem]);
    }
    return identifier;
}

}  // namespace sheen::report
