#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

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

}  // namespace sheen::cli
