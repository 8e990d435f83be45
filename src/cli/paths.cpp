#include "cli/paths.h"

#include <algorithm>
#include <vector>

#include "cli/console.h"

namespace sheen::cli {

namespace {

#ifdef _WIN32
constexpr bool is_windows = true;
#else
constexpr bool is_windows = false;
#endif

}  // namespace

std::string with_forward_slashes(std::string_view path) {
    std::string changed(path);
    if (is_windows) {
        std::ranges::replace(changed, '\\', '/');
    }
    return changed;
}

std::string_view root_of(std::string_view path) {
    if (is_windows && path.size() > 2 && path.substr(1, 2) == ":/") {
        return path.substr(0, 3);
    }
    if (is_windows && path.starts_with("//")) {
        return path.substr(0, 2);
    }
    return path.substr(0, path.starts_with('/') ? 1 : 0);
}

std::string_view folder_of(std::string_view path) {
    const size_t slash = path.rfind('/');
    return path.substr(0, slash == std::string_view::npos ? 0 : slash + 1);
}

std::string_view file_name_of(std::string_view path) {
    return path.substr(folder_of(path).size());
}

std::string join_paths(std::string_view folder, std::string_view path) {
    if (folder.empty() || !root_of(path).empty()) {
        return std::string(path);
    }
    return concat({folder, folder.ends_with('/') ? "" : "/", path});
}

std::string normalize_path(std::string_view path) {
    std::vector<std::string_view> steps;
    for (size_t start = root_of(path).size(); start < path.size();) {
        const std::string_view step = path.substr(start, path.find('/', start) - start);
        start += step.size() + 1;
        if (step == ".." && !steps.empty() && steps.back() != "..") {
            steps.pop_back();
        } else if (!step.empty() && step != ".") {
            steps.push_back(step);
        }
    }
    std::string normal(root_of(path));
    normal.reserve(path.size());
    for (const std::string_view& step : steps) {
        normal.append(&step == steps.data() ? "" : "/").append(step);
    }
    return normal;
}

}  // namespace sheen::cli
