// Times the translation of SPIR-V to text by sheen and by SPIRV-Cross in one process. translation.py drives it:
//
//     bench_translate glsl|hlsl|msl MODULE... [--benchmark_...]
//
// One iteration translates once every module that both accept. The counter `modules` says how many those are.

#include <benchmark/benchmark.h>
#include <spirv_cross_c.h>

#include <memory>
#include <string_view>

#include "modules.h"
#include "program.h"
#include "sheen/compiler.h"
#include "sheen/spirv.h"

namespace sheen::bench {
namespace {

class Sheen {
public:
    explicit Sheen(Target target) : options_{.target = target} {}

    bool translate(const Words& words) {
        const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size() * sizeof words[0]);
        return compiler_.compile({"module.spv", bytes}, options_).ok();
    }

    bool validate(const Words& words) {
        return tools_.validate({"module.spv", words}, {.skip_block_layout = true}).ok();
    }

private:
    SpirvTools tools_;
    Compiler compiler_;
    CompileOptions options_;
};

class SpirvCross {
public:
    explicit SpirvCross(spvc_backend backend) : backend_(backend) {
        spvc_context created = nullptr;
        spvc_context_create(&created);
        context_.reset(created);
    }

    bool translate(const Words& words) {
        spvc_context_release_allocations(context_.get());
        spvc_parsed_ir parsed = nullptr;
        spvc_compiler compiler = nullptr;
        spvc_compiler_options options = nullptr;
        const char* text = nullptr;
        if (spvc_context_parse_spirv(context_.get(), words.data(), words.size(), &parsed) != SPVC_SUCCESS ||
            spvc_context_create_compiler(context_.get(), backend_, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                         &compiler) != SPVC_SUCCESS) {
            return false;
        }
        spvc_compiler_create_compiler_options(compiler, &options);
        if (backend_ == SPVC_BACKEND_HLSL) {
            spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL, 51);
        } else if (backend_ == SPVC_BACKEND_MSL) {
            spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_MSL_VERSION, SPVC_MAKE_MSL_VERSION(2, 1, 0));
        }
        spvc_compiler_install_compiler_options(compiler, options);
        return spvc_compiler_compile(compiler, &text) == SPVC_SUCCESS;
    }

private:
    spvc_backend backend_;
    std::unique_ptr<spvc_context_s, void (*)(spvc_context)> context_{nullptr, spvc_context_destroy};
};

template <typename Job>
void add_benchmark(const char* name, const Job& job, const std::vector<Words>& modules) {
    benchmark::RegisterBenchmark(name, [&modules, job](benchmark::State& state) {
        while (state.KeepRunning()) {
            for (const Words& words : modules) {
                benchmark::DoNotOptimize(job(words));
            }
        }
        state.counters["modules"] = static_cast<double>(modules.size());
    });
}

}  // namespace

void run(Arguments arguments) {
    require_usage(arguments.size() >= 2, "bench_translate glsl|hlsl|msl MODULE... [--benchmark_...]");
    const std::string_view language = arguments[0];
    const bool is_metal = language == "msl";
    const Target other_target = is_metal ? Target::Msl : Target::Glsl450;
    const spvc_backend other_backend = is_metal ? SPVC_BACKEND_MSL : SPVC_BACKEND_GLSL;
    Sheen sheen(language == "hlsl" ? Target::Hlsl : other_target);
    SpirvCross rival(language == "hlsl" ? SPVC_BACKEND_HLSL : other_backend);
    std::vector<Words> modules;
    for (const char* path : arguments.subspan(1)) {
        if (Words words = read_module(path); sheen.translate(words) && rival.translate(words)) {
            modules.push_back(std::move(words));
        }
    }
    add_benchmark(
        "sheen", [&](const Words& words) { return sheen.translate(words); }, modules);
    add_benchmark(
        "validation", [&](const Words& words) { return sheen.validate(words); }, modules);
    add_benchmark(
        "spirv-cross", [&](const Words& words) { return rival.translate(words); }, modules);
    benchmark::RunSpecifiedBenchmarks();
}

}  // namespace sheen::bench
