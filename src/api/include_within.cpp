// Includes from disk, confined to some folders.

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <memory>

#include "sheen/options.h"

namespace sheen {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
    void operator()(std::FILE* file) const {
        static_cast<void>(std::fclose(file));
    }
};

fs::path to_path(std::string_view text) {
    std::u8string characters(text.begin(), text.end());
    std::ranges::replace(characters, u8'\\', u8'/');
    return characters;
}

/// Absolute, and without links or detours. Empty if there is no such file.
fs::path resolve(const fs::path& path) {
    std::error_code error;
    return fs::canonical(path, error);
}

bool lies_within(const fs::path& file, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first == folder.end();
}

IncludeResult read_file(const fs::path& path) {
    std::error_code error;
    const uintmax_t size = fs::file_size(path, error);
#ifdef _WIN32
    const std::unique_ptr<std::FILE, FileCloser> file(_wfopen(path.c_str(), L"rb"));
#else
    const std::unique_ptr<std::FILE, FileCloser> file(std::fopen(path.c_str(), "rb"));
#endif
    std::string text(error ? 0 : size, '\0');
    if (error || file == nullptr || std::fread(text.data(), 1, text.size(), file.get()) != text.size()) {
        return {.error = "the file cannot be read"};
    }
    const std::u8string name = path.generic_u8string();
    return {{name.begin(), name.end()}, std::move(text)};
}

class ConfinedIncluder {
public:
    explicit ConfinedIncluder(std::span<const std::string> folders) {
        for (const std::string& folder : folders) {
            if (fs::path resolved = resolve(to_path(folder)); !resolved.empty()) {
                folders_.push_back(std::move(resolved));
            }
        }
    }

    /// A file outside gets the same answer as one that does not exist, so that a shader learns nothing of it.
    IncludeResult operator()(const IncludeRequest& request) const {
        std::vector<fs::path> starts = folders_;
        if (!request.is_angled) {
            starts.insert(starts.begin(), to_path(request.includer).parent_path());
        }
        for (const fs::path& start : starts) {
            if (const fs::path file = resolve(start / to_path(request.path)); is_allowed(file)) {
                return read_file(file);
            }
        }
        return {.error = "there is no such file in the folders that includes are confined to"};
    }

private:
    bool is_allowed(const fs::path& file) const {
        std::error_code error;
        return std::ranges::any_of(folders_, [&](const fs::path& folder) { return lies_within(file, folder); }) &&
               fs::is_regular_file(file, error);
    }

    std::vector<fs::path> folders_;
};

}  // namespace

IncludeCallback include_within(std::span<const std::string> folders) noexcept {
    try {
        return ConfinedIncluder(folders);
    } catch (const std::exception&) {
        return {};
    }
}

}  // namespace sheen
