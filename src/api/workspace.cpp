#include "api/workspace.h"

#include "api/large_stack.h"

namespace sheen {
namespace {

struct Cancelled : std::exception {};

struct NeedsLargeStack : std::exception {};

}  // namespace

Workspace::Workspace() {
    for (Arena* each : {&arena, &pass_arena, &module.arena}) {
        each->set_supervisor(this);
    }
}

Result Workspace::try_job(Compiler& compiler, const ErasedJob& job, const CancelCallback* cancel,
                          api::LargeStack* stack) {
    std::unique_ptr<Workspace> workspace(std::exchange(compiler.workspace_, nullptr));
    if (workspace == nullptr) {
        workspace = std::make_unique<Workspace>();
    }
    workspace->arena.reset();
    workspace->cancel_ = cancel;
    workspace->large_stack_ = stack;
    Result result = job(*workspace);
    delete std::exchange(compiler.workspace_, workspace.release());
    return result;
}

Result Workspace::run_erased(Compiler& compiler, const ErasedJob& job, const CancelCallback* cancel) noexcept {
    try {
        try {
            return try_job(compiler, job, cancel, nullptr);
        } catch (const NeedsLargeStack&) {
            Result result;
            api::LargeStack stack;
            stack.run([&] { result = try_job(compiler, job, cancel, &stack); });
            return result;
        }
    } catch (const Cancelled&) {
        return {.status = Status::Cancelled};
    } catch (const std::bad_alloc&) {
        return {.status = Status::OutOfMemory};
    } catch (...) {
        return {.status = Status::InternalError};
    }
}

const CancelCallback* Workspace::cancel_of(std::span<const PipelineInput> inputs) {
    for (const PipelineInput& input : inputs) {
        if (input.options.should_cancel) {
            return &input.options.should_cancel;
        }
    }
    return nullptr;
}

void Workspace::note_progress() {
    if (cancel_ == nullptr || !*cancel_) {
        return;
    }
    call_host([this] {
        if ((*cancel_)()) {
            throw Cancelled();
        }
    });
}

void Workspace::demand_large_stack() {
    if (large_stack_ == nullptr) {
        throw NeedsLargeStack();
    }
}

void Workspace::call_host_erased(void (*call)(const void* job), const void* job) {
    if (large_stack_ == nullptr) {
        call(job);
    } else {
        large_stack_->call_back([=] { call(job); });
    }
}

}  // namespace sheen
