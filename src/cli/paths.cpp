#include "cli/paths.h"

#include <vector>

#include "cli/console.h"

namespace sheen::cli {

std::string_view folder_of(std::string_view path) {
    const size_t slash = path.rfind('/');
    return path.substr(0, slash == std::string_view::npos ? 0 : slash + 1);
}

std::string_view file_name_of(std::string_view path) {
    return path.substr(folder_of(path).size());
}

std::string join_paths(std::string_view folder, std::string_view path) {
    if (folder.empty() || path.starts_with('/')) {
        return std::string(path);
    }
    return concat({folder, folder.ends_with('/') ? "" : "/", path});
}

std::string normalize_path(std::string_view path) {
    std::vector<std::string_view> steps;
    for (size_t start = 0; start < path.size();) {
        const std::string_view step = path.substr(start, path.find('/', start) - start);
        start += step.size() + 1;
        if (step == ".." && !steps.empty() && steps.back() != "..") {
            steps.pop_back();
        } else if (!step.empty() && step != ".") {
            steps.push_back(step);
        }
    }
    std::string normal = path.starts_with('/') ? "/" : "";
    for (const std::string_view step : steps) {
        normal = join_paths(normal, step);
    }
    return normal;
}

}  // namespace sheen::cli
