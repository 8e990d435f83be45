#include "api/large_stack.h"

#include <utility>

#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#endif

namespace sheen::api {
namespace {

/// Enough for a build with sanitizers too. Only what is used gets memory.
constexpr size_t stack_size = size_t{32} * 1024 * 1024;

// std::thread cannot be given the size of its stack.
#ifdef _WIN32
using Thread = HANDLE;

DWORD WINAPI work_on(void* stack) {
    static_cast<LargeStack*>(stack)->work();
    return 0;
}

bool start(Thread& thread, LargeStack& stack) {
    thread = CreateThread(nullptr, stack_size, work_on, &stack, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
    return thread != nullptr;
}

void join(Thread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}
#else
using Thread = pthread_t;

void* work_on(void* stack) {
    static_cast<LargeStack*>(stack)->work();
    return nullptr;
}

bool start(Thread& thread, LargeStack& stack) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    const bool has_started = pthread_attr_setstacksize(&attributes, stack_size) == 0 &&
                             pthread_create(&thread, &attributes, work_on, &stack) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

void join(Thread thread) {
    pthread_join(thread, nullptr);
}
#endif

std::exception_ptr catch_from(const std::function<void()>& job) {
    try {
        job();
        return nullptr;
    } catch (...) {
        return std::current_exception();
    }
}

void rethrow(std::exception_ptr& thrown) {
    if (thrown) {
        std::rethrow_exception(std::exchange(thrown, nullptr));
    }
}

}  // namespace

void LargeStack::run(const std::function<void()>& job) {
    job_ = &job;
    Thread thread = {};
    if (!start(thread, *this)) {
        job_ = nullptr;
        job();
        return;
    }
    serve();
    join(thread);
    rethrow(thrown_);
}

void LargeStack::work() {
    thrown_ = catch_from(*job_);
    const std::scoped_lock lock(mutex_);
    job_ = nullptr;
    change_.notify_one();
}

void LargeStack::serve() {
    std::unique_lock lock(mutex_);
    while (job_ != nullptr) {
        if (request_ != nullptr) {
            thrown_ = catch_from(*request_);
            request_ = nullptr;
            change_.notify_one();
        }
        change_.wait(lock);
    }
}

void LargeStack::call_back(const std::function<void()>& request) {
    if (job_ == nullptr) {
        request();
        return;
    }
    std::unique_lock lock(mutex_);
    request_ = &request;
    change_.notify_one();
    change_.wait(lock, [this] { return request_ == nullptr; });
    rethrow(thrown_);
}

}  // namespace sheen::api
