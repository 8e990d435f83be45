#pragma once

#include <string>
#include <vector>

#include "harness/jobs.h"
#include "harness/translate.h"

// Runs a job through WGSL on Dawn, through HLSL on lavapipe, and through MSL on the CPU. Whatever goes wrong on the way
// is thrown as a std::runtime_error.

namespace sheen::execution {

/// Empty if glslang, clang, Node, Dawn and SwiftShader are all there.
std::string missing_language_judges();

#define SHEEN_SKIP_WITHOUT_LANGUAGE_JUDGES()                                                            \
    if (const std::string missing = ::sheen::execution::missing_language_judges(); !missing.empty()) {  \
        GTEST_SKIP() << missing << " is missing: run 'tools/install_dependencies.sh test judges dawn'"; \
    }

struct ComputeCase {
    std::string source;  ///< GLSL, or the bytes of a module.
    Dispatch job;
    Optimization optimization = Optimization::None;
};

/// For each case, the contents of each resource afterwards.
using Outcomes = std::vector<std::vector<Words>>;

Outcomes dispatch_in_dawn(const std::vector<ComputeCase>& cases);
Outcomes dispatch_through_hlsl(const std::vector<ComputeCase>& cases);

/// The invocations run one after another, so a barrier does not wait. There are no textures.
Outcomes dispatch_as_msl(const std::vector<ComputeCase>& cases);

/// The same pixels as `draw` gives.
Words draw_in_dawn(const Stages<std::string>& sources, const Draw& job);
Words draw_through_hlsl(const Stages<std::string>& sources, const Draw& job);

/// What clang says against MSL. Empty if it takes it.
std::string check_msl(const std::string& text);

// What the three share.

/// The place in `inputs.resources` of what the host binds there, or the size of that list for the writer's own blocks
/// and the push constants.
size_t find_resource(const Inputs& inputs, const TargetResource& resource);

/// The contents of a uniform buffer that has no binding in the source.
Words own_block(const Dispatch& job, const TargetResource& resource);

/// A specialization value, as a number in the syntax that JSON and C share. `type` is as the text spells it.
std::string spell_value(const std::string& type, const Specialization& given);

/// Reads the lines "words ..." and "done".
Outcomes read_outcomes(const std::string& printed, size_t count);

}  // namespace sheen::execution
