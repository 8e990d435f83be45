// Times warm compiles through sheen's libshaderc.so.1 and through the real one, in one process. stand_in.py drives it:
//
//     bench_stand_in OURS THEIRS plain|optimized callback|pasted [--benchmark_...] <jobs
//
// A job is a line of words between tabs: a path, a stage's ending, a minor version of Vulkan, and NAME=VALUE for each
// macro. One iteration compiles once every job that both libraries accept. The counters say how many those are, and how
// many bytes they read.

#include <benchmark/benchmark.h>
#include <dlfcn.h>
#include <shaderc/shaderc.h>

#include <iostream>
#include <regex>
#include <set>
#include <sstream>
#include <stdexcept>

#include "files.h"
#include "program.h"

namespace sheen::bench {
namespace {

struct Job {
    File source;
    shaderc_shader_kind kind = shaderc_vertex_shader;
    unsigned vulkan_minor = 0;
    std::vector<std::string> macros;
    size_t bytes = 0;  ///< With its includes.
};

/// A file that includes itself, however indirectly, is left out the second time.
std::string paste_includes(Files& files, const File& file, std::set<std::string> open) {
    static const std::regex directive(R"x(\s*#\s*include\s*"([^"]+)".*\r?)x");
    std::string pasted;
    std::istringstream lines(open.insert(file.name).second ? file.text : "");
    for (std::string line; std::getline(lines, line);) {
        std::smatch match;
        const bool is_include = line.find("include") != std::string::npos && std::regex_match(line, match, directive);
        pasted += is_include ? paste_includes(files, files.include(match.str(1), file.name), open) : line + "\n";
    }
    return pasted;
}

Job read_job(Files& files, const std::string& line, bool pastes) {
    std::vector<std::string> words;
    std::istringstream stream(line);
    for (std::string word; std::getline(stream, word, '\t');) {
        words.push_back(word);
    }
    const File& file = files.read(words.at(0));
    const File pasted = {file.name, paste_includes(files, file, {})};
    return {pastes ? pasted : file,
            shaderc_kind_of(stage_from_file_name("a." + words.at(1)).value()),
            static_cast<unsigned>(std::stoul(words.at(2))),
            {words.begin() + 3, words.end()},
            pasted.text.size()};
}

// NOLINTNEXTLINE(cppcoreguidelines-macro-usage): a function needs both its name and its type.
#define SHEEN_FIND(name) reinterpret_cast<decltype(&(name))>(find(#name))

/// Both libraries have the same names, so neither is linked.
class Library {
public:
    Library(const char* path, Files& files, bool optimizes)
        : handle_(dlopen(path, RTLD_NOW | RTLD_LOCAL)), files_(files), optimizes_(optimizes) {}

    /// The options live as long as the process.
    shaderc_compile_options_t make_options(const Job& job) const {
        shaderc_compile_options_t options = SHEEN_FIND(shaderc_compile_options_initialize)();
        SHEEN_FIND(shaderc_compile_options_set_target_env)
        (options, shaderc_target_env_vulkan, vulkan_version(job.vulkan_minor));
        SHEEN_FIND(shaderc_compile_options_set_include_callbacks)(options, resolve_include, release_include, &files_);
        if (optimizes_) {
            SHEEN_FIND(shaderc_compile_options_set_optimization_level)(options, shaderc_optimization_level_performance);
        }
        for (const std::string& macro : job.macros) {
            const size_t length = macro.find('=');
            SHEEN_FIND(shaderc_compile_options_add_macro_definition)
            (options, macro.data(), length, &macro[length + 1], macro.size() - length - 1);
        }
        return options;
    }

    bool compile(const Job& job, shaderc_compile_options_t options) const {
        const File& file = job.source;
        shaderc_compilation_result_t result =
            compile_(compiler_, file.text.data(), file.text.size(), job.kind, file.name.c_str(), "main", options);
        const bool has_succeeded = status_of_(result) == shaderc_compilation_status_success;
        release_(result);
        return has_succeeded;
    }

private:
    void* find(const char* name) const {
        void* function = handle_ != nullptr ? dlsym(handle_, name) : nullptr;
        if (function == nullptr) {
            throw std::runtime_error(std::string("cannot load ") + name);
        }
        return function;
    }

    void* handle_;
    Files& files_;
    bool optimizes_;
    shaderc_compiler_t compiler_ = SHEEN_FIND(shaderc_compiler_initialize)();
    decltype(&shaderc_compile_into_spv) compile_ = SHEEN_FIND(shaderc_compile_into_spv);
    decltype(&shaderc_result_get_compilation_status) status_of_ = SHEEN_FIND(shaderc_result_get_compilation_status);
    decltype(&shaderc_result_release) release_ = SHEEN_FIND(shaderc_result_release);
};

void add_benchmark(const char* name, const Library& library, const std::vector<Job>& jobs) {
    std::vector<shaderc_compile_options_t> options;
    size_t bytes = 0;
    for (const Job& job : jobs) {
        options.push_back(library.make_options(job));
        bytes += job.bytes;
    }
    benchmark::RegisterBenchmark(name, [&library, &jobs, options, bytes](benchmark::State& state) {
        while (state.KeepRunning()) {
            for (size_t index = 0; index < jobs.size(); ++index) {
                benchmark::DoNotOptimize(library.compile(jobs[index], options[index]));
            }
        }
        state.counters["jobs"] = static_cast<double>(jobs.size());
        state.counters["bytes"] = static_cast<double>(bytes);
    });
}

}  // namespace

void run(Arguments arguments) {
    require_usage(arguments.size() == 4,
                  "bench_stand_in OURS THEIRS plain|optimized callback|pasted [--benchmark_...] <jobs");
    Files files;
    const bool optimizes = std::string_view(arguments[2]) == "optimized";
    const Library ours(arguments[0], files, optimizes);
    const Library theirs(arguments[1], files, optimizes);
    std::vector<Job> jobs;
    for (std::string line; std::getline(std::cin, line);) {
        Job job = read_job(files, line, std::string_view(arguments[3]) == "pasted");
        if (ours.compile(job, ours.make_options(job)) && theirs.compile(job, theirs.make_options(job))) {
            jobs.push_back(std::move(job));
        }
    }
    add_benchmark("sheen", ours, jobs);
    add_benchmark("shaderc", theirs, jobs);
    benchmark::RunSpecifiedBenchmarks();
}

}  // namespace sheen::bench
