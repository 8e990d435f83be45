#pragma once

#include <stdexcept>

#include "harness/jobs.h"
#include "sheen/options.h"

// The sets of compile options that a job from source runs under.

namespace sheen::execution {

struct Variant {
    const char* name;  ///< As spirv-val's --target-env takes it.
    TargetEnvironment environment;
    Optimization optimization = Optimization::None;
};

// Buffers, interfaces, copies and selects are all written differently for the newer one.
inline constexpr Variant oldest_variant = {"vulkan1.0", TargetEnvironment::Vulkan10};
inline constexpr Variant newest_variant = {"vulkan1.3", TargetEnvironment::Vulkan13};

inline constexpr Variant optimized_variant = {"vulkan1.3", TargetEnvironment::Vulkan13, Optimization::Speed};

/// Throws unless spirv-val and sheen both accept the module.
void validate(std::string_view name, const Words& module, const Variant& variant, bool has_scalar_layout = false);

template <typename Run>
auto run_each_variant(const Inputs& inputs, Run run) {
    auto result = run(newest_variant);
    if (!inputs.needs_vulkan13 && run(oldest_variant) != result) {
        throw std::runtime_error(std::string(newest_variant.name) + " and " + oldest_variant.name + " disagree");
    }
    if (run(optimized_variant) != result) {
        throw std::runtime_error("-O changes the result");
    }
    return result;
}

}  // namespace sheen::execution
