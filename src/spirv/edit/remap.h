#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "spirv/binary/annotations.h"

namespace sheen::spirv {

/// Changes the decorations that place a module's variables. A change that cannot be made is reported.
class Remapper {
public:
    Remapper(Arena& arena, diag::Diagnostics& diagnostics, const ModuleView& module, const Annotations& annotations);

    void set_binding(ResultId variable, uint32_t set_number, uint32_t binding);
    void set_location(ResultId variable, uint32_t location);

    /// The module with the changes so far.
    void write(std::vector<uint32_t>& words) const;

private:
    void set(ResultId variable, Decoration decoration, uint32_t value);
    void change(ResultId variable, const AppliedDecoration& applied, uint64_t value);
    /// The type of a variable, or of an element of its arrays. Zero for another instruction.
    ResultId leaf_type(const Instruction& variable) const;

    diag::Diagnostics& diagnostics_;
    const ModuleView& module_;
    const Annotations& annotations_;
    std::span<uint32_t> changed_words_;
    std::span<ResultId> leaves_;      ///< By instruction: the innermost type of each array and pointer.
    std::span<uint32_t> use_counts_;  ///< By instruction: how many inputs and outputs have each type as their leaf.
    std::map<std::pair<ResultId, Decoration>, uint32_t> added_;
};

}  // namespace sheen::spirv
