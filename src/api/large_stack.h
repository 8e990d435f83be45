#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>

namespace sheen::api {

/// A thread with a large stack, which the thread that starts it waits for and serves. Exceptions cross both ways.
class LargeStack {
public:
    /// Where no thread can be started, `job` is called on this one.
    void run(const std::function<void()>& job);

    /// From within that job: has the waiting thread call `request`.
    void call_back(const std::function<void()>& request);

    /// What the new thread does.
    void work();

private:
    void serve();

    std::mutex mutex_;
    std::condition_variable change_;
    const std::function<void()>* job_ = nullptr;      ///< Null unless the thread is running.
    const std::function<void()>* request_ = nullptr;  ///< Null unless it waits for an answer.
    std::exception_ptr thrown_;
};

}  // namespace sheen::api
