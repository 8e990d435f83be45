// A change of random bytes nearly always stops an input at its first check. Most of the time this changes whole tokens
// and lines of text, or operands and instructions of a module, so that the later phases are reached too.

#include <algorithm>
#include <cctype>
#include <cstring>
#include <random>
#include <string>
#include <vector>

#include "checks.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

namespace sheen::fuzz {
namespace {

using Pieces = std::vector<std::string>;

constexpr size_t word_size = sizeof(uint32_t);
constexpr size_t header_size = 5 * word_size;

bool is_module(std::string_view contents) {
    return contents.size() > header_size && contents.starts_with("\x03\x02\x23\x07");
}

/// Pieces that can stand for each other have the same class. Zero is for those that are left alone.
int class_of(char character) {
    const auto byte = static_cast<unsigned char>(character);
    if (std::isalpha(byte) != 0 || character == '_') {
        return 1;
    }
    if (std::isdigit(byte) != 0) {
        return 2;
    }
    if (character == '%') {
        return 3;
    }
    return std::string_view("+-*/<>=&|^!").find(character) == std::string_view::npos ? 0 : 4;
}

Pieces split_tokens(std::string_view text) {
    Pieces tokens;
    for (const char character : text) {
        const int open = tokens.empty() ? 0 : class_of(tokens.back()[0]);
        const int next = open == 2 && character == '.' ? 2 : class_of(character);
        const bool is_in_word = open >= 1 && open <= 3 && (next == 1 || next == 2);
        if (!is_in_word && !(open == 4 && next == 4)) {
            tokens.emplace_back();
        }
        tokens.back() += character;
    }
    return tokens;
}

/// Lines and statements, or the header and the instructions.
Pieces split_units(std::string_view contents) {
    const bool has_words = is_module(contents);
    Pieces units;
    while (!contents.empty()) {
        size_t size = std::min(contents.find_first_of(";\n"), contents.size() - 1) + 1;
        if (has_words) {
            const size_t words = contents.size() < word_size ? 1 : static_cast<unsigned char>(contents[2]);
            size = units.empty() ? header_size : std::clamp<size_t>(words * word_size, 1, contents.size());
        }
        units.emplace_back(contents.substr(0, size));
        contents.remove_prefix(size);
    }
    return units;
}

std::string join(const Pieces& pieces) {
    std::string whole;
    for (const std::string& piece : pieces) {
        whole += piece;
    }
    return whole;
}

class Mutator {
public:
    explicit Mutator(unsigned seed) : random_(seed) {}

    size_t below(size_t count) {
        return random_() % count;
    }

    /// Takes what it adds from `donor`, which may be `contents` itself. Neither is empty.
    std::string mutate(std::string_view contents, std::string_view donor) {
        if (below(3) == 0) {
            return change_unit(split_units(contents), split_units(donor));
        }
        return is_module(contents) ? change_word(split_units(contents), split_units(donor))
                                   : change_token(split_tokens(contents), split_tokens(donor));
    }

private:
    std::string change_unit(Pieces units, const Pieces& given) {
        std::string& unit = units[below(units.size())];
        const std::string& other = given[below(given.size())];
        const size_t how = below(4);
        if (how == 0) {
            std::swap(unit, units[below(units.size())]);
        } else {
            unit = (how == 1 ? unit : "") + (how == 2 ? "" : other);
        }
        return join(units);
    }

    std::string change_token(Pieces tokens, const Pieces& given) {
        constexpr int most_tries = 100;
        constexpr const char* numbers[] = {"0",   "1",  "2",     "3",          "31",         "32",
                                           "0.0", "1u", "65536", "2147483647", "4294967295u"};
        for (int tries = 0; tries < most_tries; ++tries) {
            std::string& token = tokens[below(tokens.size())];
            const std::string& other = given[below(given.size())];
            const int kind = class_of(token[0]);
            if (kind != 0 && kind == class_of(other[0]) && token != other) {
                token = kind == 2 && below(2) == 0 ? numbers[below(std::size(numbers))] : other;
                break;
            }
        }
        return join(tokens);
    }

    /// An opcode or an operand changes a little, or becomes what another instruction has in the same place.
    std::string change_word(Pieces instructions, const Pieces& given) {
        std::string& instruction = instructions[below(instructions.size())];
        const std::string& other = given[below(given.size())];
        const size_t at = below(instruction.size()) / word_size * word_size;
        if (below(2) == 0 && at + word_size <= std::min(other.size(), instruction.size())) {
            const size_t size = at == 0 ? word_size / 2 : word_size;
            instruction.replace(at, size, other, at, size);
        } else {
            instruction[at] = static_cast<char>(instruction[at] + static_cast<int>(below(9)) - 4);
        }
        return join(instructions);
    }

    std::minstd_rand random_;
};

/// Returns zero if it does not fit.
size_t write_input(const uint8_t* choices, const std::string& contents, uint8_t* out, size_t most) {
    if (Input::ChoiceCount + contents.size() > most) {
        return 0;
    }
    std::memmove(out, choices, Input::ChoiceCount);
    std::ranges::copy(contents, out + Input::ChoiceCount);
    return Input::ChoiceCount + contents.size();
}

}  // namespace
}  // namespace sheen::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
    using namespace sheen::fuzz;
    const std::string_view contents = Input(data, size).contents();
    Mutator mutator(seed);
    const size_t how = mutator.below(8);
    if (contents.empty() || how < 2) {
        return LLVMFuzzerMutate(data, size, most);
    }
    if (how == 2) {
        data[Input::Rules + mutator.below(Input::ChoiceCount - Input::Rules)] =
            static_cast<uint8_t>(mutator.below(256));
        return size;
    }
    return write_input(data, mutator.mutate(contents, contents), data, most);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* other, size_t other_size,
                                            uint8_t* out, size_t most, unsigned seed) {
    using namespace sheen::fuzz;
    const std::string_view contents = Input(data, size).contents();
    const std::string_view donor = Input(other, other_size).contents();
    return contents.empty() || donor.empty() ? 0 : write_input(data, Mutator(seed).mutate(contents, donor), out, most);
}

// NOLINTEND(readability-identifier-naming)
