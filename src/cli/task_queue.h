#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace sheen::cli {

/// Shares out the numbers below a count among threads.
class TaskQueue {
public:
    /// One thread's part in the queue.
    class Share {
    public:
        explicit Share(TaskQueue& queue) : queue_(queue) {}

        /// False once there are none left.
        bool take(size_t& task);

    private:
        TaskQueue& queue_;
        size_t next_ = 0;
        size_t end_ = 0;
    };

    TaskQueue(size_t task_count, size_t most_threads);

    bool has_several_threads() const {
        return thread_count_ > 1;
    }

    /// Calls `work` once on each thread, the caller's among them, and waits. An exception is thrown again here.
    void run(const std::function<void(Share&)>& work);

private:
    size_t task_count_;
    size_t thread_count_;
    std::atomic<size_t> next_ = 0;
};

}  // namespace sheen::cli
