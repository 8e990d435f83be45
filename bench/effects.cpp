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

void run(bool only_selects) {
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

}  // namespace
}  // namespace sheen::bench

int main(int count, char** words) {
    benchmark::Initialize(&count, words);
    if (count != 2) {
        std::cerr << "usage: bench_effects select|time [--benchmark_...] <paths\n";
        return 2;
    }
    sheen::bench::run(std::string_view(words[1]) == "select");
    return 0;
}
