// Times warm compiles of SkSL runtime effects to SPIR-V. effects.py drives it:
//
//     bench_effects select|time [--benchmark_...] <paths
//
// `select` prints a line for each path: whether sheen accepts it. In `time`, one iteration compiles every effect once.

#include <benchmark/benchmark.h>

#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

#include "program.h"
#include "sheen/compiler.h"

namespace sheen::bench {
namespace {

struct Effect {
    std::string name;
    std::string text;
};

std::vector<Effect> read_effects() {
    std::vector<Effect> effects;
    for (std::string path; std::getline(std::cin, path);) {
        std::ifstream stream(path, std::ios::binary);
        effects.push_back({path, {std::istreambuf_iterator<char>(stream), {}}});
    }
    return effects;
}

}  // namespace

void run(Arguments arguments) {
    require_usage(arguments.size() == 1, "bench_effects select|time [--benchmark_...] <paths");
    const bool only_selects = std::string_view(arguments[0]) == "select";
    const std::vector<Effect> effects = read_effects();
    Compiler compiler;
    const CompileOptions options;
    const auto compile = [&](const Effect& effect) {
        return compiler.compile({effect.name, effect.text}, options).ok();
    };
    // This pass also keeps one-time costs out of the timing.
    for (const Effect& effect : effects) {
        const bool is_accepted = compile(effect);
        if (only_selects) {
            std::cout << is_accepted << '\n';
        }
    }
    if (only_selects) {
        return;
    }
    benchmark::RegisterBenchmark("sheen", [&](benchmark::State& state) {
        while (state.KeepRunning()) {
            for (const Effect& effect : effects) {
                if (!compile(effect)) {
                    state.SkipWithError(("refused: " + effect.name).c_str());
                    return;
                }
            }
        }
    });
    benchmark::RunSpecifiedBenchmarks();
}

}  // namespace sheen::bench
