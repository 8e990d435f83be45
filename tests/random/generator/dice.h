#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>
#include <string>
#include <string_view>

namespace sheen::random {

/// The standard fixes the numbers of an engine, but not those of a distribution.
class Dice {
public:
    explicit Dice(uint32_t seed) : engine_(seed) {}

    uint32_t word() {
        return static_cast<uint32_t>(engine_());
    }

    int below(size_t limit) {
        return static_cast<int>(word() % limit);
    }

    int between(int least, int greatest) {
        return least + below(greatest - least + 1);
    }

    bool chance(int percent) {
        return below(100) < percent;
    }

    template <typename List>
    auto pick(const List& list) {
        return *(std::begin(list) + below(std::size(list)));
    }

    template <typename Item>
    Item pick(std::initializer_list<Item> list) {
        return *(list.begin() + below(list.size()));
    }

private:
    std::mt19937 engine_;
};

/// C++ evaluates a braced list in order, unlike arguments and the operands of `+`, so the parts may throw dice.
inline std::string join(std::initializer_list<std::string_view> parts) {
    std::string text;
    for (const std::string_view part : parts) {
        text += part;
    }
    return text;
}

}  // namespace sheen::random
