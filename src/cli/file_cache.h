#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "cli/brief_mutex.h"
#include "cli/console.h"
#include "cli/system.h"

namespace sheen::cli {

/// Reads each file once, for any number of threads.
class FileCache {
public:
    /// `bytes` stays valid as long as the cache.
    Problem read(const std::string& path, std::string_view& bytes);

    /// Whether a file that has been read holds `text`. No thread may be reading meanwhile.
    bool any_holds(std::string_view text) const;

private:
    struct Entry {
        BriefMutex mutex;
        bool is_read = false;
        std::string bytes;
        Problem problem;
    };

    Entry& entry_for(const std::string& path);

    BriefMutex mutex_;
    std::map<std::string, Entry> entries_;
};

struct FoundFile {
    FileIdentity identity;
    std::string path;  ///< Without its detours, unless a symbolic link makes one of them matter.
    std::string_view bytes;
    Problem problem;  ///< If it cannot be read.
};

/// One thread's way to a cache. It remembers what it has found, so that the threads of a batch do not meet at the
/// cache's locks, and at the system's, for each include.
class FileFinder {
public:
    explicit FileFinder(FileCache& cache) : cache_(cache) {}

    FileCache& cache() {
        return cache_;
    }

    /// Null unless `path` leads to a regular file.
    const FoundFile* find(const std::string& path);

private:
    FileCache& cache_;
    std::unordered_map<std::string, FoundFile> found_;
};

}  // namespace sheen::cli
