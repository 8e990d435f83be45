#pragma once

#include <span>

#include "api/workspace.h"
#include "diag/diagnostics.h"
#include "diag/sources.h"
#include "front/dialects/language.h"
#include "front/tree/stage_layout.h"
#include "lower/lower.h"
#include "sheen/options.h"
#include "spirv/edit/strip.h"

// What happens to a lowered module on the way to each target.

namespace sheen::api {

struct BackEndJob {
    const CompileOptions& options;
    const front::Language& language;  ///< Of the source.
    const diag::Sources& sources;
    diag::Diagnostics& diagnostics;
    const front::StageLayout& stage_layout;  ///< The source's: the IR holds only what SPIR-V has a word for.
    bool is_as_lowered = false;              ///< No pass of the optimiser runs on the module.
};

struct BackEndStage {
    ir::Module& module;
    BackEndJob job;
};

lower::LowerOptions lowering_for(const CompileOptions& options);

/// Whether the source's y of zero is the last row of the target. So it is for OpenGL's sources in Direct3D, Metal,
/// WebGPU and Skia, and for Shadertoy's in Vulkan too. `flip_y` turns it round.
bool counts_rows_upward(const BackEndJob& job);

/// Where the options start the bindings of a descriptor's kind, in that set.
uint32_t binding_base(const BackEndStage& stage, ir::ValueId descriptor, uint32_t set);

/// Runs the passes that the options ask for, and those that fit the source's rules to the target's.
void fit_stage(const BackEndStage& stage);

/// The same for the stages of one program, in the order that they run in, which then fit each other too.
void fit_program(std::span<const BackEndStage> stages);

/// Fills `Result::spirv` or `Result::text` from a module that was fitted without errors, and rewrites it.
void write_target(Workspace& workspace, ir::Module& module, const BackEndJob& job, Result& result);

/// `words` must be a well-formed module.
std::vector<uint32_t> strip_words(Arena& arena, spirv::Stripping stripping, std::span<const uint32_t> words);

}  // namespace sheen::api
