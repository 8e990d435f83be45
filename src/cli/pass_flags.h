#pragma once

#include <string_view>

#include "cli/flags.h"

// The developers' flags of `compile` and `opt`, for whose settings `passes_of` gives an `unstable::PassOptions`.

namespace sheen::cli {

template <typename Settings>
Problem add_passes(Settings& settings, std::string_view names) {
    split_at_commas(names, passes_of(settings).passes);
    return std::nullopt;
}

template <typename Settings>
constexpr Flag<Settings> passes_flag = {{"--passes", "A,B", ""}, add_passes<Settings>};

template <typename Settings>
constexpr Flag<Settings> print_ir_flag = {{"--print-ir", "", ""}, [](Settings& settings, std::string_view) {
                                              passes_of(settings).print_ir = true;
                                              return Problem();
                                          }};

template <typename Settings>
constexpr Flag<Settings> print_ir_after_flag = {{"--print-ir-after", "PASS", ""},
                                                [](Settings& settings, std::string_view name) {
                                                    passes_of(settings).print_ir_after = name;
                                                    return Problem();
                                                }};

}  // namespace sheen::cli
