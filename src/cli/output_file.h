#pragma once

#include <string>
#include <string_view>

#include "cli/console.h"

namespace sheen::cli {

/// Writes a file whole or not at all. It follows symbolic links, and an existing file keeps its permissions.
/// Devices, pipes and "-", which is standard output, are written directly.
Problem write_output(const std::string& path, std::string_view bytes);

/// Returns zero, or the number of the error.
int write_all(int descriptor, std::string_view bytes);

/// Makes the folders on the way to the file at `path`.
Problem make_folders_for(const std::string& path);

}  // namespace sheen::cli
