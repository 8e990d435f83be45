#pragma once

#include <cstdint>

namespace sheen {

/// Oversees one job. Phases reach it through the job's arena, and each of its calls may end the job by an exception.
class Supervisor {
public:
    /// Each kind of nesting can go this deep on any stack that sheen allows, and all the kinds at once.
    static constexpr uint32_t shallow_depth = 64;

    /// Called for the first allocation after a reset, and then every 64 KiB or so. Since all work allocates, a job can
    /// so be cancelled without any phase having to ask.
    virtual void note_progress() = 0;

    /// The input nests deeper than `shallow_depth`.
    virtual void demand_large_stack() = 0;

    /// Runs `job`, which calls the host's code, on the thread that the host called from.
    template <typename Job>
    void call_host(const Job& job) {
        call_host_erased([](const void* given) { (*static_cast<const Job*>(given))(); }, &job);
    }

protected:
    ~Supervisor() = default;

    virtual void call_host_erased(void (*call)(const void* job), const void* job) = 0;
};

}  // namespace sheen
