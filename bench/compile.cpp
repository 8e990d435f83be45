// Times warm compiles by sheen and by libshaderc in one process. run.py drives it:
//
//     bench_compile select|time|count spirv|optimized|glsl450 VULKAN_MINOR_VERSION [--benchmark_...] <paths
//
// The target is sheen's: libshaderc always writes SPIR-V. `select` prints a line for each path: whether sheen accepts
// it, and whether libshaderc does. `time` runs Google Benchmark, where one iteration compiles every shader once.
// `count` prints the instructions in the function bodies of all shaders: sheen's, libshaderc's, and those that sheen's
// optimiser leaves of libshaderc's unoptimised modules.

#include <benchmark/benchmark.h>

#include <iostream>
#include <stdexcept>
#include <vector>

#include "contenders.h"
#include "program.h"
#include "sheen/spirv.h"

namespace sheen::bench {
namespace {

using Shaders = std::vector<Shader>;

Shaders read_shaders(Files& files) {
    Shaders shaders;
    for (std::string path; std::getline(std::cin, path);) {
        shaders.push_back({&files.read(path), stage_from_file_name(path).value()});
    }
    return shaders;
}

template <typename Job>
void run_passes(benchmark::State& state, const Shaders& shaders, const Job& job) {
    while (state.KeepRunning()) {
        for (const Shader& shader : shaders) {
            if (!job(shader)) {
                state.SkipWithError(("refused: " + shader.file->name).c_str());
                return;
            }
        }
    }
}

/// Runs the job once on each shader first, so that no one-time cost is timed.
template <typename Job>
void add_benchmark(const char* name, const Shaders& shaders, Job job) {
    for (const Shader& shader : shaders) {
        job(shader);
    }
    benchmark::RegisterBenchmark(name, [&shaders, job](benchmark::State& state) { run_passes(state, shaders, job); });
}

void time_phases(benchmark::State& state, const Shaders& shaders, Sheen& sheen) {
    unstable::PhaseTimes times;
    run_passes(state, shaders, [&](const Shader& shader) { return sheen.compile_timed(shader, times); });
    const auto per_pass = [](uint64_t nanoseconds) {
        return benchmark::Counter(static_cast<double>(nanoseconds), benchmark::Counter::kAvgIterations);
    };
    state.counters["front_end"] = per_pass(times.front_end);
    state.counters["lowering"] = per_pass(times.lowering);
    state.counters["optimizing"] = per_pass(times.optimizing);
    state.counters["writing"] = per_pass(times.writing);
}

/// All from the first OpFunction on.
size_t count_code(const std::vector<uint32_t>& module) {
    constexpr size_t header_words = 5;
    constexpr uint32_t op_function = 54;
    size_t count = 0;
    for (size_t at = header_words; at < module.size(); at += module[at] >> 16U) {
        count += count > 0 || (module[at] & 0xFFFFU) == op_function ? 1 : 0;
    }
    return count;
}

void count_instructions(const Shaders& shaders, Sheen& sheen, Shaderc& shaderc, Shaderc& unoptimized) {
    SpirvTools tools;
    size_t ours = 0;
    size_t theirs = 0;
    size_t lifted = 0;
    for (const Shader& shader : shaders) {
        ours += count_code(sheen.module_of(shader));
        theirs += count_code(shaderc.module_of(shader));
        const Result result = tools.optimize({shader.file->name, unoptimized.module_of(shader)});
        if (!result.ok()) {
            throw std::runtime_error(result.log);
        }
        lifted += count_code(result.spirv);
    }
    std::cout << ours << ' ' << theirs << ' ' << lifted << '\n';
}

void compare(std::string_view mode, const Settings& settings) {
    Files files;
    const Shaders shaders = read_shaders(files);
    Sheen sheen(files, settings);
    Shaderc shaderc(files, settings);
    if (mode == "count") {
        Shaderc unoptimized(files, {.vulkan_minor = settings.vulkan_minor});
        count_instructions(shaders, sheen, shaderc, unoptimized);
        return;
    }
    if (mode == "select") {
        for (const Shader& shader : shaders) {
            std::cout << sheen.compile(shader) << shaderc.compile(shader) << '\n';
        }
        return;
    }
    add_benchmark("sheen", shaders, [&](const Shader& shader) { return sheen.compile(shader); });
    add_benchmark("shaderc", shaders, [&](const Shader& shader) { return shaderc.compile(shader); });
    add_benchmark("preprocess", shaders, [&](const Shader& shader) { return sheen.preprocess(shader); });
    benchmark::RegisterBenchmark("phases", [&](benchmark::State& state) { time_phases(state, shaders, sheen); });
    benchmark::RunSpecifiedBenchmarks();
}

}  // namespace

void run(Arguments arguments) {
    require_usage(arguments.size() == 3, "bench_compile MODE OUTPUT VULKAN_MINOR_VERSION [--benchmark_...] <paths");
    const std::string_view output = arguments[1];
    compare(arguments[0], {.vulkan_minor = static_cast<unsigned>(std::stoul(arguments[2])),
                           .target = output == "glsl450" ? Target::Glsl450 : Target::Spirv,
                           .optimizes = output == "optimized"});
}

}  // namespace sheen::bench
