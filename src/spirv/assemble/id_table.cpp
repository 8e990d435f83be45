#include "spirv/assemble/id_table.h"

#include <algorithm>
#include <optional>

#include "base/scan.h"
#include "base/sort.h"
#include "spirv/assemble/lexer.h"

namespace sheen::spirv::assembly {
namespace {

/// Disassembly has about 45 characters for each id.
size_t likely_most_ids(std::string_view text) {
    return text.size() / 32 + 64;
}

/// The value of up to eight decimal digits without leading zeros, and `SIZE_MAX` for any other name. `end` is that of
/// the text. The digits are read all at once, since a branch on their number would often be mispredicted.
size_t decimal_value(std::string_view name, const char* end) {
    constexpr size_t most_digits = sizeof(uint64_t);
    constexpr uint64_t each_byte = 0x0101010101010101;
    if (name.front() > '9' || name.front() == '0' || name.size() > most_digits) {
        return SIZE_MAX;
    }
    char padded[most_digits] = {};
    const char* bytes = name.data();
    if (static_cast<size_t>(end - bytes) < most_digits) {
        name.copy(padded, most_digits);
        bytes = padded;
    }
    uint64_t digits = (load_little_endian<uint64_t>(bytes) ^ ('0' * each_byte)) << (8 * (most_digits - name.size()));
    if ((((digits + 6 * each_byte) | digits) & (0xF0 * each_byte)) != 0) {
        return SIZE_MAX;
    }
    digits = (10 * digits + (digits >> 8U)) & 0x00FF00FF00FF00FF;
    digits = (100 * digits + (digits >> 16U)) & 0x0000FFFF0000FFFF;
    return static_cast<uint32_t>(10000 * digits + (digits >> 32U));
}

}  // namespace

IdTable::IdTable(Arena& arena, std::string_view text, bool preserve_numeric_ids)
    : arena_(arena),
      by_decimal_(arena.make_array<IdIndex>(likely_most_ids(text))),
      recent_(arena, text),
      names_(arena) {
    records_.reserve(arena, likely_most_ids(text));
    if (preserve_numeric_ids) {
        preserve_numbers(text);
    }
}

void IdTable::preserve_numbers(std::string_view text) {
    ArenaVector<uint32_t> numbers;
    const std::span<bool> is_listed = arena_.make_array<bool>(by_decimal_.size());
    for (Lexer lexer(text); lexer.token().kind != TokenKind::End; lexer.advance()) {
        const Token& token = lexer.token();
        const bool is_id = token.kind == TokenKind::Id || token.kind == TokenKind::Result;
        const std::optional<uint32_t> number = is_id ? parse_word(token.text().substr(1)) : std::nullopt;
        if (number && *number < is_listed.size()) {
            is_listed[*number] = true;
        } else if (number) {
            numbers.push_back(arena_, *number);
        }
    }
    for (uint32_t number = 0; number < is_listed.size(); ++number) {
        if (is_listed[number]) {
            numbers.push_back(arena_, number);
        }
    }
    sort(numbers);
    preserved_ = {numbers.begin(), std::unique(numbers.begin(), numbers.end())};
    for (const uint32_t number : preserved_) {
        const IdIndex index = add(number);
        if (number < by_decimal_.size()) {
            by_decimal_[number] = index;
        }
    }
}

IdIndex IdTable::find_or_add(std::string_view id) {
    id.remove_prefix(1);
    const size_t decimal = decimal_value(id, recent_.text_end());
    if (decimal >= by_decimal_.size()) {
        return recent_.find(id, [&] { return find_by_name(id); });
    }
    if (!by_decimal_[decimal]) {
        by_decimal_[decimal] = add_with_free_number();
    }
    return by_decimal_[decimal];
}

IdIndex IdTable::find_by_name(std::string_view name) {
    const Name interned = names_.intern(name);
    IdIndex index = by_name_.get(interned);
    if (index) {
        return index;
    }
    if (const std::optional<uint32_t> number = preserved_.empty() ? std::nullopt : parse_word(name)) {
        const auto place = std::lower_bound(preserved_.begin(), preserved_.end(), *number);
        index = IdIndex(static_cast<uint32_t>(place - preserved_.begin()));
    } else {
        index = add_with_free_number();
    }
    by_name_.set(arena_, interned, index);
    return index;
}

IdIndex IdTable::add_with_free_number() {
    for (; preserved_passed_ < preserved_.size() && preserved_[preserved_passed_] <= next_number_;
         ++preserved_passed_) {
        next_number_ = std::max(next_number_, preserved_[preserved_passed_] + 1);
    }
    return add(next_number_++);
}

IdIndex IdTable::add(uint32_t number) {
    static constexpr IdRecord blank;
    records_.push_back(arena_, blank);
    records_.back().number = number;
    bound_ = std::max(bound_, number + 1);
    return IdIndex(records_.size() - 1);
}

}  // namespace sheen::spirv::assembly
