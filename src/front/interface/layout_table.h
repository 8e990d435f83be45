#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/enum_set.h"
#include "base/fixed_text.h"
#include "front/builtins/resource_limits.h"
#include "front/dialects/gate.h"
#include "front/interface/layout_qualifiers.h"

namespace sheen::front {

using LayoutPlaces = EnumSet<LayoutPlace, uint64_t>;

/// A variable may reach this far, although it cannot be told to start past `last_written_location`.
constexpr uint32_t last_location = 65535;

// These are glslc's bounds.
constexpr uint32_t last_written_location = 4094;
constexpr uint32_t last_binding = 65534;
constexpr uint32_t last_set = 62;

/// Every OpenGL has at least this many subroutines in a stage, and locations for their uniforms.
constexpr uint32_t last_subroutine_index = 255;
constexpr uint32_t last_subroutine_location = 1023;

/// What follows a layout qualifier's word: a number in a range, or nothing.
struct LayoutValue {
    bool is_number = false;
    uint32_t meaning = 0;  ///< Of a word without a number.
    uint32_t least = 0;
    uint32_t most = INT32_MAX;
    ResourceLimit limit = nullptr;  ///< Lowers `most`.
    bool is_below_limit = false;    ///< The limit is a count, and the number an index.
};

struct LayoutRow {
    FixedText<31> name;
    LayoutKey key;
    LayoutValue value;
    LayoutPlaces places;
    Gate gate;
};

std::span<const LayoutRow> layout_rows();

/// The rows of one word, whose `hash_text` is `hash`. They differ in their places, stages or rules.
std::span<const LayoutRow> find_layout_rows(std::string_view word, uint32_t hash);

/// The place as a message names it: "a uniform block".
std::string_view describe(LayoutPlace place);

}  // namespace sheen::front
