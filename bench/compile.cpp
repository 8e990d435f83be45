// Times warm compiles by sheen and by libshaderc in one process. run.py drives it:
//
//     bench_compile select|time spirv|glsl450 VULKAN_MINOR_VERSION [--benchmark_...] <paths
//
// The target is sheen's: libshaderc always writes SPIR-V. `select` prints a line for each path: whether sheen accepts
// it, and whether libshaderc does. `time` runs Google Benchmark, where one iteration compiles every shader once.

#include <benchmark/benchmark.h>

#include <iostream>
#include <vector>

#include "contenders.h"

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
    state.counters["writing"] = per_pass(times.writing);
}

void run(bool only_selects, Target target, unsigned vulkan_minor) {
    Files files;
    const Shaders shaders = read_shaders(files);
    Sheen sheen(files, vulkan_minor, target);
    Shaderc shaderc(files, vulkan_minor);
    if (only_selects) {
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
}  // namespace sheen::bench

int main(int count, char** words) {
    benchmark::Initialize(&count, words);
    if (count != 4) {
        std::cerr << "usage: bench_compile select|time spirv|glsl450 VULKAN_MINOR_VERSION [--benchmark_...] <paths\n";
        return 2;
    }
    const sheen::Target target =
        std::string_view(words[2]) == "glsl450" ? sheen::Target::Glsl450 : sheen::Target::Spirv;
    sheen::bench::run(std::string_view(words[1]) == "select", target, static_cast<unsigned>(std::stoul(words[3])));
    return 0;
}
