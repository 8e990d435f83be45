// Times whole compiles of shaders that are nearly all text to pass over, beside memchr on the same bytes.

#include <benchmark/benchmark.h>

#include <string>
#include <string_view>

#include "program.h"
#include "sheen/compiler.h"

namespace sheen::bench {
namespace {

constexpr size_t text_size = size_t{1} << 20U;

std::string make_shader(const std::string& opening, const char* line, const char* closing) {
    std::string text = "#version 450\n" + opening;
    while (text.size() < text_size) {
        text += line;
    }
    return text + closing + "void main() {}\n";
}

std::string make_block_comment() {
    return make_shader("/*\n", " * The weight of each sample falls with its distance from the centre.\n", "*/\n");
}

void time_compile(benchmark::State& state, const std::string& text) {
    Compiler compiler;
    while (state.KeepRunning()) {
        if (!compiler.compile({"scanned.frag", text}).ok()) {
            state.SkipWithError("the shader was refused");
        }
    }
}

/// The standard library calls memchr for this.
void time_memchr(benchmark::State& state, const std::string& text) {
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(std::string_view(text).find('@'));
    }
}

}  // namespace

void run(Arguments arguments) {
    require_usage(arguments.empty(), "bench_scanner [--benchmark_...]");
    benchmark::RegisterBenchmark("memchr", time_memchr, make_block_comment());
    benchmark::RegisterBenchmark("a block comment", time_compile, make_block_comment());
    benchmark::RegisterBenchmark(
        "line comments", time_compile,
        make_shader("", "// The weight of each sample falls with its distance from the centre.\n", ""));
    benchmark::RegisterBenchmark(
        "inactive code", time_compile,
        make_shader("#if 0\n", "    const uint first = block_index * BLOCK_SIZE / 2 + offset;\n", "#endif\n"));
    benchmark::RunSpecifiedBenchmarks();
}

}  // namespace sheen::bench
