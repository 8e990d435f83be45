#pragma once

#include <functional>
#include <memory>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "base/arena.h"
#include "ir/module.h"
#include "sheen/compiler.h"
#include "write/glsl/writer.h"
#include "write/spirv/writer.h"

namespace sheen {

namespace api {
class LargeStack;
}  // namespace api

/// The memory that a `Compiler` keeps from one job to the next.
class Workspace final : public Supervisor {
public:
    Workspace();

    /// Calls `job` with the compiler's workspace, and turns any exception into a status. A job that turns out to need
    /// a large stack is ended, and called again on one.
    ///
    /// The workspace is taken from the compiler meanwhile. One that an exception left half updated is therefore
    /// dropped, and a callback that uses the same compiler gets one of its own.
    template <typename Job>
    static Result run(Compiler& compiler, const Job& job, const CancelCallback* cancel = nullptr) noexcept {
        return run_erased(compiler, std::cref(job), cancel);
    }

    /// The first that any input has.
    static const CancelCallback* cancel_of(std::span<const PipelineInput> inputs);

    Arena arena;
    Arena pass_arena;
    ir::Module module;
    write::SpirvWriter spirv_writer;
    write::GlslWriter glsl_writer;
    std::vector<uint32_t> words;
    std::string text;

private:
    using ErasedJob = std::function<Result(Workspace&)>;

    static Result run_erased(Compiler& compiler, const ErasedJob& job, const CancelCallback* cancel) noexcept;
    static Result try_job(Compiler& compiler, const ErasedJob& job, const CancelCallback* cancel,
                          api::LargeStack* stack);

    void note_progress() override;
    void demand_large_stack() override;
    void call_host_erased(void (*call)(const void* job), const void* job) override;

    const CancelCallback* cancel_ = nullptr;
    api::LargeStack* large_stack_ = nullptr;  ///< Null on the caller's.
};

}  // namespace sheen
