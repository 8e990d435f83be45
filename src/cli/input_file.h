#pragma once

#include <cstdint>
#include <optional>
#include <string>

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

}  // namespace sheen::cli
