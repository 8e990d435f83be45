// Times reflection by sheen and by SPIRV-Cross in one process. reflection.py drives it:
//
//     bench_reflect select|time|once MODULE... [--benchmark_...]
//
// `select` prints a line for each module: how many descriptor bindings sheen finds, and how many SPIRV-Cross does, or
// "refused". `time` runs Google Benchmark, where one iteration reflects every module once. `once` has sheen alone
// reflect each, for measuring memory.

#include <benchmark/benchmark.h>

#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "modules.h"
#include "program.h"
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

}  // namespace

void run(Arguments arguments) {
    require_usage(arguments.size() >= 2, "bench_reflect select|time|once MODULE... [--benchmark_...]");
    const std::string_view mode = arguments[0];
    std::vector<Words> modules;
    for (const char* path : arguments.subspan(1)) {
        modules.push_back(read_module(path));
    }
    SheenReflection sheen;
    if (mode == "once") {
        if (!reflect_all(sheen, modules)) {
            throw std::runtime_error("a module was refused");
        }
        return;
    }
    SpirvCrossReflection rival;
    if (mode == "select") {
        for (const Words& words : modules) {
            std::cout << to_text(sheen.reflect(words)) << ' ' << to_text(rival.reflect(words)) << '\n';
        }
        return;
    }
    add_benchmark("sheen", sheen, modules);
    add_benchmark("spirv-cross", rival, modules);
    benchmark::RunSpecifiedBenchmarks();
}

}  // namespace sheen::bench
