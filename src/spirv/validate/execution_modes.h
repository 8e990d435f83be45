#pragma once

#include <span>

#include "spirv/validate/validator.h"

// The parts of the rules for entry points and their execution modes.

namespace sheen::spirv::validate {

/// One entry point for each pair of a function and a model. The others have the same modes, and so the same faults.
using DistinctEntryPoints = std::span<const EntryPointView* const>;

/// Each `OpExecutionMode` and `OpExecutionModeId` by itself, and that none repeats another.
void check_mode_instructions(Validator& validator);

/// That an entry point's modes suit its model and each other.
void check_modes_of(Validator& validator, const EntryPointView& entry_point);

/// That the code which an entry point reaches suits its modes.
void check_code_under_modes(Validator& validator, DistinctEntryPoints entry_points);

void check_workgroup_sizes(Validator& validator, DistinctEntryPoints entry_points);

}  // namespace sheen::spirv::validate
