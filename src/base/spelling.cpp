#include "base/spelling.h"

#include <algorithm>
#include <array>

namespace sheen {
namespace {

constexpr size_t longest_word = 64;

// A change of case costs half of any other edit.
constexpr size_t edit_cost = 2;
constexpr size_t case_cost = 1;

char lower_case(char character) {
    return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
}

size_t substitution_cost(char from, char to) {
    if (from == to) {
        return 0;
    }
    return lower_case(from) == lower_case(to) ? case_cost : edit_cost;
}

/// The cost of the insertions, deletions, substitutions and swaps of neighbours that turn one word into the other.
size_t edit_distance(std::string_view from, std::string_view to) {
    using Row = std::array<size_t, longest_word + 1>;
    std::array<Row, 3> rows = {};
    for (size_t column = 0; column <= to.size(); ++column) {
        rows[0][column] = column * edit_cost;
    }
    for (size_t line = 1; line <= from.size(); ++line) {
        Row& row = rows[line % 3];
        const Row& above = rows[(line + 2) % 3];
        const Row& two_above = rows[(line + 1) % 3];
        row[0] = line * edit_cost;
        for (size_t column = 1; column <= to.size(); ++column) {
            row[column] = std::min(above[column], row[column - 1]) + edit_cost;
            row[column] = std::min(row[column], above[column - 1] + substitution_cost(from[line - 1], to[column - 1]));
            if (line > 1 && column > 1 && from[line - 1] == to[column - 2] && from[line - 2] == to[column - 1]) {
                row[column] = std::min(row[column], two_above[column - 2] + edit_cost);
            }
        }
    }
    return rows[from.size() % 3][to.size()];
}

}  // namespace

SpellingSuggester::SpellingSuggester(std::string_view misspelt)
    : misspelt_(misspelt), distance_to_beat_(std::max(case_cost, misspelt.size() / 3 * edit_cost) + 1) {}

void SpellingSuggester::consider(std::string_view candidate) {
    const size_t longer = std::max(candidate.size(), misspelt_.size());
    const size_t shorter = std::min(candidate.size(), misspelt_.size());
    if (longer > longest_word || (longer - shorter) * edit_cost >= distance_to_beat_ || candidate == misspelt_) {
        return;
    }
    const size_t distance = edit_distance(misspelt_, candidate);
    if (distance < distance_to_beat_) {
        distance_to_beat_ = distance;
        best_ = candidate;
    }
}

}  // namespace sheen
