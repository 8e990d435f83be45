#include "damage.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "choices.h"
#include "spirv/binary/module_view.h"

namespace sheen::test {
namespace {

using namespace spirv;

constexpr std::array<uint32_t, 8> extremes = {0, 1, 0xFFFF, 0x10000, 0x3FFFFF, 0x7FFFFFFF, 0x80000000, UINT32_MAX};

struct Stretch {
    ptrdiff_t begin = 0;
    ptrdiff_t end = 0;
};

/// Where things lie in a module. It is empty if the module can no longer be read.
struct Map {
    std::vector<Stretch> instructions;
    std::vector<size_t> used_ids;
    std::vector<size_t> literals;
    std::vector<ResultId> results;
};

Map map_module(const std::vector<uint32_t>& words) {
    Arena arena;
    diag::Diagnostics diagnostics(arena, {});
    const std::optional<ModuleView> view = ModuleView::read(arena, diagnostics, words, ReadDepth::Operands);
    Map map;
    for (const Instruction& instruction : view ? view->instructions() : std::span<const Instruction>()) {
        const size_t start = view->offset_of(instruction);
        map.instructions.push_back(
            {static_cast<ptrdiff_t>(start), static_cast<ptrdiff_t>(start + instruction.word_count)});
        for (const OperandPlace& operand : instruction.operands()) {
            if (operand.uses_id()) {
                map.used_ids.push_back(start + operand.offset);
            } else if (operand.kind == OperandKind::IdResult) {
                map.results.push_back(instruction.result);
            } else {
                map.literals.push_back(start + operand.offset);
            }
        }
    }
    return map;
}

void damage_blindly(std::vector<uint32_t>& words, Choices& choices) {
    const size_t place = choices.below(words.size());
    switch (choices.below(4)) {
        case 0:
            words.resize(place);
            break;
        case 1:
            words[place] ^= 1U << choices.below(32);
            break;
        case 2:
            words[place] = choices.one_of(extremes);
            break;
        default:
            constexpr size_t bound_word = 3;
            words[std::min(bound_word, words.size() - 1)] = choices.one_of(extremes);
            break;
    }
}

void damage_meaning(std::vector<uint32_t>& words, const Map& map, Choices& choices) {
    const size_t id = choices.one_of(map.used_ids);
    const size_t literal = choices.one_of(map.literals);
    const Stretch one = choices.one_of(map.instructions);
    const Stretch other = choices.one_of(map.instructions);
    switch (choices.below(6)) {
        case 0:
            std::swap(words[id], words[choices.one_of(map.used_ids)]);
            break;
        case 1:
            words[id] = choices.one_of(map.results);
            break;
        case 2:
            // The word before an id is often the instruction's own result, which then refers to itself.
            words[id] = words[id - 1];
            break;
        case 3:
            words[literal] = choices.below(2) == 0 ? choices.one_of(extremes) : choices.below(13);
            break;
        case 4:
            words.erase(words.begin() + one.begin, words.begin() + one.end);
            break;
        default:
            if (one.end <= other.begin) {
                std::rotate(words.begin() + one.begin, words.begin() + one.end, words.begin() + other.end);
            } else {
                std::rotate(words.begin() + other.begin, words.begin() + one.begin, words.begin() + one.end);
            }
            break;
    }
}

}  // namespace

void damage_module(std::vector<uint32_t>& words, uint64_t seed) {
    Choices choices(seed);
    const Map map = map_module(words);
    if (choices.below(5) != 0 && !map.used_ids.empty() && !map.literals.empty() && !map.results.empty()) {
        damage_meaning(words, map, choices);
    } else if (!words.empty()) {
        damage_blindly(words, choices);
    }
}

void damage_text(std::string& text, uint64_t seed) {
    constexpr std::array<std::string_view, 14> pieces = {
        "\"", "\\", " !1 ", " = ", " %1 ", "|", ";", "\r", "(", "-", " Op", "0x1p", " OpUnknown(", "99999999999"};
    Choices choices(seed);
    const size_t place = choices.below(text.size() + 1);
    switch (choices.below(8)) {
        case 0:
            text.resize(place);
            break;
        case 1:
            text.insert(place, 1, static_cast<char>(choices.below(256)));
            break;
        case 2:
        case 3:
            text.erase(place, choices.below(20));
            break;
        default:
            text.insert(place, choices.one_of(pieces));
            break;
    }
}

}  // namespace sheen::test
