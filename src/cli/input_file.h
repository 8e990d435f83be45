#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/console.h"

namespace sheen::cli {

/// Equal for all the paths that lead to one file.
struct FileIdentity {
    uint64_t device = 0;
    uint64_t inode = 0;

    bool operator==(const FileIdentity&) const = default;

    bool operator<(const FileIdentity& other) const {
        return device != other.device ? device < other.device : inode < other.inode;
    }
};

/// Absent unless `path` leads to a regular file.
std::optional<FileIdentity> identify_file(const std::string& path);

/// Reads a whole file, device or pipe. "-" is standard input.
Problem read_input(const std::string& path, std::string& bytes);

/// As `read_input`, for a file that must be a whole number of words.
Problem read_module(const std::string& path, std::vector<uint32_t>& words);

/// Adds `path` to `files`; or, if it is a folder, the files under it whose names have the `ending`, in order of name.
/// Links to folders inside it are not followed.
Problem list_files(const std::string& path, std::string_view ending, std::vector<std::string>& files);

}  // namespace sheen::cli
