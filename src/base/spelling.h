#pragma once

#include <cstddef>
#include <string_view>

namespace sheen {

/// Picks, from the words that it is shown, the one that a misspelt word most likely meant.
class SpellingSuggester {
public:
    explicit SpellingSuggester(std::string_view misspelt);

    /// `candidate` must outlive the suggester. Of equally near words, the first wins.
    void consider(std::string_view candidate);

    /// Empty when no word was near enough.
    std::string_view best() const {
        return best_;
    }

private:
    std::string_view misspelt_;
    std::string_view best_;
    size_t distance_to_beat_;
};

}  // namespace sheen
