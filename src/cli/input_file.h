#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/brief_mutex.h"
#include "cli/console.h"
#include "cli/system.h"

namespace sheen::cli {

/// Absent unless `path` leads to a regular file.
std::optional<FileIdentity> identify_file(const std::string& path);

/// The same for an input or an output of the command line, where "-" is a standard stream and no file.
std::optional<FileIdentity> identify_operand(const std::string& path);

/// Reads a whole file, device or pipe. "-" is standard input.
Problem read_input(const std::string& path, std::string& bytes);

/// As `read_input`, for a file that must be a whole number of words.
Problem read_module(const std::string& path, std::vector<uint32_t>& words);

/// Adds `path` to `files`; or, if it is a folder, the files under it whose names are wanted, in order of name. Links to
/// folders inside it are not followed.
Problem list_files(const std::string& path, bool (*is_wanted)(std::string_view name), std::vector<std::string>& files);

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

}  // namespace sheen::cli
