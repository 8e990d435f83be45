#include "cli/file_cache.h"

#include <algorithm>
#include <mutex>

#include "cli/input_file.h"
#include "cli/paths.h"

namespace sheen::cli {
namespace {

std::string shortest_path(const std::string& path, FileIdentity identity) {
    const std::string normal = normalize_path(path);
    return normal == path || identify_file(normal) == identity ? normal : path;
}

}  // namespace

FileCache::Entry& FileCache::entry_for(const std::string& path) {
    const std::lock_guard lock(mutex_);
    return entries_[path];
}

Problem FileCache::read(const std::string& path, std::string_view& bytes) {
    Entry& entry = entry_for(path);
    const std::lock_guard lock(entry.mutex);
    if (!entry.is_read) {
        entry.problem = read_input(path, entry.bytes);
        entry.is_read = true;
    }
    bytes = entry.bytes;
    return entry.problem;
}

bool FileCache::any_holds(std::string_view text) const {
    return std::ranges::any_of(entries_,
                               [&](const auto& each) { return each.second.bytes.find(text) != std::string::npos; });
}

const FoundFile* FileFinder::find(const std::string& path) {
    if (const auto known = found_.find(path); known != found_.end()) {
        return &known->second;
    }
    const std::optional<FileIdentity> identity = identify_file(path);
    if (!identity) {
        return nullptr;
    }
    FoundFile file = {*identity, shortest_path(path, *identity)};
    file.problem = cache_.read(file.path == "-" ? "./-" : file.path, file.bytes);
    return &found_.emplace(path, std::move(file)).first->second;
}

}  // namespace sheen::cli
