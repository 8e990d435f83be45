#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sheen/export.h"
#include "sheen/specialization.h"
#include "sheen/spirv.h"

namespace sheen {

// Later releases add members at the end of each set of options.

struct SpecializeOptions {
    std::vector<SpecializationValue> values;
    bool freeze_all = false;  ///< Whether the constants that `values` leaves out are frozen too, at their defaults.
    DiagnosticOptions diagnostics;
};

struct SpecializationInfoOptions {
    std::vector<SpecializationValue> values;
    /// Whether a value may name no constant of this module, as when one list serves every stage of a pipeline.
    bool allow_unknown_constants = false;
    DiagnosticOptions diagnostics;
};

/// Laid out as `VkSpecializationMapEntry` is.
struct SpecializationMapEntry {
    uint32_t constant_id = 0;
    uint32_t offset = 0;
    size_t size = 0;
};

/// What a `VkSpecializationInfo` points to.
struct SpecializationInfo : Result {
    std::vector<SpecializationMapEntry> map_entries;  ///< One for each id that has a value, rising.
    std::vector<std::byte> data;
};

struct BindingChange {
    uint32_t spirv_id = 0;  ///< Of the variable, as reflection gives it.
    uint32_t set = 0;
    uint32_t binding = 0;
};

struct LocationChange {
    uint32_t spirv_id = 0;
    uint32_t location = 0;  ///< The members of a block move with it.
};

struct RemapOptions {
    std::vector<BindingChange> bindings;
    std::vector<LocationChange> locations;
    DiagnosticOptions diagnostics;
};

/// Makes changed copies of modules, in which every id keeps its number. It keeps its memory from one call to the next
/// and does one job at a time, so give each thread its own. No call throws, prints or aborts, whatever its input holds.
///
///     sheen::Editor editor;
///     const sheen::Result result = editor.specialize({"blur.spv", words}, {.values = {{"TAPS", 9}}});
class SHEEN_API Editor {
public:
    /// Fills `Result::spirv`. Freezes the constants that have values, and folds whatever depends only on those. It
    /// fails where the values would make a valid module invalid.
    Result specialize(const Binary& module, const SpecializeOptions& options) noexcept;

    /// For specializing in the driver instead.
    SpecializationInfo make_specialization_info(const Binary& module,
                                                const SpecializationInfoOptions& options) noexcept;

    /// Fills `Result::spirv`. Moves resources to other bindings, and inputs and outputs to other locations. It does not
    /// check that the new places are free.
    Result remap(const Binary& module, const RemapOptions& options) noexcept;

private:
    Compiler memory_;
};

}  // namespace sheen
