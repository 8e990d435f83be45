#include "cli/task_queue.h"

#include <algorithm>
#include <exception>
#include <thread>
#include <vector>

#ifdef __GLIBC__
#include <pthread.h>
#include <sched.h>
#endif

namespace sheen::cli {
namespace {

/// Linux may leave a new thread waiting behind its creator for milliseconds, while another core is idle. The thread
/// is only moved, and may then run wherever it could before.
void move_to_another_core([[maybe_unused]] std::thread& thread) {
#ifdef __GLIBC__
    cpu_set_t allowed;
    const int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        return;
    }
    cpu_set_t others = allowed;
    CPU_CLR(here, &others);
    if (pthread_setaffinity_np(thread.native_handle(), sizeof others, &others) == 0) {
        pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
    }
#endif
}

}  // namespace

TaskQueue::TaskQueue(size_t task_count, size_t most_threads)
    : task_count_(task_count), thread_count_(std::max<size_t>(1, std::min(most_threads, task_count))) {}

/// Neighbouring tasks mostly write to one folder, whose lock two threads would fight over, so a thread takes a run of
/// them. The runs shrink towards the end, so that all threads finish together.
bool TaskQueue::Share::take(size_t& task) {
    constexpr size_t longest_run = 64;
    constexpr size_t runs_per_thread = 16;
    const size_t count = queue_.task_count_;
    if (next_ == end_) {
        const size_t left = count - std::min(count, queue_.next_.load());
        const size_t length = std::clamp<size_t>(left / (runs_per_thread * queue_.thread_count_), 1, longest_run);
        next_ = queue_.next_.fetch_add(length);
        end_ = next_ + length;
    }
    task = next_++;
    return task < count;
}

void TaskQueue::run(const std::function<void(Share&)>& work) {
    std::vector<std::exception_ptr> failures(thread_count_);
    const auto take_part = [&](size_t number) {
        try {
            Share share(*this);
            work(share);
        } catch (...) {
            failures[number] = std::current_exception();
        }
    };
    std::vector<std::thread> threads;
    threads.reserve(thread_count_ - 1);
    try {
        while (threads.size() + 1 < thread_count_) {
            move_to_another_core(threads.emplace_back(take_part, threads.size() + 1));
        }
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): those that did start do all the work.
    }
    take_part(0);
    for (std::thread& thread : threads) {
        thread.join();
    }
    for (const std::exception_ptr& failure : failures) {
        if (failure != nullptr) {
            std::rethrow_exception(failure);
        }
    }
}

}  // namespace sheen::cli
