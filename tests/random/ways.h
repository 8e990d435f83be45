#pragma once

#include <cstdint>
#include <string>

#include "generator/shader.h"
#include "harness/jobs.h"

namespace sheen::random {

enum class Outcome : uint8_t {
    Agreed,
    Failed,
    /// glslc's module is invalid, or glslc -O fails or computes something else before sheen has touched its module.
    RivalFailed,
};

struct Verdict {
    Outcome outcome = Outcome::Agreed;
    std::string summary;  ///< The ways that went wrong, and how. It stays the same while a shader is reduced.
    std::string details;
};

/// Compiles the shader in each way, runs the modules, and compares all buffers with those that glslc's module leaves.
/// The seed chooses the target environment and the last way.
Verdict compare_ways(const Shader& shader, uint32_t seed);

execution::Dispatch make_job(const Shader& shader);

/// A number from the environment.
uint32_t setting(const char* name, uint32_t otherwise);

void make_driver_quick();

}  // namespace sheen::random
