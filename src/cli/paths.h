#pragma once

#include <string>
#include <string_view>

// Paths as text. Nothing here asks the file system. std::filesystem is left out because it links the locale
// machinery into the binary, which every start then pays for.

namespace sheen::cli {

/// On Windows, with `/` for each `\`. The functions below take that form.
std::string with_forward_slashes(std::string_view path);

/// What makes a path absolute: `/`, or on Windows also a drive such as `C:/`. Empty for a relative one.
std::string_view root_of(std::string_view path);

/// Up to and including the last slash; empty when there is none.
std::string_view folder_of(std::string_view path);

/// What follows the last slash.
std::string_view file_name_of(std::string_view path);

/// `path` as seen from `folder`. An absolute path is returned as it is.
std::string join_paths(std::string_view folder, std::string_view path);

/// Without empty steps, `.`, or a `..` that follows a name.
std::string normalize_path(std::string_view path);

}  // namespace sheen::cli
