// Times reflection by sheen and by SPIRV-Cross in one process. reflection.py drives it:
//
//     bench_reflect select|time|once MODULE... [--benchmark_...]
//
// `select` prints a line for each module: how many descriptor bindings sheen finds, and how many SPIRV-Cross does, or
// "refused". `time` runs Google Benchmark, where one iteration reflects every module once. `once` has sheen alone
// reflect each, for measuring memory.

#include <benchmark/benchmark.h>

#include <iostream>
#include <string>
#include <vector>

#include "modules.h"
#include "sheen/reflection.h"
#include "spirv_cross_reflection.h"

namespace sheen::bench {
namespace {

class SheenReflection {
public:
    std::optional<size_t> reflect(std::span<const uint32_t> words) {
        const ReflectResult result = reflector_.reflect({"module", words});
        return result.ok() ? std::optional(result.module.descriptor_bindings.size()) : std::nullopt;
    }

private:
    Reflector reflector_;
};

template <typename Contender>
bool reflect_all(Contender& contender, const std::vector<Words>& modules) {
    for (const Words& words : modules) {
        if (!contender.reflect(words)) {
            return false;
        }
    }
    return true;
}

/// Makes one pass first, so that no one-time cost is timed.
template <typename Contender>
void add_benchmark(const char* name, Contender& contender, const std::vector<Words>& modules) {
    reflect_all(contender, modules);
    benchmark::RegisterBenchmark(name, [&](benchmark::State& state) {
        while (state.KeepRunning()) {
            if (!reflect_all(contender, modules)) {
                state.SkipWithError("a module was refused");
                return;
            }
        }
    });
}

std::string to_text(std::optional<size_t> count) {
    return count ? std::to_string(*count) : "refused";
}

bool run(std::string_view mode, const std::vector<Words>& modules) {
    SheenReflection sheen;
    if (mode == "once") {
        return reflect_all(sheen, modules);
    }
    SpirvCrossReflection rival;
    if (mode == "select") {
        for (const Words& words : modules) {
            std::cout << to_text(sheen.reflect(words)) << ' ' << to_text(rival.reflect(words)) << '\n';
        }
        return true;
    }
    add_benchmark("sheen", sheen, modules);
    add_benchmark("spirv-cross", rival, modules);
    benchmark::RunSpecifiedBenchmarks();
    return true;
}

}  // namespace
}  // namespace sheen::bench

int main(int count, char** words) {
    benchmark::Initialize(&count, words);
    if (count < 3) {
        std::cerr << "usage: bench_reflect select|time|once MODULE... [--benchmark_...]\n";
        return 2;
    }
    std::vector<sheen::bench::Words> modules;
    for (int index = 2; index < count; ++index) {
        modules.push_back(sheen::bench::read_module(words[index]));
    }
    return sheen::bench::run(words[1], modules) ? 0 : 1;
}
