// The random shaders give the same results through WGSL, HLSL and MSL as through SPIR-V.

#include "harness/languages.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

#include "generator/shader.h"
#include "reducer.h"
#include "ways.h"

namespace sheen::random {
namespace {

using execution::ComputeCase;
using execution::Words;
using Dispatcher = execution::Outcomes (*)(const std::vector<ComputeCase>&);

struct Trial {
    uint32_t seed = 0;
    Shader shader;
    ComputeCase compute_case;
    std::vector<Words> expected;
};

/// The seed chooses between the source and its module, and whether that is optimised.
Trial make_trial(const Shader& shader, uint32_t seed) {
    const Words module = execution::translate("random.comp", shader.text, {}).spirv;
    const std::string bytes(reinterpret_cast<const char*>(module.data()), module.size() * sizeof module[0]);
    const ComputeCase compute_case = {seed % 4 < 2 ? shader.text : bytes, make_job(shader),
                                      seed % 2 == 0 ? Optimization::None : Optimization::Speed};
    return {seed, shader, compute_case, execution::dispatch_module(module, compute_case.job)};
}

/// Empty if there is none.
std::string find_difference(const Trial& trial, std::vector<Words> actual) {
    for (size_t binding = 0; binding < trial.expected.size(); ++binding) {
        Words expected = trial.expected[binding];
        clear_signs_of_zeros(trial.shader.buffers[binding], expected);
        clear_signs_of_zeros(trial.shader.buffers[binding], actual.at(binding));
        const auto wanted = std::ranges::mismatch(expected, actual[binding]).in1;
        if (wanted != expected.end()) {
            return "binding " + std::to_string(binding) + ", word " + std::to_string(wanted - expected.begin());
        }
    }
    return "";
}

std::string reduce_difference(Dispatcher dispatch, const Trial& trial) {
    return reduce(trial.shader.text, [&](const std::string& text) {
        try {
            const Trial smaller = make_trial({text, trial.shader.buffers, trial.shader.specializations}, trial.seed);
            return !find_difference(smaller, dispatch({smaller.compute_case}).front()).empty();
        } catch (const std::runtime_error&) {
            return false;
        }
    });
}

/// A judge that refuses one shader stops the whole batch, which is then halved until that shader is alone.
void compare_batch(Dispatcher dispatch, std::span<const Trial> trials) {
    std::vector<ComputeCase> cases;
    for (const Trial& trial : trials) {
        cases.push_back(trial.compute_case);
    }
    execution::Outcomes actual;
    try {
        actual = dispatch(cases);
    } catch (const std::runtime_error& error) {
        ASSERT_GT(trials.size(), 1U) << "seed " << trials.front().seed << ": " << error.what();
        compare_batch(dispatch, trials.first(trials.size() / 2));
        compare_batch(dispatch, trials.subspan(trials.size() / 2));
        return;
    }
    const bool reduces = setting("SHEEN_RANDOM_REDUCED", 1) != 0;
    for (size_t index = 0; index < trials.size(); ++index) {
        const std::string difference = find_difference(trials[index], actual[index]);
        EXPECT_EQ(difference, "") << "seed " << trials[index].seed << '\n'
                                  << (reduces ? reduce_difference(dispatch, trials[index]) : "");
    }
}

void compare(Dispatcher dispatch) {
    make_driver_quick();
    SHEEN_SKIP_WITHOUT_LANGUAGE_JUDGES();
    constexpr size_t batch_size = 50;
    const uint32_t first = setting("SHEEN_RANDOM_FIRST", 0);
    const uint32_t end = first + setting("SHEEN_RANDOM_SHADERS", 40);
    std::vector<Trial> trials;
    for (uint32_t seed = first; seed < end; ++seed) {
        trials.push_back(make_trial(generate(seed), seed));
        if (trials.size() == batch_size || seed + 1 == end) {
            compare_batch(dispatch, trials);
            trials.clear();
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
