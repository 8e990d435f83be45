#pragma once

#include <algorithm>
#include <array>

#include "front/parse/keywords.h"

// The notation of the tables of keywords.

namespace sheen::front::keyword_rows {

using Word = FixedText<27>;

constexpr KeywordRow plain(Word name, Keyword keyword, Gate gate = always) {
    return {.name = name, .keyword = keyword, .gate = gate};
}

constexpr KeywordRow storage(Word name, Storage meaning, Gate gate = always) {
    return {.name = name, .keyword = Keyword::Storage, .gate = gate, .storage = meaning};
}

constexpr KeywordRow modifier(Word name, Modifier meaning, Gate gate = always) {
    return {.name = name, .keyword = Keyword::Modifier, .gate = gate, .modifier = meaning};
}

constexpr KeywordRow type(Word name, TypeDescription meaning, Gate gate) {
    return {.name = name, .keyword = Keyword::Type, .gate = gate, .type = meaning};
}

/// The first `Builder.count` of `Builder.rows`, so that the spare room is not in the program.
template <const auto& Builder>
consteval auto used_rows() {
    std::array<KeywordRow, Builder.count> rows = {};
    std::copy_n(Builder.rows.begin(), rows.size(), rows.begin());
    return rows;
}

}  // namespace sheen::front::keyword_rows
