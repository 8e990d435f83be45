// The random shaders give the same results through WGSL, HLSL and MSL as through SPIR-V.

#include "harness/languages.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "generator/shader.h"
#include "ways.h"

namespace sheen::random {
namespace {

using execution::ComputeCase;
using execution::Words;

/// The seed chooses between the source and its module, and whether that is optimised.
ComputeCase make_case(const Shader& shader, const Words& module, uint32_t seed) {
    const std::string bytes(reinterpret_cast<const char*>(module.data()), module.size() * sizeof module[0]);
    return {seed % 4 < 2 ? shader.text : bytes, make_job(shader),
            seed % 2 == 0 ? Optimization::None : Optimization::Speed};
}

void compare(execution::Outcomes (*dispatch)(const std::vector<ComputeCase>&)) {
    make_driver_quick();
    SHEEN_SKIP_WITHOUT_LANGUAGE_JUDGES();
    const uint32_t first = setting("SHEEN_RANDOM_FIRST", 0);
    const uint32_t count = setting("SHEEN_RANDOM_SHADERS", 40);
    std::vector<Shader> shaders;
    std::vector<ComputeCase> cases;
    execution::Outcomes expected;
    for (uint32_t seed = first; seed < first + count; ++seed) {
        shaders.push_back(generate(seed));
        const Words module = execution::translate("random.comp", shaders.back().text, {}).spirv;
        cases.push_back(make_case(shaders.back(), module, seed));
        expected.push_back(execution::dispatch_module(module, cases.back().job));
    }
    execution::Outcomes actual = dispatch(cases);
    for (uint32_t index = 0; index < count; ++index) {
        for (size_t binding = 0; binding < expected[index].size(); ++binding) {
            clear_signs_of_zeros(shaders[index].buffers[binding], expected[index][binding]);
            clear_signs_of_zeros(shaders[index].buffers[binding], actual[index].at(binding));
            const auto [wanted, found] = std::ranges::mismatch(expected[index][binding], actual[index][binding]);
            EXPECT_TRUE(wanted == expected[index][binding].end())
                << "seed " << first + index << ", binding " << binding << ", word "
                << found - actual[index][binding].begin();
        }
    }
}

TEST(RandomShaders, ThroughWgsl) {
    compare(execution::dispatch_in_dawn);
}

TEST(RandomShaders, ThroughHlsl) {
    compare(execution::dispatch_through_hlsl);
}

TEST(RandomShaders, ThroughMsl) {
    compare(execution::dispatch_as_msl);
}

}  // namespace
}  // namespace sheen::random
