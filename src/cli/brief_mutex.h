#pragma once

#include <mutex>

namespace sheen::cli {

/// For a lock that is held for microseconds. A thread tries that long before it sleeps, since to be woken takes longer
/// than a small shader does.
class BriefMutex {
public:
    void lock() {
        constexpr int most_tries = 2000;
        for (int tries = 0; tries < most_tries; ++tries) {
            if (mutex_.try_lock()) {
                return;
            }
        }
        mutex_.lock();
    }

    void unlock() {
        mutex_.unlock();
    }

private:
    std::mutex mutex_;
};

}  // namespace sheen::cli
