#pragma once

#include <stdexcept>

#include "harness/jobs.h"
#include "sheen/options.h"

// The sets of compile options that a job from source runs under.

namespace sheen::execution {

struct Variant {
    const char* name;  ///< As spirv-val's --target-env takes it.
    TargetEnvironment environment;
};

// Buffers, interfaces, copies and selects are all written differently for the newer one.
inline constexpr Variant variants[] = {{"vulkan1.0", TargetEnvironment::Vulkan10},
                                       {"vulkan1.3", TargetEnvironment::Vulkan13}};

inline constexpr const Variant& newest_variant = variants[std::size(variants) - 1];

/// Throws unless spirv-val and sheen both accept the module.
void validate(std::string_view name, const Words& module, const Variant& variant, bool has_scalar_layout = false);

template <typename Run>
auto run_each_variant(const Inputs& inputs, Run run) {
    if (inputs.needs_vulkan13) {
        return run(newest_variant);
    }
    auto result = run(variants[0]);
    for (size_t index = 1; index < std::size(variants); ++index) {
        if (run(variants[index]) != result) {
            throw std::runtime_error(std::string(variants[index].name) + " and " + variants[0].name + " disagree");
        }
    }
    return result;
}

}  // namespace sheen::execution
