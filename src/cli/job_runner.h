#pragma once

#include <span>

#include "cli/file_cache.h"
#include "cli/output_plan.h"
#include "cli/results.h"
#include "sheen/compiler.h"
#include "sheen/pipeline.h"
#include "sheen/spirv.h"

namespace sheen::cli {

/// Compiles jobs and writes their files. It prints nothing, and serves one thread.
class JobRunner {
public:
    JobRunner(const CompileSettings& settings, const OutputPlan& plan, FileCache& cache)
        : settings_(settings), plan_(plan), finder_(cache) {}

    /// Several jobs are the stages of a program, of which nothing is written unless all of it compiles.
    Outcome run(std::span<const Job> jobs);

    /// Checks all the inputs against each other, with one combination of the permuted macros. It gives no warnings.
    Outcome check_pipeline(std::span<const Macro> macros);

private:
    Result make_product(const PipelineInput& input);
    Result assemble(const PipelineInput& input);
    bool write(const std::string& path, std::string_view bytes, Outcome& outcome);
    Problem provide_folder(const std::string& path);
    void deliver(const Job& job, const Result& product, std::string_view rule, Outcome& outcome);

    const CompileSettings& settings_;
    const OutputPlan& plan_;
    FileFinder finder_;
    Compiler compiler_;
    SpirvTools tools_;
    PipelineReflector pipeline_reflector_;
    std::string last_folder_;  ///< It has been made, or was there.
};

/// Whether the jobs are compiled as programs, all the inputs together.
bool compiles_programs(const CompileSettings& settings);

}  // namespace sheen::cli
