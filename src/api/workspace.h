#pragma once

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

/// The memory that a `Compiler` keeps from one job to the next.
class Workspace {
public:
    /// Calls `job` with the compiler's workspace, and turns any exception into a status.
    ///
    /// The workspace is taken from the compiler meanwhile. One that an exception left half updated is therefore
    /// dropped, and a callback that uses the same compiler gets one of its own.
    template <typename Job>
    static Result run(Compiler& compiler, const Job& job) noexcept {
        try {
            std::unique_ptr<Workspace> workspace(std::exchange(compiler.workspace_, nullptr));
            if (workspace == nullptr) {
                workspace = std::make_unique<Workspace>();
            }
            workspace->arena.reset();
            Result result = job(*workspace);
            delete std::exchange(compiler.workspace_, workspace.release());
            return result;
        } catch (const std::bad_alloc&) {
            return {.status = Status::OutOfMemory};
        } catch (...) {
            return {.status = Status::InternalError};
        }
    }

    Arena arena;
    Arena pass_arena;
    ir::Module module;
    write::SpirvWriter spirv_writer;
    write::GlslWriter glsl_writer;
    std::vector<uint32_t> words;
    std::string text;
};

}  // namespace sheen
